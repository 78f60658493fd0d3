// The names of the `matrix` dialect: a stack in an array, named matrices, and shapes.

(/** @param {Host} host */ (host) => {
  const { api } = host;
  const { $hold, $set, $factor, $$translate, $$scale, $$rotateX, $$rotateY, $$rotateZ } = api;
  const { heldOf, write, blank } = host.memory;
  const SLOTS = 100;
  const PALETTE = ["#5b8fd9", "#e8a33d", "#58b08a", "#d9705b", "#9a7bd1", "#c9b458"];

  /** @type {(matrix: any) => Held} */
  const read = (matrix) => (matrix instanceof Matrix ? matrix.$held : heldOf(matrix));

  class Matrix {
    $isHost = true;
    /** @type {Held} */
    $held = $hold();

    identity() {
      // Inside the program's own `mclear`, that call is the step.
      (api.$isWithin("mclear") ? $set : api.$identity)(this.$held, undefined, undefined, true);
      return this;
    }

    /** @param {Matrix} other */
    copy(other) {
      $set(this.$held, read(other), undefined, true);
      return this;
    }

    /** @param {Matrix} other */
    multiply(other) {
      api.$multiply(this.$held, [this.$held, read(other)], undefined, true);
      return this;
    }

    /** @param {number} x @param {number} y @param {number} z */
    translate(x, y, z) {
      $$translate(this.$held, x, y, z);
      return this;
    }

    /** @param {number} x */
    scale(x, y = x, z = x) {
      $$scale(this.$held, x, y, z);
      return this;
    }

    /** @param {number} radians */
    rotateX(radians) {
      $$rotateX(this.$held, radians);
      return this;
    }

    /** @param {number} radians */
    rotateY(radians) {
      $$rotateY(this.$held, radians);
      return this;
    }

    /** @param {number} radians */
    rotateZ(radians) {
      $$rotateZ(this.$held, radians);
      return this;
    }

    /** @param {number} row @param {number} column */
    get(row, column) {
      return api.$entries(this.$held)[4 * column + row];
    }

    /** @param {number} row @param {number} column @param {number} value */
    set(row, column, value) {
      const entries = api.$entries(this.$held);
      entries[4 * column + row] = value;
      api.$setEntries(this.$held, entries);
    }
  }

  let shapes = 0;
  class Geometry {
    $isHost = true;
    $form = "cube";
    $slices = 24;
    $stacks = 16;
    $colour = api.$colour(PALETTE[shapes++ % PALETTE.length]);

    /** What has been done to its vertices, once and for all. */
    $own = $hold();

    /** @param {string} kind @param {number[]} numbers */
    $apply(kind, numbers) {
      $set(this.$own, [$factor(kind, numbers), this.$own]);
      return this;
    }

    /** @param {number} x */
    scale(x, y = x, z = x) {
      return this.$apply("scale", [x, y, z]);
    }

    /** @param {number} x @param {number} y @param {number} z */
    translate(x, y, z) {
      return this.$apply("translate", [x, y, z]);
    }

    cube() {
      return Object.assign(this, { $form: "cube" });
    }

    cylinder(slices = 24) {
      return Object.assign(this, { $form: "cylinder", $slices: slices, $stacks: 1 });
    }

    globe(slices = 24, stacks = 16) {
      return Object.assign(this, { $form: "globe", $slices: slices, $stacks: stacks });
    }

    /** A CSS colour, or red, green and blue from 0 to 1. @param {any[]} colour */
    color(...colour) {
      const css = colour.length < 3 ? colour[0] : `rgb(${colour.map((part) => 255 * part).join(" ")})`;
      return Object.assign(this, { $colour: api.$colour(css) });
    }

    /** @param {any} matrix */
    render(matrix, call = "render") {
      api[call](read(matrix), this.$own, this.$form, this.$slices, this.$stacks, this.$colour);
    }
  }

  /** @type {Matrix[]} */
  const stack = [];
  let top = 0;
  const m = () => (stack[top] ??= new Matrix());

  /** @type {(name: string, kind: string, numbers?: (given: number[]) => number[]) => (out: unknown, ...given: number[]) => unknown} */
  const setter = (name, kind, numbers = (given) => given) => (out, ...given) => write(api[`$${name}`], out, $factor(kind, numbers(given), true), given);
  const create = () => blank(new Float64Array(16));
  /** @type {(name: string, kind: string, numbers?: (given: number[]) => number[]) => (...given: number[]) => unknown} */
  const maker = (name, kind, numbers) => (...given) => setter(name, kind, numbers)(create(), ...given);
  /** @type {(call: Function) => (out: unknown, ...factors: unknown[]) => unknown} */
  const multiplier = (call) => (out, ...factors) => {
    for (let index = factors.length; index--; ) factors[index] = heldOf(factors[index]);
    return write(call, out, factors);
  };

  Object.assign(globalThis, {
    ...{ Matrix, Geometry, m },
    mclear: () => void $set((stack[(top = 0)] ??= new Matrix()).$held, undefined, undefined, true),
    mpush() {
      if (top >= SLOTS - 1) return false;
      const below = (stack[top] ??= new Matrix());
      $set((stack[++top] ??= new Matrix()).$held, below.$held, undefined, true);
      return true;
    },
    mpop: () => top > 0 && top-- > 0,
    addNewGeometry: () => new Geometry(),
    transformAndRender: (/** @type {Geometry} */ shape, /** @type {Matrix} */ matrix) => shape.render(matrix, "transformAndRender"),
    matrix: {
      $isHost: true,
      create,
      identity: (/** @type {unknown} */ out) => write(api.$identity, out),
      copy: (/** @type {unknown} */ out, /** @type {unknown} */ from) => write(api.$copy, out, heldOf(from)),
      translate: setter("translate", "translate"),
      rotate: setter("rotate", "degrees"),
      scale: setter("scale", "scale"),
      lookAt: setter("lookAt", "lookAt"),
      createOrthographic: maker("createOrthographic", "ortho"),
      createFrustum: maker("createFrustum", "frustum"),
      createPerspective: maker("createPerspective", "perspective", ([degrees, ...rest]) => [(degrees * Math.PI) / 180, ...rest]),
      multiply: multiplier(api.$multiply),
      multiplySeries: multiplier(api.$multiplySeries),
    },
  });
  // Every call of these three is hooked, whoever defines them.
  Object.defineProperty(globalThis, "$hbStack", {
    /** @type {(result: unknown, name: string, current: unknown) => unknown} */
    value(result, name, current) {
      api[name](current instanceof Matrix ? current.$held : undefined, result !== false);
      return result;
    },
  });
  const { abs, sin, cos, tan, atan2, sqrt, pow } = Math;
  host.offer({ abs, sin, cos, tan, atan2, sqrt, pow });

  /** A listing's undeclared matrices are the identity, each as a factor that has its name. */
  const supplyMatrices = () => {
    for (const [name, site] of api.$undeclaredMatrices()) {
      host.place[0] = site;
      const identity = create();
      Reflect.set(globalThis, name, write($set, identity, $factor("matrix", Array.from(identity))));
    }
  };
  supplyMatrices();
  Object.defineProperty(globalThis, "$hbCaution", { value: api.$cautionAt });

  const { start } = host;
  host.start = (...pose) => {
    [stack.length, top, shapes] = [0, 0, 0];
    start(...pose);
    supplyMatrices();
  };
  /** Global code can reach a function that is declared with `let` or `const`, and this cannot. @param {string} name */
  const own = (name) => (0, eval)(`typeof ${name} == "function" && ${name}`);
  /** @type {unknown} */
  let update;
  host.stages.push({
    redraws: true,
    load() {
      ["initialize", "setup"].forEach((name) => host.invoke(own(name)));
      update = own("update");
    },
    isAlive: () => !!update,
    tick: () => void host.invoke(update, undefined, host.now / 1000),
  });
});
