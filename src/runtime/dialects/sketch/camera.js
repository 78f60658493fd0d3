// Camera objects: p5.js's own, and the orbiting ones of two libraries.

(/** @param {Host} host */ (host) => {
  const { api, sketch } = host;
  /** The one that the picture is seen through. @type {Camera | undefined} */
  let current;

  /** @type {(parts: number[]) => any} */
  const vector = (parts) => new sketch.Vector().set(parts);

  class Camera {
    $isHost = true;
    $eye = [0, 0, 800];
    $center = [0, 0, 0];
    $up = [0, 1, 0];
    /** @type {() => void} */
    $lens = () => api.perspective();

    $look() {
      if (this === current) api.camera(...this.$eye, ...this.$center, ...this.$up);
    }

    /** Its own x, y and z. It looks along the negative z. */
    $axes() {
      const z = vector(this.$eye).sub(this.$center).normalize();
      const x = vector(this.$up).cross(z).normalize();
      return [x, z.cross(x), z];
    }

    /** @param {number} axis @param {number} angle */
    $turn(axis, angle) {
      const [sight, radians] = [vector(this.$center).sub(this.$eye), angle * sketch.unit];
      const aside = this.$axes()[axis].cross(sight).mult(Math.sin(radians));
      this.lookAt(...sight.mult(Math.cos(radians)).add(aside).add(this.$eye).array());
    }

    /** @param {number[]} given */
    camera(...given) {
      const numbers = [0, 0, 800, 0, 0, 0, 0, 1, 0].map((usual, index) => given[index] ?? usual);
      [this.$eye, this.$center, this.$up] = [0, 3, 6].map((at) => numbers.slice(at, at + 3));
      this.$look();
    }

    /** @param {number[]} place */
    lookAt(...place) {
      this.camera(...this.$eye, place[0], place[1], place[2], ...this.$up);
    }

    /** @param {number[]} place */
    setPosition(...place) {
      const eye = vector(place);
      this.camera(...eye.array(), ...eye.add(this.$center).sub(this.$eye).array(), ...this.$up);
    }

    /** @param {number[]} by */
    move(...by) {
      this.setPosition(...this.$axes().reduce((place, axis, index) => place.add(axis.mult(by[index])), vector(this.$eye)).array());
    }

    /** @param {number} angle */
    pan(angle) {
      this.$turn(1, angle);
    }

    /** @param {number} angle */
    tilt(angle) {
      this.$turn(0, angle);
    }
  }

  /** @type {(name: string, descriptor: PropertyDescriptor & ThisType<any>) => void} */
  const define = (name, descriptor) => void Object.defineProperty(Camera.prototype, name, descriptor);
  for (const field of ["eye", "center", "up"]) {
    ["X", "Y", "Z"].forEach((letter, axis) =>
      define(field + letter, {
        get() {
          return this[`$${field}`][axis];
        },
        set(value) {
          this[`$${field}`][axis] = value;
        },
      }),
    );
  }
  for (const name of ["perspective", "ortho", "frustum"]) {
    define(name, {
      value(/** @type {number[]} */ ...given) {
        this.$lens = () => api[name](...given);
        if (this === current) this.$lens();
      },
    });
  }
  for (const name of ["roll", "slerp", "set"]) define(name, { value: () => host.mute("This move of a camera") });

  /** @type {(...values: number[]) => object} */
  const orbiting = function (...given) {
    const numbers = given.filter((it) => typeof it === "number");
    const [x, y, z] = numbers.length > 3 ? numbers : [0, 0, 0];
    api.camera(x, y, z + (numbers.at(-1) ?? 500), x, y, z, 0, 1, 0);
    return new Proxy({}, { get: (_, name) => name === "$isHost" || (() => {}) });
  };

  Object.assign(sketch.members, {
    // As in p5.js 1, a new camera takes over.
    createCamera: () => (current = new Camera()),
    /** @param {Camera} camera */
    setCamera(camera) {
      if (camera === current) return;
      current = camera;
      camera.$lens();
      camera.$look();
    },
    PeasyCam: orbiting,
    createEasyCam: orbiting,
  });
});
