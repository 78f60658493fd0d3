// The browser's `DOMMatrix` and `DOMPoint`, after the Geometry Interfaces standard. A matrix keeps its sixteen
// numbers column by column, and whether it is still known to be flat.

(/** @param {Host} host */ (host) => {
  const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const NAMES = IDENTITY.map((_, at) => `m${(at >> 2) + 1}${(at % 4) + 1}`);
  /** Where `a` to `f` stand. */
  const FLAT = [0, 1, 4, 5, 12, 13];
  const LETTERS = [..."abcdef"];
  const RADIANS = Math.PI / 180;
  /** In pixels and in degrees. @type {Record<string, number>} */
  const LENGTHS = { px: 1, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, q: 96 / 101.6, pt: 96 / 72, pc: 16 };
  /** @type {Record<string, number>} */
  const ANGLES = { deg: 1, rad: 1 / RADIANS, grad: 0.9, turn: 360 };

  /** @type {(six: number[]) => number[]} */
  const widened = ([a, b, c, d, e, f]) => [a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, e, f, 0, 1];
  /** @type {(m: number[], x: number, y: number, z: number, w: number) => number[]} */
  const applied = (m, x, y, z, w) => [
    m[0] * x + m[4] * y + m[8] * z + m[12] * w,
    m[1] * x + m[5] * y + m[9] * z + m[13] * w,
    m[2] * x + m[6] * y + m[10] * z + m[14] * w,
    m[3] * x + m[7] * y + m[11] * z + m[15] * w,
  ];
  /** @type {(left: number[], right: number[]) => number[]} */
  const times = (left, right) => {
    const product = [];
    for (let at = 0; at < 16; at += 4) product.push(...applied(left, right[at], right[at + 1], right[at + 2], right[at + 3]));
    return product;
  };
  /** @type {(entries: number[]) => boolean} */
  const hasNoDepth = (entries) => entries.every((entry, at) => FLAT.includes(at) || entry === IDENTITY[at]);
  /** A browser makes quarter turns exact. @type {(degrees: number) => number[]} */
  const cosineAndSine = (degrees) => {
    const both = [Math.cos(degrees * RADIANS), Math.sin(degrees * RADIANS)];
    return degrees % 90 === 0 ? both.map((part) => Math.round(part) + 0) : both;
  };
  /** @type {(axis: number[], degrees: number) => number[]} */
  const turn = (axis, degrees) => {
    const length = Math.hypot(...axis);
    if (!length) return IDENTITY;
    const [c, s] = cosineAndSine(degrees);
    if (axis[2] === length) return widened([c, s, -s, c, 0, 0]);
    const unit = axis.map((part) => part / length);
    const [x, y, z] = unit;
    const cross = [[0, z, -y], [-z, 0, x], [y, -x, 0]];
    const entry = (/** @type {number} */ column, /** @type {number} */ row) =>
      column === row ? unit[row] ** 2 + c * (1 - unit[row] ** 2) : (1 - c) * unit[row] * unit[column] + s * cross[column][row];
    return IDENTITY.map((plain, at) => (at % 4 < 3 && at < 12 ? entry(at >> 2, at % 4) : plain));
  };

  /** @type {(matrix: any, entries: number[], is2D: boolean) => any} */
  const fill = (matrix, entries, is2D) => {
    matrix.$entries = entries;
    matrix.$is2D = is2D;
    return matrix;
  };
  /** @type {(matrix: any, factor: number[], is2D: boolean) => any} */
  const multiply = (matrix, factor, is2D) => fill(matrix, times(matrix.$entries, factor), matrix.$is2D && is2D);

  /** The entries of a matrix or of an object with some of its fields, and whether it is flat. @type {(given: any) => [number[], boolean]} */
  const read = (given) => {
    if (given instanceof DOMMatrixReadOnly) return [given.$entries, given.$is2D];
    const entries = NAMES.map((name, at) => {
      const [long, short] = [given?.[name], given?.[LETTERS[FLAT.indexOf(at)]]];
      if (long !== undefined && short !== undefined && !Object.is(+long + 0, +short + 0)) throw new TypeError(`A matrix is given two values for \`${name}\``);
      return Number(long ?? short ?? IDENTITY[at]);
    });
    if (given?.is2D && !hasNoDepth(entries)) throw new TypeError("A matrix says `is2D`, and is not flat");
    return [entries, Boolean(given?.is2D ?? hasNoDepth(entries))];
  };

  /** A CSS list of transforms. @type {(text: string) => [number[], boolean]} */
  const parse = (text) => {
    /** @type {() => never} */
    const reject = () => {
      throw new SyntaxError(`“${text}” is not a list of transforms with absolute units`);
    };
    const matrix = new DOMMatrix();
    const rest = text.toLowerCase().replace(/(\w+)\(([^()]*)\)/g, (_, name, list) => {
      const words = list.split(",").map((/** @type {string} */ word) => /^\s*([-+]?[\d.]+(?:e[-+]?\d+)?)([a-z%]*)\s*$/.exec(word) ?? reject());
      /** @type {(units: Record<string, number>) => (word: string[]) => number} */
      const measure = (units) => ([, number, unit]) => Number(number) * (units[unit] ?? (unit === "" && Number(number) === 0 ? 1 : reject()));
      const [length, angle, plain] = [LENGTHS, ANGLES, { "": 1, "%": 0.01 }].map(measure);
      const [, kind, form] = /^(matrix|translate|scale|rotate|skew|perspective)([xyz]|3d|)$/.exec(name) ?? reject();
      const axis = "xyz".indexOf(form || "-");
      /** @type {(values: number[], usual: number) => number[]} */
      const three = (values, usual) => (axis < 0 ? [0, 1, 2].map((at) => values[at] ?? usual) : [usual, usual, usual].with(axis, values[0]));
      const counts = { matrix: form ? [16] : [6], rotate: [form === "3d" ? 4 : 1], perspective: [1] };
      if (!(Reflect.get(counts, kind) ?? (form === "3d" ? [3] : form ? [1] : [1, 2])).includes(words.length)) reject();

      if (kind === "matrix") matrix.multiplySelf(new DOMMatrix(words.map(plain)));
      if (kind === "translate") matrix.translateSelf(...three(words.map(length), 0));
      if (kind === "scale") matrix.scaleSelf(...three((form || words[1] ? words : [words[0], words[0]]).map(plain), 1));
      if (kind === "perspective") multiply(matrix, IDENTITY.with(11, -1 / Math.max(length(words[0]), 1)), false);
      if (kind === "skew") {
        const [x, y] = three(words.map(angle), 0).map((degrees) => Math.tan(degrees * RADIANS));
        multiply(matrix, widened([1, y, x, 1, 0, 0]), true);
      }
      if (kind === "rotate") {
        const about = form === "3d" ? words.slice(0, 3).map(plain) : [0, 0, 0].with(axis, 1);
        multiply(matrix, turn(about, angle(words.at(-1))), true);
      }
      if (form === "3d" || (kind === "rotate" ? ["x", "y"] : ["z"]).includes(form)) matrix.$is2D = false;
      return "";
    });
    if (rest.trim() && text.trim().toLowerCase() !== "none") reject();
    return read(matrix);
  };

  class DOMMatrixReadOnly {
    /** A matrix is worked out from the program's numbers, and is no home for joints. */
    $isHost = true;
    /** Never changed in place, so that matrices can share it. */
    $entries = IDENTITY;
    $is2D = true;

    /** @param {any} [given] */
    constructor(given) {
      if (given === undefined) return;
      if (given instanceof DOMMatrixReadOnly) fill(this, ...read(given));
      else if (typeof given?.[Symbol.iterator] !== "function" || typeof given === "string") fill(this, ...parse(String(given)));
      else {
        const numbers = Array.from(given, Number);
        if (numbers.length !== 6 && numbers.length !== 16) throw new TypeError(`A matrix needs 6 or 16 numbers, and is given ${numbers.length}`);
        fill(this, numbers.length === 6 ? widened(numbers) : numbers, numbers.length === 6);
      }
    }

    /** @param {unknown} [other] */
    static fromMatrix(other) {
      return fill(new this(), ...read(other));
    }

    /** @param {unknown} numbers */
    static fromFloat32Array(numbers) {
      return new this(numbers);
    }

    /** @param {unknown} numbers */
    static fromFloat64Array(numbers) {
      return new this(numbers);
    }

    get is2D() {
      return this.$is2D;
    }

    get isIdentity() {
      return this.$entries.every((entry, at) => entry === IDENTITY[at]);
    }

    scaleNonUniform(x = 1, y = 1) {
      return DOMMatrix.fromMatrix(this).scaleSelf(x, y);
    }

    flipX() {
      return this.scaleNonUniform(-1, 1);
    }

    flipY() {
      return this.scaleNonUniform(1, -1);
    }

    inverse() {
      return DOMMatrix.fromMatrix(this).invertSelf();
    }

    transformPoint({ x = 0, y = 0, z = 0, w = 1 } = {}) {
      return new DOMPoint(...applied(this.$entries, x, y, z, w));
    }

    toFloat32Array() {
      return new Float32Array(this.$entries);
    }

    toFloat64Array() {
      return new Float64Array(this.$entries);
    }

    toJSON() {
      return Object.fromEntries([...LETTERS, ...NAMES, "is2D", "isIdentity"].map((name) => [name, Reflect.get(this, name)]));
    }

    toString() {
      if (!this.$entries.every(Number.isFinite)) throw new TypeError("A matrix that holds NaN or infinity cannot be written as text");
      return this.$is2D ? `matrix(${FLAT.map((at) => this.$entries[at]).join(", ")})` : `matrix3d(${this.$entries.join(", ")})`;
    }
  }

  class DOMMatrix extends DOMMatrixReadOnly {
    /** @param {unknown} [other] */
    multiplySelf(other) {
      return multiply(this, ...read(other));
    }

    /** @param {unknown} [other] */
    preMultiplySelf(other) {
      const [entries, is2D] = read(other);
      return fill(this, times(entries, this.$entries), this.$is2D && is2D);
    }

    translateSelf(x = 0, y = 0, z = 0) {
      return fill(this, this.$entries.slice(0, 12).concat(applied(this.$entries, x, y, z, 1)), this.$is2D && Number(z) === 0);
    }

    scaleSelf(x = 1, y = x, z = 1, originX = 0, originY = 0, originZ = 0) {
      this.translateSelf(originX, originY, originZ);
      multiply(this, [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1], Number(z) === 1);
      return this.translateSelf(-originX, -originY, -originZ);
    }

    scale3dSelf(by = 1, originX = 0, originY = 0, originZ = 0) {
      return this.scaleSelf(by, by, by, originX, originY, originZ);
    }

    /** One angle is about z. @param {number} [y] @param {number} [z] */
    rotateSelf(x = 0, y, z) {
      const angles = y === undefined && z === undefined ? [0, 0, x] : [x, y ?? 0, z ?? 0];
      for (const axis of [2, 1, 0]) {
        if (Number(angles[axis]) !== 0) multiply(this, turn([0, 0, 0].with(axis, 1), angles[axis]), axis === 2);
      }
      return this;
    }

    rotateFromVectorSelf(x = 0, y = 0) {
      return this.rotateSelf(x || y ? Math.atan2(y, x) / RADIANS : 0);
    }

    rotateAxisAngleSelf(x = 0, y = 0, z = 0, degrees = 0) {
      return multiply(this, turn([x, y, z], degrees), !x && !y);
    }

    skewXSelf(degrees = 0) {
      return multiply(this, IDENTITY.with(4, Math.tan(degrees * RADIANS)), true);
    }

    skewYSelf(degrees = 0) {
      return multiply(this, IDENTITY.with(1, Math.tan(degrees * RADIANS)), true);
    }

    invertSelf() {
      const inverse = host.api.$invert(this.$entries);
      if (!inverse) return fill(this, IDENTITY.map(() => NaN), false);
      return fill(this, this.$is2D ? widened(FLAT.map((at) => inverse[at])) : inverse, this.$is2D);
    }

    setMatrixValue(text = "") {
      return fill(this, ...parse(String(text)));
    }
  }

  for (const name of "multiply translate scale scale3d rotate rotateFromVector rotateAxisAngle skewX skewY".split(" ")) {
    /** @type {any} */ (DOMMatrixReadOnly.prototype)[name] = function (/** @type {unknown[]} */ ...given) {
      return DOMMatrix.fromMatrix(this)[`${name}Self`](...given);
    };
  }
  [...NAMES, ...LETTERS].forEach((name, index) => {
    const at = index < 16 ? index : FLAT[index - 16];
    /** @this {DOMMatrix} */
    const get = function () {
      return this.$entries[at];
    };
    /** @this {DOMMatrix} @param {unknown} value */
    const set = function (value) {
      fill(this, this.$entries.with(at, Number(value)), this.$is2D && (FLAT.includes(at) || Number(value) === IDENTITY[at]));
    };
    Object.defineProperty(DOMMatrixReadOnly.prototype, name, { get });
    Object.defineProperty(DOMMatrix.prototype, name, { get, set });
  });

  class DOMPointReadOnly {
    constructor(x = 0, y = 0, z = 0, w = 1) {
      this.x = Number(x);
      this.y = Number(y);
      this.z = Number(z);
      this.w = Number(w);
      if (!(this instanceof DOMPoint)) Object.freeze(this);
    }

    static fromPoint({ x = 0, y = 0, z = 0, w = 1 } = {}) {
      return new this(x, y, z, w);
    }

    /** @param {unknown} [matrix] */
    matrixTransform(matrix) {
      return DOMMatrix.fromMatrix(matrix).transformPoint(this);
    }

    toJSON() {
      return { x: this.x, y: this.y, z: this.z, w: this.w };
    }
  }

  class DOMPoint extends DOMPointReadOnly {}

  Object.assign(globalThis, { DOMMatrix, DOMMatrixReadOnly, DOMPoint, DOMPointReadOnly });
});
