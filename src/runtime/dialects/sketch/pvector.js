// Processing's `PVector`, whose parts are `float`s. Many of its methods take a target to write the result to.

(/** @param {Host} host */ (host) => {
  const { sketch } = host;
  const { fround, sin, cos, sqrt, PI } = Math;

  /** A vector, an array or two or three numbers. @type {(x: any, y?: number, z?: number) => number[]} */
  const parts = (x, y = 0, z = 0) => {
    if (typeof x !== "object") return [x, y, z];
    return Array.isArray(x) ? [x[0], x[1], x[2] ?? 0] : [x.x, x.y, x.z];
  };
  /** The sketch itself may stand where a target does. @type {(target: any) => PVector} */
  const orNew = (target) => (target && "z" in target && target !== globalThis ? target : new PVector());
  /** As Java prints a `float`. @type {(part: number) => string} */
  const show = (part) => {
    let digits = 1;
    while (digits < 9 && fround(Number(part.toPrecision(digits))) !== part) digits++;
    const shortest = Number(part.toPrecision(digits));
    return Number.isInteger(shortest) ? shortest.toFixed(1) : String(shortest);
  };

  class PVector {
    constructor(x = 0, y = 0, z = 0) {
      this.x = fround(x);
      this.y = fround(y);
      this.z = fround(z);
    }

    /** @param {any} x @param {number} [y] @param {number} [z] */
    set(x, y, z) {
      const [a, b, c] = parts(x, y, z);
      this.x = fround(a);
      this.y = fround(b);
      this.z = fround(c);
      return this;
    }

    copy() {
      return new PVector(this.x, this.y, this.z);
    }

    /** @param {number[] | null} [target] */
    get(target) {
      if (target === undefined) return this.copy();
      return target ? Object.assign(target, this.array().slice(0, target.length < 2 ? 0 : target.length)) : this.array();
    }

    array() {
      return [this.x, this.y, this.z];
    }

    /** Java lets the static forms be called on any vector. @param {any} x @param {any} [y] @param {any} [z] @returns {PVector} */
    add(x, y, z) {
      if (typeof y === "object") return PVector.add(x, y, z);
      const [a, b, c] = parts(x, y, z);
      return this.set(this.x + a, this.y + b, this.z + c);
    }

    /** @param {any} x @param {any} [y] @param {any} [z] @returns {PVector} */
    sub(x, y, z) {
      if (typeof y === "object") return PVector.sub(x, y, z);
      const [a, b, c] = parts(x, y, z);
      return this.set(this.x - a, this.y - b, this.z - c);
    }

    /** @param {any} by @param {any} [other] @param {any} [target] @returns {PVector} */
    mult(by, other, target) {
      return typeof by === "object" ? PVector.mult(by, other, target) : this.set(this.x * by, this.y * by, this.z * by);
    }

    /** @param {any} by @param {any} [other] @param {any} [target] @returns {PVector} */
    div(by, other, target) {
      return typeof by === "object" ? PVector.div(by, other, target) : this.set(this.x / by, this.y / by, this.z / by);
    }

    /** @param {any} x @param {any} [y] @param {number} [z] @returns {number} */
    dot(x, y, z) {
      if (typeof y === "object") return x.dot(y);
      const [a, b, c] = parts(x, y, z);
      return fround(this.x * a + this.y * b + this.z * c);
    }

    /** @param {PVector} other @param {any} [second] @param {any} [target] @returns {PVector} */
    cross(other, second, target) {
      if (target !== undefined) return other.cross(second, target);
      const { x, y, z } = other;
      return orNew(second).set(this.y * z - this.z * y, this.z * x - this.x * z, this.x * y - this.y * x);
    }

    magSq() {
      return this.dot(this);
    }

    mag() {
      return fround(sqrt(this.magSq()));
    }

    /** @param {PVector} other @param {PVector} [second] */
    dist(other, second = this) {
      return PVector.sub(second, other).mag();
    }

    /** With a target, even a null one, it leaves this vector alone. @param {PVector | null} [target] */
    normalize(target = this) {
      const length = this.mag() || 1;
      return orNew(target).set(this.x / length, this.y / length, this.z / length);
    }

    /** @param {any} first @param {number} [length] */
    setMag(first, length) {
      return length === undefined ? this.normalize().mult(first) : this.normalize(first).mult(length);
    }

    /** @param {number} most */
    limit(most) {
      return this.magSq() > most * most ? this.setMag(most) : this;
    }

    heading() {
      return fround(Math.atan2(this.y, this.x));
    }

    heading2D() {
      return this.heading();
    }

    /** @param {number} radians */
    setHeading(radians) {
      const length = this.mag();
      return this.set(length * cos(radians), length * sin(radians), this.z);
    }

    /** @param {number} radians */
    rotate(radians) {
      const [c, s] = [cos(radians), sin(radians)];
      return this.set(this.x * c - this.y * s, this.x * s + this.y * c, this.z);
    }

    /** @param {any[]} given @returns {PVector} */
    lerp(...given) {
      if (given.length === 3) return given[0].copy().lerp(given[1], given[2]);
      const t = given.pop();
      const [x, y, z] = parts(given[0], given[1], given[2]);
      return this.set(this.x + t * (x - this.x), this.y + t * (y - this.y), this.z + t * (z - this.z));
    }

    /** @param {PVector} one @param {PVector} other */
    angleBetween(one, other) {
      return PVector.angleBetween(one, other);
    }

    /** @param {any} other */
    equals(other) {
      return this.x === other?.x && this.y === other.y && this.z === other.z;
    }

    toString() {
      return `[ ${this.array().map(show).join(", ")} ]`;
    }

    /** @type {(one: PVector, other: PVector, target?: unknown) => PVector} */
    static add = (one, other, target) => orNew(target).set(one.x + other.x, one.y + other.y, one.z + other.z);
    /** @type {(one: PVector, other: PVector, target?: unknown) => PVector} */
    static sub = (one, other, target) => orNew(target).set(one.x - other.x, one.y - other.y, one.z - other.z);
    /** @type {(one: PVector, by: number, target?: unknown) => PVector} */
    static mult = (one, by, target) => orNew(target).set(one).mult(by);
    /** @type {(one: PVector, by: number, target?: unknown) => PVector} */
    static div = (one, by, target) => orNew(target).set(one).div(by);
    /** @type {(one: PVector, other: PVector, target?: unknown) => PVector} */
    static cross = (one, other, target) => one.cross(other, target);
    /** @type {(one: PVector, other: PVector) => number} */
    static dot = (one, other) => one.dot(other);
    /** @type {(one: PVector, other: PVector) => number} */
    static dist = (one, other) => one.dist(other);
    /** @type {(one: PVector, other: PVector, t: number) => PVector} */
    static lerp = (one, other, t) => one.copy().lerp(other, t);
    /** @type {(one: PVector, other: PVector) => number} */
    static angleBetween = (one, other) => fround(Math.atan2(one.cross(other).mag(), one.dot(other) + 0));
    /** @type {(radians: number, target?: unknown) => PVector} */
    static fromAngle = (radians, target) => orNew(target).set(cos(radians), sin(radians));
    /** @type {(target?: unknown) => PVector} */
    static random2D = (target) => PVector.fromAngle(2 * PI * Math.random(), target);

    /** @param {unknown} [target] */
    static random3D(target) {
      const z = 2 * Math.random() - 1;
      return PVector.random2D(target).mult(sqrt(1 - z * z)).add(0, 0, z);
    }
  }

  sketch.Vector = sketch.members.PVector = PVector;
});
