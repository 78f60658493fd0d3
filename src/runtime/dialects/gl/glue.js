// Gives a program the OpenGL names: those that record, those that are made of others, and those that
// change nothing here.

(/** @param {Host} host */ (host) => {
  const { api } = host;
  const [VERTEX_ARRAY, NORMAL_ARRAY, COLOR_ARRAY, TEXTURE_ARRAY] = [0x8074, 0x8075, 0x8076, 0x8078];
  /** By a type's constant, its bytes and the value of a full colour channel. @type {Record<number, number[]>} */
  const TYPES = { 0x1400: [1, 127], 0x1401: [1, 255], 0x1402: [2, 32767], 0x1403: [2, 65535], 0x1404: [4, 2 ** 31], 0x1405: [4, 2 ** 32], 0x140a: [8, 1] };

  /** Each array, as a function from an index to that element's numbers. @type {Record<number, (index: number) => number[]>} */
  const arrays = {};
  const enabled = new Set();
  /** The data is numbers, or from C a column of an array of structs: see `$cColumn`. @type {(which: number) => (size: number, type: number, stride: number, data: any) => void} */
  const pointer = (which) => (size, type, stride, data) => {
    const [bytes, full] = TYPES[type] ?? [4, 1];
    const [apart, unit] = [stride || size * bytes, which === COLOR_ARRAY ? full : 1];
    arrays[which] = (index) => {
      const [numbers, start] = data?.$bytes === apart ? [data.$row(index), 0] : [data?.$flat ?? data, (index * apart) / bytes];
      const parts = Array.from({ length: size }, (_, part) => numbers?.[start + part] / unit);
      if (parts.some((_, part) => typeof numbers?.[start + part] !== "number")) {
        throw new RangeError(`Element ${index} of a vertex array lies outside the numbers that its pointer leads to. Check the count and the stride`);
      }
      return parts;
    };
  };
  /** @type {(index: number) => void} */
  const glArrayElement = (index) => {
    if (enabled.has(NORMAL_ARRAY)) api.glNormal3fv(arrays[NORMAL_ARRAY](index));
    if (enabled.has(COLOR_ARRAY)) api.glColor4fv(arrays[COLOR_ARRAY](index));
    if (enabled.has(TEXTURE_ARRAY) && arrays[TEXTURE_ARRAY]) api.glTexCoord2fv(arrays[TEXTURE_ARRAY](index));
    if (!enabled.has(VERTEX_ARRAY) && !host.isListing) {
      return api.$caution("The vertex array is not switched on, so OpenGL draws nothing here.", "Call `glEnableClientState(GL_VERTEX_ARRAY)`.");
    }
    const position = arrays[VERTEX_ARRAY](index);
    api[`glVertex${position.length}fv`](position);
  };
  /** @type {(call: string, mode: number, count: number, index: (at: number) => number) => void} */
  const drawArray = (call, mode, count, index) => {
    api.glBegin(mode);
    for (let at = 0; at < count; at++) glArrayElement(index(at));
    api[call]();
  };

  let listBase = 0;
  /** @type {(call: string) => (rows: number[]) => unknown} */
  const transposed = (call) => (rows) => api[call](Array.from({ length: 16 }, (_, at) => rows[(at % 4) * 4 + (at >> 2)]));
  /** @type {(what: number, into?: number[]) => number[]} */
  const read = (what, into = []) => Object.assign(into, api.glGetFloatv(what));
  /** @type {(matrix: number[], point: number[]) => number[]} */
  const apply = (matrix, point) => [0, 1, 2, 3].map((row) => point.reduce((sum, part, k) => sum + part * matrix[4 * k + row], 0));
  /** @type {(into: number[][], point: number[]) => number} */
  const give = (into, point) => into.map((target, axis) => (target[0] = point[axis])).length && 1;
  /** @type {(a: number[], b: number[]) => unknown} */
  const rectangle = (a, b) => api.glRectf(a[0], a[1], b[0], b[1]);
  /** @type {Record<string, (...values: any[]) => unknown>} */
  const composed = {
    ...{ glGetFloatv: read, glGetDoublev: read, glGetIntegerv: read, glArrayElement },
    ...{ glVertexPointer: pointer(VERTEX_ARRAY), glColorPointer: pointer(COLOR_ARRAY), glTexCoordPointer: pointer(TEXTURE_ARRAY) },
    glNormalPointer: (type, bytes, data) => pointer(NORMAL_ARRAY)(3, type, bytes, data),
    glEnableClientState: (which) => enabled.add(which),
    glDisableClientState: (which) => enabled.delete(which),
    glDrawArrays: (mode, first, count) => drawArray("glDrawArrays", mode, count, (at) => first + at),
    glDrawElements: (mode, count, _, indices) => drawArray("glDrawElements", mode, count, (at) => indices[at]),
    glListBase: (base) => void (listBase = base),
    glCallLists(count, _, lists) {
      for (let at = 0; at < count; at++) api.glCallList(listBase + (typeof lists === "string" ? lists.charCodeAt(at) : lists[at]));
    },
    ...{ glMultTransposeMatrixf: transposed("glMultMatrixf"), glMultTransposeMatrixd: transposed("glMultMatrixd") },
    ...{ glLoadTransposeMatrixf: transposed("glLoadMatrixf"), glLoadTransposeMatrixd: transposed("glLoadMatrixd") },
    ...{ glRectfv: rectangle, glRectdv: rectangle, glRectiv: rectangle },
    glDrawRangeElements: (mode, _first, _last, ...rest) => composed.glDrawElements(mode, ...rest),
    gluProject(x, y, z, model, lens, port, ...into) {
      const clip = apply(lens, apply(model, [x, y, z, 1]));
      const [u, v, depth] = clip.map((part) => (part / clip[3] + 1) / 2);
      return give(into, [port[0] + u * port[2], port[1] + v * port[3], depth]);
    },
    gluUnProject(x, y, depth, model, lens, port, ...into) {
      const clip = [(x - port[0]) / port[2], (y - port[1]) / port[3], depth, 1].map((part) => 2 * part - 1);
      const [unmodel, unlens] = [model, lens].map((matrix) => api.$invert(Array.from(matrix)));
      const point = unmodel && unlens && apply(unmodel, apply(unlens, clip));
      return point ? give(into, point.map((/** @type {number} */ part) => part / point[3])) : 0;
    },
    glewGetErrorString: () => "no error",
    ...{ gladLoadGL: () => 1, gladLoadGLLoader: () => 1, glewExperimental: () => 0, glewIsSupported: () => 1 },
    ...{ auxSolidCube: api.glutSolidCube, auxWireCube: api.glutWireCube, auxSolidTeapot: api.glutSolidTeapot },
    auxSolidSphere: (radius) => api.glutSolidSphere(radius, 16, 16),
    auxWireSphere: (radius) => api.glutWireSphere(radius, 16, 16),
    glGetString: () => "2.1",
  };

  /** Functions by the start of their names, and what a picture loses without them. @type {[RegExp, string][]} */
  const FAMILIES = [
    [/^(gl(Tex|MultiTex|BindTex|ActiveTex|DeleteTex|IsTex|CompressedTex|ClientActiveTex|GetTex|PrioritizeTex|GenerateMipmap|CopyTex)|gluBuild|gluScaleImage)/, "This use of textures"],
    [/^(SOIL_|stbi_|auxDIB|FreeImage_|il[A-Z]|ilut?[A-Z])/, "This use of textures"],
    [/^glu(\w*Nurbs|(Begin|End)(Surface|Curve|Trim)|PwlCurve)/, "NURBS"],
    [/^(wglUseFont|glXUseXFont|CreateFont)/, "A font of the system"],
    [/^(wgl(GetCurrent|SwapInterval)|SelectObject|DeleteObject)/, ""],
    [/^glFog/, "Fog"],
    [/^gl(Stencil|ClearStencil|ColorMask|Accum|ClearAccum|AlphaFunc|LogicOp)/, "Masks and stencils"],
    [/^gl(ClipPlane|Scissor)/, "Clipping"],
    [/^gl(LineStipple|PolygonStipple)/, "Stipples"],
    [/^gl(DrawPixels|Bitmap|ReadPixels|CopyPixels|PixelZoom|WindowPos)/, "Single pixels"],
    [/^gl(Flush|Finish|Hint|Blend|PolygonOffset|PixelStore|EdgeFlag|Index|ClearIndex|PointParam|SampleCov)/, ""],
    [/^gl(DrawBuffer|ReadBuffer|InitNames|LoadName|PushName|PopName|SelectBuffer|RenderMode)/, ""],
    [/^(gl(Push|Pop)ClientAttrib|glGet(Boolean|Light|Material)|gluQuadric|gluDeleteQuadric|gluPickMatrix|glewInit|gl3wInit)/, ""],
    [/^glut(Init|Set|Swap|Warp|Position|Show|Hide|Iconify|Destroy|Ignore|Full|Leave|Pop|Push|Attach|Detach|Report|Device|Extension|Exit)/, ""],
    [/^glut(ChangeTo|RemoveMenu|Get|EnterGame|GameMode|\w+Func$)/, ""],
  ];
  const ONLY_LOOKS = ["This use of textures", "Fog", "Stipples"];
  for (const name of host.names.filter((name) => !(name in globalThis))) {
    const feature = FAMILIES.find(([start]) => start.test(name))?.[1];
    const warn = feature && ONLY_LOOKS.includes(feature) ? api.$warnLooks : api.$warn;
    const plain = feature === undefined ? undefined : () => (feature && warn(feature), Number(!!feature));
    const found = Object.hasOwn(composed, name) ? composed[name] : name.startsWith("gl") && api[name] ? api[name] : plain;
    if (found) Object.assign(globalThis, { [name]: found });
  }

  
  // A listing in JavaScript may use the mathematics of C.
  const { abs, sin, cos, tan, asin, acos, atan, atan2, sqrt, pow, floor } = Math;
  if (host.isListing) host.offer({ fabs: abs, sin, cos, tan, asin, acos, atan, atan2, sqrt, pow, floor });
});
