// The names of the `matrix` dialect: a stack in an array, named matrices, and shapes.

(/** @param {Host} host */ (host) => {
  const { api } = host;
  const { IDENTITY, place, entriesOf, factor, plain, isWornOut, product, historyOf, write, blank } = host.memory;
  const SLOTS = 100;
  const PALETTE = ["#5b8fd9", "#e8a33d", "#58b08a", "#d9705b", "#9a7bd1", "#c9b458"];

  /** @type {(matrix: any) => Lineage} */
  const read = (matrix) => (matrix instanceof Matrix ? matrix.$read() : historyOf(matrix));

  // Its numbers are worked out only when the program asks for one.
  class Matrix {
    $isHost = true;
    $history = IDENTITY;

    /** @returns {Lineage} */
    $read() {
      const history = this.$history;
      return history.frame === host.frame || !isWornOut(history) ? history : (this.$history = plain(entriesOf(history)));
    }

    /**
     * @param {Function} call takes the node so far and `count` of the numbers
     * @param {string} kind @param {number[]} numbers @param {number} count
     */
    $times(call, kind, numbers, count) {
      const { frame } = host;
      const left = this.$history.frame === frame ? this.$history : this.$read();
      const site = host.place[0];
      if (host.hasOffsets) numbers = api.$offset(numbers);
      const from = left.frame === frame ? left.node : place(left);
      const node = count === 1 ? call(from, numbers[0]) : call(from, numbers[0], numbers[1], numbers[2]);
      this.$history = { left, kind, numbers, site, depth: left.depth + 1, frame, node };
      return this;
    }

    identity() {
      // Inside the program's own `mclear`, that call is the step.
      if (!isInsideStackCall()) api.$identity(IDENTITY.node, undefined, 0, true);
      this.$history = IDENTITY;
      return this;
    }

    /** @param {Matrix} other */
    copy(other) {
      this.$history = read(other);
      return this;
    }

    /** @param {Matrix} other */
    multiply(other) {
      this.$history = product(this.$read(), read(other));
      api.$multiply(place(this.$history), undefined, 1, true);
      // With its numbers known, a later frame need not go through both of its factors again.
      entriesOf(this.$history);
      return this;
    }

    /** @param {number} x @param {number} y @param {number} z */
    translate(x, y, z) {
      return this.$times(api.$$translate, "translate", [x, y, z], 3);
    }

    /** @param {number} x */
    scale(x, y = x, z = x) {
      return this.$times(api.$$scale, "scale", [x, y, z], 3);
    }

    /** @param {number} radians */
    rotateX(radians) {
      return this.$times(api.$$rotateX, "radians", [radians, 1, 0, 0], 1);
    }

    /** @param {number} radians */
    rotateY(radians) {
      return this.$times(api.$$rotateY, "radians", [radians, 0, 1, 0], 1);
    }

    /** @param {number} radians */
    rotateZ(radians) {
      return this.$times(api.$$rotateZ, "radians", [radians, 0, 0, 1], 1);
    }

    /** @param {number} row @param {number} column */
    get(row, column) {
      return entriesOf(this.$history)[4 * column + row];
    }

    /** @param {number} row @param {number} column @param {number} value */
    set(row, column, value) {
      const entries = entriesOf(this.$history).slice();
      entries[4 * column + row] = value;
      this.$history = { kind: "matrix", numbers: entries, entries, site: host.place[0], depth: 1, frame: -1, node: 0 };
    }
  }
  const isInsideStackCall = () => api.$isWithin("mclear");

  let shapes = 0;
  class Geometry {
    $isHost = true;
    $form = "cube";
    $slices = 24;
    $stacks = 16;
    $colour = api.$colour(PALETTE[shapes++ % PALETTE.length]);

    /** What has been done to its vertices, once and for all. */
    $own = IDENTITY;

    /** @param {number} x */
    scale(x, y = x, z = x) {
      return Object.assign(this, { $own: product(factor("scale", [x, y, z], false), this.$own) });
    }

    /** @param {number} x @param {number} y @param {number} z */
    translate(x, y, z) {
      return Object.assign(this, { $own: product(factor("translate", [x, y, z], false), this.$own) });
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
      const history = this.$own === IDENTITY ? read(matrix) : product(read(matrix), this.$own);
      api[call](place(history), this.$form, this.$slices, this.$stacks, this.$colour);
    }
  }

  /** @type {Matrix[]} */
  const stack = [];
  let top = 0;
  const m = () => (stack[top] ??= new Matrix());

  /** @type {(name: string, kind: string, numbers?: (given: number[]) => number[]) => (out: unknown, ...given: number[]) => unknown} */
  const setter = (name, kind, numbers = (given) => given) => (out, ...given) => write(name, out, factor(kind, numbers(given)), given);
  const create = () => blank(new Float64Array(16));
  /** @type {(name: string, kind: string, numbers?: (given: number[]) => number[]) => (...given: number[]) => unknown} */
  const maker = (name, kind, numbers) => (...given) => setter(name, kind, numbers)(create(), ...given);
  /** @type {(name: string) => (out: unknown, ...factors: unknown[]) => unknown} */
  const multiplier = (name) => (out, ...factors) => {
    const count = factors.length;
    let history = count ? historyOf(factors[0]) : IDENTITY;
    for (let index = 1; index < count; index++) history = product(history, historyOf(factors[index]));
    return write(name, out, history, undefined, count && count - 1);
  };

  Object.assign(globalThis, {
    ...{ Matrix, Geometry, m },
    mclear: () => void ((stack[(top = 0)] ??= new Matrix()).$history = IDENTITY),
    mpush() {
      if (top >= SLOTS - 1) return false;
      const history = (stack[top] ??= new Matrix()).$read();
      (stack[++top] ??= new Matrix()).$history = history;
      return true;
    },
    mpop: () => top > 0 && top-- > 0,
    addNewGeometry: () => new Geometry(),
    transformAndRender: (/** @type {Geometry} */ shape, /** @type {Matrix} */ matrix) => shape.render(matrix, "transformAndRender"),
    matrix: {
      $isHost: true,
      create,
      identity: (/** @type {unknown} */ out) => write("identity", out, IDENTITY),
      copy: (/** @type {unknown} */ out, /** @type {unknown} */ from) => write("copy", out, historyOf(from)),
      translate: setter("translate", "translate"),
      rotate: setter("rotate", "degrees"),
      scale: setter("scale", "scale"),
      lookAt: setter("lookAt", "lookAt"),
      createOrthographic: maker("createOrthographic", "ortho"),
      createFrustum: maker("createFrustum", "frustum"),
      createPerspective: maker("createPerspective", "perspective", ([degrees, ...rest]) => [(degrees * Math.PI) / 180, ...rest]),
      multiply: multiplier("multiply"),
      multiplySeries: multiplier("multiplySeries"),
    },
  });
  // Every call of these three is hooked, whoever defines them.
  Object.defineProperty(globalThis, "$hbStack", {
    /** @type {(result: unknown, name: string, current: unknown) => unknown} */
    value(result, name, current) {
      let node;
      if (current instanceof Matrix) node = current.$history.frame === host.frame ? current.$history.node : place(current.$read());
      api[name](node, result !== false);
      return result;
    },
  });
  const { abs, sin, cos, tan, atan2, sqrt, pow } = Math;
  host.offer({ abs, sin, cos, tan, atan2, sqrt, pow });

  const { start } = host;
  host.start = (...pose) => {
    [stack.length, top, shapes] = [0, 0, 0];
    start(...pose);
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
