// Gets a texture's pixels: out of the program's memory, or from a file by way of stb_image or SOIL.

(/** @param {Host} host */ (host) => {
  const { api } = host;
  const [TEXTURE_2D, MIN_FILTER, LINEAR, UNSIGNED_BYTE, BYTE, FLOAT] = [0xde1, 0x2801, 0x2601, 0x1401, 0x1400, 0x1406];
  const MAX_TEXELS = 1 << 20;
  const CHUNK = 8192;
  /** By a format's constant, where red, green, blue and alpha are in a pixel. @type {Record<number, number[]>} */
  const FORMATS = { 0x1907: [0, 1, 2], 0x1908: [0, 1, 2, 3], 0x80e0: [2, 1, 0], 0x80e1: [2, 1, 0, 3], 0x1909: [0, 0, 0], 0x190a: [0, 0, 0, 1] };
  const WITHOUT_ALPHA = [1, 3, 0x1907, 0x1909, 0x8051];
  const UNPACK_ALIGNMENT = 0xcf5;
  const [SOIL_INVERT_Y, SOIL_MIPMAPS] = [16, 2];

  /** What a loader gives in place of the pixels, with the image that it stands for. @type {WeakMap<object, [number, boolean]>} */
  const loaded = new WeakMap();
  let [made, alignment, flipsOnLoad] = [0, 4, false];

  /** Returns the image's number, or null. @type {(width: number, height: number, format: number, type: number, data: any) => number | null} */
  const read = (width, height, format, type, data) => {
    const order = FORMATS[format];
    if (!order || ![UNSIGNED_BYTE, BYTE, FLOAT].includes(type) || !(width * height <= MAX_TEXELS)) return null;
    const [size, unit] = [Math.max(...order) + 1, type === FLOAT ? 255 : type === BYTE ? 2 : 1];
    const stride = type === FLOAT ? width * size : Math.ceil((width * size) / alignment) * alignment;
    const numbers = Array.isArray(data?.[0]) ? data.flat(2) : data;
    if (typeof numbers?.[stride * (height - 1) + width * size - 1] !== "number") return null;
    const pixel = [0, 0, 0, 0];
    const bytes = [];
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        for (let part = 0; part < size; part++) pixel[part] = unit * numbers[y * stride + x * size + part];
        bytes.push(pixel[order[0]], pixel[order[1]], pixel[order[2]], order.length > 3 ? pixel[order[3]] : 255);
        if (bytes.length >= CHUNK) api.$stageTexels(bytes.splice(0));
      }
    }
    api.$stageTexels(bytes);
    return api.$takeTexels(width, height);
  };

  /** @type {(hasMipmaps: boolean, stored: number, width: number, height: number, format: number, type: number, data: any) => number} */
  const give = (hasMipmaps, stored, width, height, format, type, data) => {
    // Memory that a missing file should have filled is no picture.
    const hasMissed = !loaded.has(data) && host.hasMissedFile;
    const [image, isFlipped] = loaded.get(data) ?? [hasMissed ? null : read(width, height, format, type, data), false];
    if (image !== null) api.useImage(image, isFlipped, !WITHOUT_ALPHA.includes(stored), hasMipmaps);
    else if (!hasMissed && data && !loaded.has(data)) api.$warnLooks("A texture with these pixels");
    return 0;
  };

  /** @type {(path: string, width: number[], height: number[], channels: number[] | null, wanted: number) => unknown} */
  const load = (path, width, height, channels, wanted) => {
    const pixels = [0];
    loaded.set(pixels, [api.$findImage(path), flipsOnLoad]);
    [width[0], height[0]] = api.$imageSize(path) ?? [1, 1];
    if (channels) channels[0] = wanted || (/\.png$/i.test(path) ? 4 : 3);
    return pixels;
  };

  /** @type {Record<string, (...values: any[]) => unknown>} */
  const functions = {
    glGenTextures: (count, into) => Array.from({ length: count }, (_, at) => (into[at] = ++made)),
    glPixelStorei(what, value) {
      if (what === UNPACK_ALIGNMENT && [1, 2, 4, 8].includes(value)) alignment = value;
    },
    glTexImage2D(target, level, stored, width, height, _border, format, type, data) {
      if (target !== TEXTURE_2D) api.$warnLooks("This kind of texture");
      else if (level > 0) api.glGenerateMipmap();
      else give(false, stored, width, height, format, type, data);
    },
    gluBuild2DMipmaps: (_target, stored, width, height, format, type, data) => give(true, stored, width, height, format, type, data),
    stbi_set_flip_vertically_on_load: (flips) => void (flipsOnLoad = Boolean(flips)),
    ...{ stbi_load: load, SOIL_load_image: load },
    SOIL_load_OGL_texture(path, _channels, reused, flags) {
      const [image, name] = [api.$findImage(path), reused || ++made];
      api.glBindTexture(TEXTURE_2D, name);
      api.glTexParameteri(TEXTURE_2D, MIN_FILTER, LINEAR);
      if (image !== null) api.useImage(image, flags & SOIL_INVERT_Y, true, flags & SOIL_MIPMAPS);
      return name;
    },
  };
  for (const name of ["stbi_image_free", "SOIL_free_image_data", "glDeleteTextures"]) functions[name] = () => {};
  host.offer(functions);
});
