// The stopwatch inside each page, Hingebook's and its peers' alike.

/**
 * Milliseconds of the main thread: `repaint` for an action and the frame after it, `after` for the three frames after that.
 * @typedef {{ repaint: number, after: number }} Sample
 */

/**
 * @typedef {object} Probe
 * @property {(action: () => unknown) => Promise<Sample>} time
 * @property {(frames: number) => Promise<void>} rush runs frames 1/60 s apart without waiting, and without the GPU's drawing
 * @property {WebAssembly.Memory} [memory]
 */

/** Runs before any script of the page, so it can use nothing else in this file. */
export function installProbe() {
  const [request, cancel] = [requestAnimationFrame, cancelAnimationFrame].map((native) => native.bind(window));
  const frame = () => new Promise((done) => request(/** @type {any} */ (done)));
  const realNow = performance.now.bind(performance);
  /** @type {Map<number, FrameRequestCallback>} */
  const pending = new Map();
  let busy = 0;

  window.requestAnimationFrame = (callback) => {
    /** @type {FrameRequestCallback} */
    const timed = (time) => {
      pending.delete(id);
      const start = realNow();
      callback(time);
      busy += realNow() - start;
    };
    const id = /** @type {number} */ (request(/** @type {any} */ (timed)));
    pending.set(id, timed);
    return id;
  };
  window.cancelAnimationFrame = (id) => {
    pending.delete(id);
    cancel(/** @type {any} */ (id));
  };

  /** @type {Set<WebGL2RenderingContext>} */
  const contexts = new Set();
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = /** @type {any} */ (
    /** @this {HTMLCanvasElement} @param {[string]} args */
    function (...args) {
      const context = getContext.apply(this, args);
      if (context instanceof WebGL2RenderingContext) contexts.add(context);
      return context;
    }
  );

  /** A GPU that is behind would hold up the next sample's calls. */
  async function drain() {
    for (const gl of contexts) {
      const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
      gl.flush();
      while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await frame();
      gl.deleteSync(fence);
    }
  }

  /** @param {object} prototype @param {RegExp} methods */
  function mute(prototype, methods) {
    for (const name of Object.keys(prototype)) if (methods.test(name)) Object.assign(prototype, { [name]() {} });
  }

  let skipped = 0;
  window.probe = {
    async time(action) {
      await drain();
      // Leaves the frame's callbacks, so that all of the page's come before the next of these.
      await new Promise((done) => setTimeout(done));
      const start = realNow();
      await action();
      busy = realNow() - start;
      await frame();
      const repaint = busy;
      for (let count = 0; count < 3; count++) await frame();
      return { repaint, after: busy - repaint };
    },
    async rush(frames) {
      performance.now = () => realNow() + skipped;
      // A software GPU would hold the run up even if it only cleared and copied.
      mute(WebGL2RenderingContext.prototype, /^(draw(Arrays|Elements)|clear(Buffer|$)|blitFramebuffer)/);
      mute(CanvasRenderingContext2D.prototype, /^((fill|stroke)(Rect|Text)?|clearRect|drawImage)$/);
      for (let count = 1; count <= frames; count++) {
        skipped += 1000 / 60;
        for (const [id, callback] of [...pending]) {
          cancelAnimationFrame(id);
          callback(performance.now());
        }
        // A frame's buffers are held until the GPU is done with it, so a backlog would look like a leak.
        if (count % 10 === 0 || count === frames) await Promise.all([frame(), drain()]);
      }
    },
  };
  addEventListener("TrunkApplicationStarted", (event) => {
    probe.memory = /** @type {CustomEvent} */ (event).detail.wasm.memory;
  });
}
