// Has the browser decode a program's images, so that no decoder need be downloaded.

/** @type {WeakSet<HTMLCanvasElement>} */
const decoded = new WeakSet();

/**
 * A canvas that is grey until the image arrives in it, which the window hears as `imagedecoded`.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {number} width
 * @param {number} height
 */
export function decodeImage(bytes, width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "#969ca88c";
  context.fillRect(0, 0, width, height);
  createImageBitmap(new Blob([bytes]))
    .then((image) => {
      context.clearRect(0, 0, width, height);
      context.imageSmoothingQuality = "high";
      context.drawImage(image, 0, 0, width, height);
    })
    .catch(() => {
      context.fillStyle = "black";
      context.fillText("damaged image", 2, height / 2, width - 4);
    })
    .finally(() => {
      decoded.add(canvas);
      dispatchEvent(new Event("imagedecoded"));
    });
  return canvas;
}

/**
 * The pixels of such a canvas, once the image has arrived.
 * @param {HTMLCanvasElement} canvas
 */
export function readImage(canvas) {
  if (!decoded.has(canvas)) return undefined;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  return new Uint8Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
}
