// p5.js's own way to make sliders, buttons and other elements.

/* global document */

(/** @param {Host} host */ (host) => {
  const { members } = host.sketch;

  class Widget {
    $isHost = true;

    /** @param {any} element */
    constructor(element) {
      this.elt = element;
    }

    set $label(/** @type {string} */ name) {
      this.elt.$label ??= name;
    }

    get width() {
      return this.elt.width;
    }

    get height() {
      return this.elt.height;
    }

    /** @param {unknown[]} given */
    value(...given) {
      if (!given.length) return this.elt.$isSlider ? Number(this.elt.value) : this.elt.value;
      this.elt.value = given[0];
      return this;
    }

    /** @param {unknown[]} given */
    checked(...given) {
      return given.length ? Object.assign(this.elt, { checked: given[0] }) && this : this.elt.checked;
    }

    /** @param {unknown[]} given */
    html(...given) {
      return given.length ? Object.assign(this.elt, { textContent: given[0] }) && this : this.elt.textContent;
    }

    /** @param {string} label */
    option(label, value = label) {
      this.elt.$own.value ??= value;
      return this;
    }

    /** @param {unknown[]} given */
    selected(...given) {
      return this.value(...given);
    }

    color() {
      return members.color(this.elt.value);
    }
  }
  const EVENTS = { input: "input", changed: "change", mousePressed: "click", mouseClicked: "click", mouseReleased: "click" };
  const LAYOUT = "position size style parent child class addClass removeClass id attribute hide show remove center mouseOver mouseOut mouseMoved mouseWheel touchStarted touchEnded touchMoved doubleClicked drop removeAttribute toggleClass disable enable";
  for (const name of [...Object.keys(EVENTS), ...LAYOUT.split(" ")]) {
    /** @type {any} */ (Widget.prototype)[name] = function (/** @type {any} */ handler) {
      const type = /** @type {Record<string, string>} */ (EVENTS)[name];
      if (type && handler) this.elt.addEventListener(type, handler.bind(this));
      return this;
    };
  }

  /** @type {(tag: string, fields?: object) => Widget} */
  const make = (tag, fields) => new Widget(document.body.appendChild(Object.assign(document.createElement(tag), fields)));
  const found = (/** @type {unknown} */ element) => element && new Widget(element);
  Object.assign(members, {
    createSlider: (min = 0, max = 100, value = (min + max) / 2) => make("input", { type: "range", min, max, value }),
    createButton: (textContent = "") => make("button", { textContent }),
    createCheckbox: (textContent = "", checked = false) => make("input", { type: "checkbox", textContent, checked }),
    createInput: (value = "") => make("input", { type: "text", value }),
    createColorPicker: (colour = "black") => make("input", { type: "color", value: String(colour) }),
    createElement: (tag = "div", textContent = "") => make(tag, { textContent }),
    select: (/** @type {string} */ selector) => found(document.querySelector(selector)),
    selectAll: (/** @type {string} */ selector) => [...document.querySelectorAll(selector)].map(found),
    removeElements() {},
  });
  for (const kind of "P Div Span A Img Select Radio FileInput".split(" ")) {
    members[`create${kind}`] = (textContent = "") => make(kind === "Span" ? "div" : kind, { textContent });
  }
  host.sketch.canvas = () => (host.sketch.widget ??= (host.dom.surface = make("canvas").elt) && new Widget(host.dom.surface));
});
