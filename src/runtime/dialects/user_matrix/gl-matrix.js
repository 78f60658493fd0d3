// glMatrix's vectors, and its matrices with their histories.

(/** @param {Host} host */ (host) => {
  const { api } = host;
  const { widen, heldOf, write, blank } = host.memory;
  /** @type {(kind: string, numbers: unknown[]) => Held} */
  const factor = (kind, numbers) => api.$factor(kind, numbers, true);
  /** @typedef {any} Numbers An array of any kind. */

  /** @type {(size: number, sides: number) => Record<string, (...values: any[]) => unknown>} */
  const matrices = (size, sides) => {
    const create = () => blank(new Float32Array(size));
    /** @type {(vector: Numbers, z: number) => number[]} */
    const three = (vector, z) => [vector[0], vector[1], sides === 3 ? vector[2] : z];
    /** Each gives the factor, and the numbers to show. @type {Record<string, (...values: any[]) => [Held, number[]]>} */
    const steps = {
      translate: (vector) => [factor("translate", three(vector, 0)), three(vector, 0).slice(0, sides)],
      scale: (vector) => [factor("scale", three(vector, 1)), three(vector, 1).slice(0, sides)],
      rotate: (angle, axis) => [factor("radians", [angle, ...(sides === 3 ? three(axis, 0) : [0, 0, 1])]), [angle]],
      rotateX: (angle) => steps.rotate(angle, [1, 0, 0]),
      rotateY: (angle) => steps.rotate(angle, [0, 1, 0]),
      rotateZ: (angle) => steps.rotate(angle, [0, 0, 1]),
    };
    const starts = ["fromTranslation", "fromScaling", "fromRotation", "fromXRotation", "fromYRotation", "fromZRotation"];
    /** @type {Record<string, (...values: any[]) => unknown>} */
    const library = {
      create,
      clone: (from) => write(api.$set, create(), heldOf(from)),
      copy: (out, from) => write(api.$set, out, heldOf(from)),
      identity: (out) => write(api.$set, out),
      fromValues: (...entries) => Object.assign(create(), entries),
      set: (out, ...entries) => Object.assign(out, entries),
      multiply: (out, left, right) => write(api.$multiply, out, [heldOf(left), heldOf(right)]),
      invert(out, from) {
        const entries = api.$invert(widen(from));
        return entries && write(api.$set, out, api.$factor("matrix", entries));
      },
      transpose: (out, from) => Object.assign(out, Array.from(from, (_, at) => from[(at % (sides + 1)) * (sides + 1) + Math.floor(at / (sides + 1))])),
      lookAt: (out, eye, centre, up) => write(api.$lookAt, out, factor("lookAt", [...eye, ...centre, ...up]), [...eye, ...centre, ...up]),
      getTranslation: (out, from) => Object.assign(out, widen(from).slice(12, 12 + sides)),
    };
    library.mul = library.multiply;
    for (const name of ["ortho", "frustum", "perspective"]) library[name] = (out, ...given) => write(api[`$${name}`], out, factor(name, given), given);
    Object.entries(steps).forEach(([name, step], index) => {
      const [start, go] = [api[`$${starts[index]}`], api[`$${name}`]];
      library[starts[index]] = (out, ...values) => write(start, out, ...step(...values));
      library[name] = (out, from, ...values) => {
        const [right, given] = step(...values);
        return write(go, out, [heldOf(from), right], given);
      };
    });
    return library;
  };

  /** @type {(size: number) => Record<string, (...values: any[]) => any>} */
  const vectors = (size) => {
    /** @type {(out: Numbers, entry: (index: number) => number) => Numbers} */
    const fill = (out, entry) => Object.assign(out, Array.from({ length: size }, (_, index) => entry(index)));
    /** @type {(a: Numbers, b: Numbers) => number} */
    const dot = (a, b) => fill([], (i) => a[i] * b[i]).reduce((/** @type {number} */ sum, /** @type {number} */ term) => sum + term);
    /** @type {(out: Numbers, point: Numbers, matrix: Numbers) => Numbers} */
    const transform = (out, [x, y, z = 0, w = 1], matrix) => {
      const wide = widen(matrix);
      // A 3×3 matrix takes the third entry as its weight.
      const given = matrix.length === 9 && size === 3 ? [x, y, 0, z] : [x, y, size > 2 ? z : 0, size > 3 ? w : 1];
      const row = (/** @type {number} */ index) => given.reduce((sum, entry, column) => sum + entry * wide[4 * column + index], 0);
      const weight = (matrix.length === 16 && size === 3 && row(3)) || 1;
      fill(out, (index) => row(matrix.length === 9 && index === 2 ? 3 : index) / weight);
      api.$placed(heldOf(matrix), out[0], out[1]);
      return out;
    };
    /** @type {Record<string, (...values: any[]) => any>} */
    const library = {
      create: () => new Float32Array(size),
      clone: (from) => Float32Array.from(from),
      fromValues: (...entries) => fill(new Float32Array(size), (i) => entries[i]),
      copy: (out, from) => fill(out, (i) => from[i]),
      set: (out, ...entries) => fill(out, (i) => entries[i]),
      zero: (out) => fill(out, () => 0),
      add: (out, a, b) => fill(out, (i) => a[i] + b[i]),
      subtract: (out, a, b) => fill(out, (i) => a[i] - b[i]),
      multiply: (out, a, b) => fill(out, (i) => a[i] * b[i]),
      divide: (out, a, b) => fill(out, (i) => a[i] / b[i]),
      scale: (out, a, by) => fill(out, (i) => a[i] * by),
      scaleAndAdd: (out, a, b, by) => fill(out, (i) => a[i] + b[i] * by),
      negate: (out, a) => fill(out, (i) => -a[i]),
      lerp: (out, a, b, t) => fill(out, (i) => a[i] + t * (b[i] - a[i])),
      dot,
      length: (a) => Math.sqrt(dot(a, a)),
      squaredLength: (a) => dot(a, a),
      distance: (a, b) => library.length(library.subtract([], a, b)),
      normalize: (out, a) => library.scale(out, a, 1 / (library.length(a) || 1)),
      angle: (a, b) => Math.acos(Math.min(Math.max(dot(a, b) / (library.length(a) * library.length(b)) || 0, -1), 1)),
      cross: (out, [ax, ay, az = 0], [bx, by, bz = 0]) => Object.assign(out, [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx]),
      ...{ transformMat2d: transform, transformMat3: transform, transformMat4: transform },
    };
    const { subtract: sub, multiply: mul, divide: div, length: len, distance: dist, squaredLength: sqrLen } = library;
    return Object.assign(library, { sub, mul, div, len, dist, sqrLen });
  };

  const toRadian = (/** @type {number} */ degrees) => (degrees * Math.PI) / 180;
  const families = { mat2d: matrices(6, 2), mat3: matrices(9, 2), mat4: matrices(16, 3), vec2: vectors(2), vec3: vectors(3), vec4: vectors(4) };
  const common = { toRadian, EPSILON: 1e-6, setMatrixArrayType() {} };
  Object.assign(globalThis, families, { glMatrix: { ...families, ...common, glMatrix: common } });
});
