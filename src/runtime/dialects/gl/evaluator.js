// Evaluators: Bézier curves and patches, made of ordinary vertices.

(/** @param {Host} host */ (host) => {
  const { api } = host;
  const [POINTS, LINE_STRIP, QUAD_STRIP, GL_POINT, GL_FILL] = [0, 3, 8, 0x1b00, 0x1b02];
  /** How many numbers a vertex has, by the map's constant. @type {Record<number, number>} */
  const SIZES = { 0xd97: 3, 0xd98: 4, 0xdb7: 3, 0xdb8: 4 };

  /** @typedef {{from: number, to: number, stride: number, order: number}} Axis */
  /** @type {((u: number, v: number) => number[])[]} */
  const maps = [];
  /** The count and the ends, for u and then for v. */
  const grids = [[1, 0, 1], [1, 0, 1, 1, 0, 1]];

  /** @type {(axis: Axis, at: number, point: (offset: number) => number[]) => number[]} */
  const bezier = ({ from, to, stride, order }, at, point) => {
    const t = (at - from) / (to - from);
    let points = Array.from({ length: order }, (_, index) => point(index * stride));
    while (points.length > 1) {
      const all = points;
      points = all.slice(1).map((next, index) => next.map((part, k) => (1 - t) * all[index][k] + t * part));
    }
    return points[0];
  };

  /** @type {(which: number) => (target: number, ...given: any[]) => void} */
  const define = (which) => (target, ...given) => {
    if (!SIZES[target]) return;
    const data = Array.from(given.pop(), Number);
    const [u, v] = [given, which ? given.slice(4) : [0, 1, 0, 1]].map(([from, to, stride, order]) => ({ from, to, stride, order }));
    maps[which] = (s, t) => {
      const [x, y, z, w = 1] = bezier(u, s, (row) => bezier(v, t, (column) => data.slice(row + column, row + column + SIZES[target])));
      return [x / w, y / w, z / w];
    };
  };

  /** @type {(u: number) => unknown} */
  const onCurve = (u) => maps[0] && api.glVertex3fv(maps[0](u, 0));
  /** @type {(u: number, v: number) => void} */
  const onPatch = (u, v) => {
    if (!maps[1]) return;
    const point = maps[1](u, v);
    const [a, b] = [maps[1](u + 1e-4, v), maps[1](u, v + 1e-4)].map((near) => near.map((part, k) => part - point[k]));
    const normal = [1, 2, 0].map((k) => a[k] * b[(k + 1) % 3] - a[(k + 1) % 3] * b[k]);
    api.glNormal3fv(normal.map((part) => part / Math.hypot(...normal)));
    api.glVertex3fv(point);
  };

  /** @type {(grid: number[], index: number) => number} */
  const along = ([count, from, to], index) => from + (index * (to - from)) / count;
  /** @type {(i: number) => unknown} */
  const glEvalPoint1 = (i) => onCurve(along(grids[0], i));
  /** @type {(i: number, j: number) => void} */
  const glEvalPoint2 = (i, j) => onPatch(along(grids[1], i), along(grids[1].slice(3), j));
  /** @type {(mode: number, first: number, last: number, vertices: (index: number) => unknown) => void} */
  const strip = (mode, first, last, vertices) => {
    api.glBegin(mode);
    for (let index = first; index <= last; index++) vertices(index);
    api.glEnd();
  };

  /** @type {Record<string, (...values: any[]) => unknown>} */
  const functions = {
    ...{ glEvalPoint1, glEvalPoint2 },
    glEvalMesh1: (mode, first, last) => strip(mode === GL_POINT ? POINTS : LINE_STRIP, first, last, glEvalPoint1),
    glEvalMesh2(mode, i1, i2, j1, j2) {
      const kind = mode === GL_POINT ? POINTS : LINE_STRIP;
      for (let j = j1; j <= j2; j++) {
        if (mode !== GL_FILL) strip(kind, i1, i2, (i) => glEvalPoint2(i, j));
        else if (j < j2) strip(QUAD_STRIP, i1, i2, (i) => [j, j + 1].map((row) => glEvalPoint2(i, row)));
      }
      for (let i = i1; i <= i2 && mode !== GL_FILL; i++) strip(kind, j1, j2, (j) => glEvalPoint2(i, j));
    },
  };
  for (const type of "fd") {
    [onCurve, onPatch].forEach((evaluate, which) => {
      functions[`glMap${which + 1}${type}`] = define(which);
      functions[`glMapGrid${which + 1}${type}`] = (...grid) => (grids[which] = grid);
      functions[`glEvalCoord${which + 1}${type}`] = evaluate;
    });
  }
  host.offer(functions);
});
