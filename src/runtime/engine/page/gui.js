// A stand-in for the panels of lil-gui and dat.GUI. A control of a number is a joint, and a switch or a function is a button.

(/** @param {Host} host */ (host) => {
  /** @type {Controller[]} */
  const all = [];
  const names = new Set();

  class Controller {
    $isHost = true;
    /** @type {Function[]} */
    $handlers = [];
    domElement = new host.dom.Element("div");

    /** @param {any} object @param {string} property @param {any} [min] @param {any} [max] */
    constructor(object, property, min, max) {
      this.object = object;
      this.property = property;
      this.$label = String(property);
      this.$min = min;
      this.$max = max;
      all.push(this);
      // A list of choices has no slider.
      if (typeof object[property] !== "number" || (min && typeof min === "object")) return;
      let name = String(property);
      for (let count = 2; names.has(name); count++) name = `${property}_${count}`;
      names.add(name);
      const start = object[property];
      /** @type {Knob} */
      const knob = { name, start: () => start, range: () => (this.$min < this.$max ? [this.$min, this.$max] : undefined), tell: () => this.$tell() };
      host.control(knob, () => object[property], (value) => (object[property] = value));
    }

    $tell() {
      for (const handler of this.$handlers) host.invoke(handler, this, this.getValue());
    }

    getValue() {
      return this.object[this.property];
    }

    /** @param {unknown} value */
    setValue(value) {
      if (value === this.getValue()) return this;
      this.object[this.property] = value;
      this.$tell();
      return this;
    }

    /** @param {Function} handler */
    onChange(handler) {
      this.$handlers.push(handler);
      return this;
    }

    /** @param {Function} handler */
    onFinishChange(handler) {
      return this.onChange(handler);
    }

    /** @param {string} label */
    name(label) {
      return Object.assign(this, { $label: String(label) });
    }

    /** @param {number} $min */
    min($min) {
      return Object.assign(this, { $min });
    }

    /** @param {number} $max */
    max($max) {
      return Object.assign(this, { $max });
    }
  }

  class GUI {
    $isHost = true;
    domElement = new host.dom.Element("div");
    /** @type {Controller[]} */
    controllers = [];
    __controllers = this.controllers;
    /** @type {GUI[]} */
    folders = [];
    __folders = {};

    /** @param {[any, string, any?, any?]} given */
    add(...given) {
      return this.controllers[this.controllers.push(new Controller(...given)) - 1];
    }

    /** @param {any} object @param {string} property */
    addColor(object, property) {
      return this.add(object, property, {});
    }

    addFolder() {
      return this.folders[this.folders.push(new GUI()) - 1];
    }

    /** @returns {Controller[]} */
    controllersRecursive() {
      return [...this.controllers, ...this.folders.flatMap((folder) => folder.controllersRecursive())];
    }

    /** @param {(change: object) => void} handler */
    onChange(handler) {
      for (const controller of this.controllersRecursive()) {
        const { object, property } = controller;
        controller.onChange((/** @type {unknown} */ value) => handler({ object, property, value, controller }));
      }
      return this;
    }
  }

  const onlyLooks = "step listen decimals options updateDisplay open close show hide enable disable destroy remove removeFolder title remember reset";
  for (const { prototype } of [Controller, GUI]) {
    for (const name of onlyLooks.split(" ")) {
      Reflect.set(prototype, name, /** @this {unknown} */ function () {
        return this;
      });
    }
  }

  /** @type {(it: Controller) => [string, () => void][]} */
  const button = (it) => {
    if (typeof it.getValue() === "boolean") return [[it.$label, () => it.setValue(!it.getValue())]];
    return typeof it.getValue() === "function" ? [[it.$label, () => host.invoke(it.getValue(), it.object)]] : [];
  };
  host.dom.markup += "dg main lil-gui";
  host.stages.push({ actions: () => all.flatMap(button) });
  host.standIns.GUI = Object.assign(GUI, { GUI });
  host.offer({ dat: { GUI }, lil: { GUI } });
});
