// Gives a page's canvas its WebGL context.

(/** @param {Host} host */ (host) => {
  const { api, dom, shader } = host;
  const { constants: GL, state, methods } = shader;

  class WebGLRenderingContext {}
  class WebGL2RenderingContext {}
  class WebGLTexture {}
  /** @type {any} */
  let context;

  /** @type {(suffix: string, names: string) => object} */
  const extension = (suffix, names) => Object.fromEntries(names.split(" ").map((name) => [name + suffix, methods[name]]));
  /** @type {Record<string, object>} */
  const extensions = {
    OES_vertex_array_object: extension("OES", "createVertexArray bindVertexArray deleteVertexArray"),
    ANGLE_instanced_arrays: extension("ANGLE", "drawArraysInstanced drawElementsInstanced vertexAttribDivisor"),
  };

  /** @param {any} canvas */
  const open = (canvas) => {
    state.size = () => [canvas.width, canvas.height];
    dom.surface = canvas;
    return Object.assign(Object.create(GL), methods, {
      $isHost: true,
      canvas,
      getExtension: (/** @type {string} */ name) => extensions[name] ?? {},
      getSupportedExtensions: () => Object.keys(extensions),
      getContextAttributes: () => ({ alpha: true, depth: true, antialias: true }),
      isContextLost: () => false,
      /** @param {number} name */
      getParameter(name) {
        if (name === GL.VIEWPORT) return state.viewport ?? [0, 0, ...state.size()];
        if (name === GL.VERSION) return `WebGL ${shader.version}.0`;
        return name === GL.CURRENT_PROGRAM ? state.program : name === GL.MAX_TEXTURE_SIZE ? 4096 : 16;
      },
    });
  };

  host.contextOf = (canvas, kind) => {
    if (kind === "2d") return host.mute("Drawing on a second canvas");
    if (!kind.includes("webgl")) return null;
    // A page may make a canvas only to see whether WebGL works.
    if (!context || (dom.surface.$own.isMade && !dom.surface.$parent && !state.program)) {
      shader.version = kind.endsWith("2") ? 2 : 1;
      context = open(canvas);
      Object.defineProperties(context, { drawingBufferWidth: { get: () => canvas.width }, drawingBufferHeight: { get: () => canvas.height } });
    }
    return canvas === dom.surface ? context : host.mute("A second canvas");
  };

  for (const [version, kind] of [WebGLRenderingContext, WebGL2RenderingContext].entries()) {
    Object.setPrototypeOf(Object.defineProperty(kind, Symbol.hasInstance, { value: (/** @type {unknown} */ it) => it === context && shader.version === version + 1 }), GL);
  }
  const WebGLDebugUtils = { makeDebugContext: (/** @type {unknown} */ given) => given, init() {} };
  Object.assign(globalThis, { WebGLRenderingContext, WebGL2RenderingContext, WebGLTexture, WebGLDebugUtils });

  host.stages.push({
    // The first frame is the first that has the images which the page has loaded.
    load() {
      if (state.isWaiting && api.$hasDrawn() && host.isAlive()) api.$startOver();
    },
  });
});
