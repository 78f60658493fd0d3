// p5.js's `drawingContext`. In a flat sketch it shares the sketch's matrix and stack.

/* global DOMMatrix */

(/** @param {Host} host */ (host) => {
  const { api, sketch } = host;

  const context = {
    $isHost: true,
    save: () => void api.$save(),
    restore: () => void api.$restore(),
    translate: (x = NaN, y = NaN) => void api.translate(x, y),
    scale: (x = NaN, y = NaN) => void api.scale(x, y),
    rotate: (radians = NaN) => void api.$rotateRadians(radians),
    transform: (/** @type {number[]} */ ...six) => void api.applyMatrix(...six),
    resetTransform: () => void api.resetMatrix(),
    /** @param {any[]} given */
    setTransform(...given) {
      const { a, b, c, d, e, f, isIdentity } = given.length > 1 ? new DOMMatrix(given) : DOMMatrix.fromMatrix(given[0]);
      api.resetMatrix();
      if (!isIdentity) api.applyMatrix(a, b, c, d, e, f);
    },
    getTransform() {
      const [a, c, , e, b, d, , f] = api.$matrix();
      return new DOMMatrix([a, b, c, d, e, f]);
    },
  };
  const shared = new Proxy(context, {
    get(own, name) {
      if (name in own || typeof name !== "string" || name.startsWith("$")) return Reflect.get(own, name);
      return name === "canvas" ? host.dom?.surface : host.mute(`\`drawingContext.${name}\``);
    },
    set(own, name, value) {
      if (String(name).startsWith("$")) return Reflect.set(own, name, value);
      api.$warnLooks("A style that is set on `drawingContext`");
      return true;
    },
  });
  sketch.drawingContext = () => (api.$isFlat(0) ? shared : host.mute("Direct use of the canvas's context"));
});
