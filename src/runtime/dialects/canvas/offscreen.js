// The context of a canvas that is not the picture. Its drawing shows once `drawImage` puts it there.

/* global CanvasRenderingContext2D, DOMMatrix */

(/** @param {Host} host */ (host) => {
  const { api, dom } = host;
  const QUESTIONS = /^(\$|create|get|put|is|measure|constructor$)/;
  const MASKS = /^(destination-|source-(in|out|atop)|copy|xor)/;
  /** @type {Record<string, (matrix: DOMMatrix, ...values: any[]) => DOMMatrix>} */
  const MOVES = {
    translate: (matrix, x, y) => matrix.translate(x, y),
    scale: (matrix, x, y) => matrix.scale(x, y),
    rotate: (matrix, radians) => matrix.rotate((radians * 180) / Math.PI),
    transform: (matrix, ...six) => matrix.multiply(new DOMMatrix(six)),
    setTransform: (_, ...six) => (six.length > 1 ? new DOMMatrix(six) : DOMMatrix.fromMatrix(six[0])),
    resetTransform: () => new DOMMatrix(),
  };
  /** What the script can read back. @type {() => Record<string, any>} */
  const firstState = () => ({
    ...{ $matrix: new DOMMatrix(), fillStyle: "#000000", strokeStyle: "#000000", lineWidth: 1 },
    ...{ globalAlpha: 1, globalCompositeOperation: "source-over", font: "10px sans-serif" },
  });
  /** The `globalAlpha` with which each buffer under way is being put down. */
  const fades = [1];
  const { drawImage, createPattern } = api;

  class Buffer {
    $isHost = true;
    tape = new host.Tape();
    states = [firstState()];

    /** @param {any} canvas @param {() => void} onMove */
    constructor(canvas, onMove) {
      this.canvas = canvas;
      this.onMove = onMove;
      const methods = Object.create(null);
      this.context = new Proxy(Object.create(CanvasRenderingContext2D.prototype), {
        get: (own, name, self) => {
          if (typeof name !== "string" || name in own) return Reflect.get(own, name, self);
          if (name === "canvas") return canvas;
          if (name in this.state || typeof api[name] !== "function") return this.state[name] ?? api[name];
          return (methods[name] ??= (/** @type {unknown[]} */ ...values) => this.call(name, values));
        },
        set: (own, name, value) => (typeof name === "string" && name in api ? this.set(name, value) : Reflect.set(own, name, value)),
      });
    }

    get state() {
      return this.states[this.states.length - 1];
    }

    reset() {
      [this.tape, this.states] = [new host.Tape(), [firstState()]];
    }

    /** @param {string} name @param {any} value */
    set(name, value) {
      this.state[name] = value;
      if (name === "globalCompositeOperation" && MASKS.test(value)) return !!host.mute("A mask on an off-screen canvas");
      this.tape.add(name, "style", () => (api[name] = name === "globalAlpha" ? value * fades[0] : value), []);
      return true;
    }

    /** @param {string} name @param {any[]} values */
    call(name, values) {
      const { state, tape } = this;
      if (QUESTIONS.test(name)) return this.answer(name, values);
      if (name === "reset") return this.reset();
      if (name === "save") this.states.push({ ...state });
      if (name === "restore" && this.states.length > 1) this.states.pop();
      if (name === "clip") state.$isClipped = true;
      if (name === "rotate" || name === "translate") this.onMove();
      if (name in MOVES) state.$matrix = MOVES[name](state.$matrix, ...values);
      if (/^(fill|stroke|drawImage)/.test(name) && MASKS.test(state.globalCompositeOperation)) return;
      if (name === "drawImage" && values[0]?.$buffer) return values[0].$buffer.put(values.slice(1), tape);
      const hides = name === "clearRect" || (name === "fillRect" && state.globalAlpha >= 1 && api.$isOpaque(state.fillStyle));
      if (hides && this.isCoveredBy(values)) tape.wipe();
      else if (name === "clearRect") host.mute("Erasing a part of an off-screen canvas");
      if (name === "clearRect") return;
      const others = { save: "push", restore: "pop", setTransform: "reset", resetTransform: "reset", setLineDash: "style" };
      // The program may go on to change a matrix that it has set.
      const kept = name === "setTransform" && values.length === 1 ? [state.$matrix] : values;
      tape.add(name, Reflect.get(others, name) ?? (name in MOVES ? "move" : "ink"), api[name], kept);
    }

    /** @param {string} name @param {unknown[]} values */
    answer(name, values) {
      if (name === "getTransform") return this.state.$matrix.translate();
      if (name.startsWith("is")) return !host.mute("Testing a point on an off-screen canvas");
      const { font } = api;
      api.font = this.state.font;
      const answer = api[name](...values);
      api.font = font;
      return answer;
    }

    /** @param {number[]} rectangle */
    isCoveredBy([left, top, width, height]) {
      const [local, right, bottom] = [this.state.$matrix.inverse(), this.canvas.width - 1, this.canvas.height - 1];
      const corners = [[1, 1], [right, 1], [1, bottom], [right, bottom]].map(([x, y]) => local.transformPoint({ x, y }));
      const isInside = (/** @type {DOMPoint} */ { x, y }) => (x - left) * (x - left - width) <= 0 && (y - top) * (y - top - height) <= 0;
      return !this.state.$isClipped && corners.every(isInside);
    }

    /** @param {unknown[]} place @param {Tape} [onto] */
    put(place, onto) {
      const size = [this.canvas.width, this.canvas.height];
      const enter = () => api.$enterBuffer(size, ...place) && (api.$setPathAside(), fades.unshift(api.globalAlpha));
      const leave = () => {
        fades.shift();
        api.$takePathBack();
        api.$leaveBuffer();
      };
      this.tape.put(enter, leave, onto);
    }
  }

  dom.Buffer = Buffer;
  api.createPattern = (/** @type {any} */ image, /** @type {unknown} */ repeat) => {
    if (!image?.$buffer) return createPattern(image, repeat);
    host.mute("A pattern from an off-screen canvas");
    return "lightgrey";
  };
  api.drawImage = (/** @type {any} */ image, /** @type {unknown[]} */ ...place) => (image?.$buffer ? image.$buffer.put(place) : drawImage(image, ...place));
});
