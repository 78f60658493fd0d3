// A stand-in for the elements of a page: enough to hand a script its canvas, its inputs and its images.

/* global document, innerWidth, innerHeight */

(/** @param {Host} host */ (host) => {
  const { api } = host;
  const dom = (host.dom = {
    /** @type {Element[]} */
    all: [],
    /** The element that the picture is of. @type {Element | undefined} */
    surface: undefined,
    /** The picture's own `width` and `height`. @type {any} */
    size: undefined,
    /** Images that have yet to tell of their loading. @type {Element[]} */
    loading: [],
    /** @type {Target[]} */
    outer: [],
    /** Those that have been asked for a context, and how many transforms each has had. @type {Element[]} */
    canvases: [],
    /** @type {number[]} */
    work: [],
    /** The class of a canvas's `$buffer`, if the dialect has one. @type {any} */
    Buffer: undefined,
    markup: "",
    sliders: 0,
    showPaper() {},
    /** The size that CSS gives an element. @type {(element: Element, side: string) => number | undefined} */
    sizeOf: () => undefined,
    /** A mouse event is under way. Its place is in the picture's own pixels, so CSS must not seem to stretch them. */
    isPointing: false,
  });

  class Target {
    $isHost = true;
    /** @type {Record<string, any[]>} */
    $listeners = {};

    /** @param {string} type @param {unknown} handler */
    addEventListener(type, handler) {
      const handlers = (this.$listeners[type] ??= []);
      if (!handlers.includes(handler)) handlers.push(handler);
    }

    /** @param {string} type @param {unknown} handler */
    removeEventListener(type, handler) {
      this.$listeners[type] = (this.$listeners[type] ?? []).filter((other) => other !== handler);
    }

    /** @param {{type: string}} event */
    dispatchEvent(event) {
      fire([this], event.type, event);
    }
  }

  /** @type {(target: any, type: string) => any[]} */
  const handlers = (target, type) => [...(target.$listeners[type] ?? []), target[`on${type}`]].filter(Boolean);

  /** The first target is the event's own. @type {(targets: any[], type: string, fields?: object) => void} */
  const fire = (targets, type, fields) => {
    const event = { preventDefault() {}, stopPropagation() {}, timeStamp: host.now, ...fields, type, target: targets[0] };
    const wasPointing = dom.isPointing;
    dom.isPointing = "clientX" in event;
    for (const target of targets) {
      Object.assign(event, { currentTarget: target, srcElement: targets[0] });
      for (const handler of handlers(target, type)) host.invoke(handler.handleEvent?.bind(handler) ?? handler, target, event);
    }
    dom.isPointing = wasPointing;
  };

  /** @type {(text: unknown) => number | undefined} */
  const numberIn = (text) => (Number.isFinite(parseFloat(String(text))) ? parseFloat(String(text)) : undefined);

  class Style {
    $isHost = true;
    /** @type {string | undefined} */
    $background = undefined;

    get background() {
      return this.$background ?? "";
    }

    set background(colour) {
      this.$background = String(colour);
      dom.showPaper();
    }

    get backgroundColor() {
      return this.background;
    }

    set backgroundColor(colour) {
      this.background = colour;
    }

    setProperty() {}

    removeProperty() {}
  }

  class Element extends Target {
    /** @param {string} tag Empty for an element that a script looks up in a page that is not here. */
    constructor(tag) {
      super();
      this.tagName = tag.toUpperCase();
      /** @type {Element[]} */
      this.children = [];
      /** @type {Element | undefined} */
      this.$parent = undefined;
      /** @type {Dial | undefined} */
      this.$dial = undefined;
      /** What has been drawn on a canvas that is not the picture. @type {any} */
      this.$buffer = undefined;
      /** @type {Record<string, any>} */
      this.$own = {};
      this.$label = /** @type {string | undefined} */ (undefined);
      this.$after = this.id = this.className = this.type = this.textContent = this.min = this.max = "";
      this.checked = false;
      this.style = new Style();
      this.dataset = {};
      this.classList = { add() {}, remove() {}, toggle() {}, contains: () => false };
      this.offsetLeft = this.offsetTop = this.scrollLeft = this.scrollTop = 0;
      if (dom.all.length < 10000) dom.all.push(this);
    }

    get $isSlider() {
      const isUnknown = !this.tagName && !this.type && (this.$own.value === undefined || numberIn(this.$own.value) !== undefined);
      return this.type === "range" || (this.type === "number" && numberIn(this.$own.value) !== undefined) || isUnknown;
    }

    /** @returns {[number, number] | undefined} */
    $range() {
      const [min, max] = [this.min, this.max].map(numberIn);
      if (max === undefined && this.type !== "range") return undefined;
      return (min ?? 0) < (max ?? 100) ? [min ?? 0, max ?? 100] : undefined;
    }

    $turn() {
      if (this.$dial) return this.$dial;
      const tied = dom.all.find((label) => label.tagName === "LABEL" && label === this.$parent);
      const label = (tied?.textContent || this.$after).replace(/[:=\s]+$/, "").trim();
      const wanted = this.id || (label.length < 30 && label) || this.$label;
      dom.sliders++;
      const isTaken = dom.all.some((other) => other.$own.name === wanted);
      this.$own.name = wanted && !isTaken ? wanted : `slider${dom.sliders}`;
      return (this.$dial = host.dial({
        name: this.$own.name,
        range: () => this.$range(),
        start: () => {
          const [range, given] = [this.$range(), numberIn(this.$own.start)];
          return range ? Math.min(Math.max(given ?? (range[0] + range[1]) / 2, range[0]), range[1]) : given;
        },
        tell: () => ["input", "change"].forEach((type) => fire([this, ...dom.outer], type)),
      }));
    }

    /** @returns {string} */
    get value() {
      if (this.$isSlider) return String(this.$turn().read());
      const options = this.children.filter((child) => child.tagName === "OPTION");
      const chosen = options.find((option) => "selected" in option) ?? options[0];
      return String(this.$own.value ?? chosen?.$own.value ?? chosen?.textContent ?? "");
    }

    set value(value) {
      this.$own.value = value;
      if (host.now === 0) this.$own.start = value;
      if (numberIn(value) !== undefined) this.$dial?.write(parseFloat(value));
    }

    get valueAsNumber() {
      return Number(this.value);
    }

    /** @param {"width" | "height"} side @returns {number} */
    $side(side) {
      const axis = side === "width" ? 0 : 1;
      if (dom.size && (this === dom.surface || (!this.tagName && !dom.surface))) return this.$own[side] ?? dom.size[side];
      return this.$own[side] ?? (this.tagName === "IMG" ? api.$imageSize(this.src)?.[axis] ?? 100 : [300, 150][axis]);
    }

    /** @param {"width" | "height"} side @param {unknown} value */
    $resize(side, value) {
      if (this === dom.surface && dom.size) dom.size[side] = value;
      else this.$own[side] = Math.floor(numberIn(value) ?? this.$side(side));
      this.$buffer?.reset();
    }

    get src() {
      return this.$own.src ?? "";
    }

    set src(path) {
      this.$own.src = String(path);
      dom.loading.push(this);
    }

    get innerHTML() {
      return this.textContent;
    }

    set innerHTML(markup) {
      this.textContent = String(markup);
      if (this.textContent.includes("<") && dom.markup.length < 1e5) dom.markup += markup;
    }

    /** @param {string} kind */
    getContext(kind) {
      if (kind === "webgpu") host.refuse("WebGPU is not supported.");
      if (host.contextOf) return host.contextOf(this, String(kind).toLowerCase());
      if (/webgl/i.test(kind)) host.refuse("A program can draw with WebGL or in another way here, but not with both.");
      if (kind.toLowerCase() !== "2d") return null;
      const isOffScreen = this.$own.isOffScreen || (this.$own.isMade && !this.$parent && dom.all.some((it) => it.tagName === "CANVAS" && !it.$own.isMade));
      if (!isOffScreen && !dom.canvases.includes(this)) dom.canvases.push(this);
      if (!dom.surface && dom.canvases[host.canvasChoice] === this && api.$size) {
        api.$size(this.$side("width"), this.$side("height"));
        dom.surface = this;
        this.tagName = "CANVAS";
        this.$own.width = this.$own.height = undefined;
        dom.showPaper();
      }
      if (this === dom.surface) return api;
      // Its transforms are counted, since it may prove to be the one with the model.
      const place = dom.canvases.indexOf(this);
      dom.work[place] ??= 0;
      if (!dom.Buffer) return host.mute("A second canvas");
      if (!this.$own.isMade || this.$parent) host.mute("A second canvas");
      return (this.$buffer ??= new dom.Buffer(this, () => dom.work[place]++)).context;
    }

    getBoundingClientRect() {
      const isCanvas = this.tagName === "CANVAS" || !this.tagName;
      const plain = isCanvas ? [this.$side("width"), this.$side("height")] : [innerWidth, innerHeight];
      const styled = ["width", "height"].map((side) => (dom.isPointing ? undefined : dom.sizeOf(this, side)));
      // A canvas that is given one side keeps its proportions.
      const scale = isCanvas ? Number(styled[0]) / plain[0] || Number(styled[1]) / plain[1] || 1 : 1;
      const [width, height] = plain.map((side, axis) => styled[axis] ?? Math.round(side * scale));
      return { x: 0, y: 0, left: 0, top: 0, width, height, right: width, bottom: height };
    }

    /** @param {string} name @param {any} value */
    setAttribute(name, value) {
      if (name.startsWith("data-")) Object.assign(this.dataset, { [name.slice(5)]: value });
      else if (name === "checked") this.checked = true;
      else if (name === "style") this.$own.css = String(value);
      else if (!name.startsWith("on")) Reflect.set(this, name === "class" ? "className" : name, value);
    }

    /** @param {string} name */
    getAttribute(name) {
      return Reflect.get(name.startsWith("data-") ? this.dataset : this, name.replace(/^data-/, "")) ?? null;
    }

    /** @param {any} child */
    appendChild(child) {
      if (child instanceof Element && this.children.length < 1000) {
        child.$after ||= this.children.at(-1)?.tagName.match(/LABEL|SPAN|TEXT/) ? this.children[this.children.length - 1].textContent : "";
        child.$parent = this;
        if (child.$buffer) host.mute("A second canvas");
        this.children.push(child);
      }
      return child;
    }

    /** @param {unknown[]} children */
    append(...children) {
      children.forEach((child) => this.appendChild(child));
    }

    click() {
      if (this.type === "checkbox" || this.type === "radio") this.checked = !this.checked;
      for (const type of ["click", "input", "change"]) fire([this], type);
    }
  }

  /** @type {(names: string, descriptor: (name: any) => PropertyDescriptor & ThisType<Element>) => void} */
  const define = (names, descriptor) =>
    names.split(" ").forEach((name) => Object.defineProperty(Element.prototype, name, { configurable: true, ...descriptor(name) }));
  /** @type {(name: string) => "width" | "height"} */
  const sideOf = (name) => (/width/i.test(name) ? "width" : "height");
  define("width height naturalWidth naturalHeight", (name) => ({
    get() {
      return this.$side(sideOf(name));
    },
    set(value) {
      this.$resize(sideOf(name), value);
    },
  }));
  define("clientWidth clientHeight offsetWidth offsetHeight scrollWidth scrollHeight", (name) => ({
    get() {
      return this.getBoundingClientRect()[sideOf(name)];
    },
  }));
  define("parentNode parentElement", () => ({
    get() {
      return this.$parent ?? document.body;
    },
  }));
  define("firstChild firstElementChild lastChild lastElementChild", (name) => ({
    get() {
      const { textContent } = this;
      const text = { nodeType: 3, TEXT_NODE: 3, textContent, nodeValue: textContent, data: textContent, nextSibling: null };
      return this.children.at(name.startsWith("first") ? 0 : -1) ?? (this.tagName === "SCRIPT" ? text : null);
    },
  }));
  define("childNodes options", () => ({
    get() {
      return this.children;
    },
  }));
  define("removeChild", () => ({
    value(/** @type {unknown} */ child) {
      this.children = this.children.filter((other) => other !== child);
    },
  }));
  define("insertAdjacentHTML", () => ({ value: (/** @type {string} */ _, markup = "") => (dom.markup += markup.slice(0, 1e5 - dom.markup.length)) }));
  define("nextElementSibling previousElementSibling", (name) => ({
    get() {
      const siblings = this.$parent?.children ?? [];
      return siblings[siblings.indexOf(this) + (name.startsWith("next") ? 1 : -1)] ?? new Element("span");
    },
  }));
  define("selectedIndex", () => ({ value: 0, writable: true }));
  define("ownerDocument", () => ({ get: () => document }));
  define("innerText text", () => Object.getOwnPropertyDescriptor(Element.prototype, "innerHTML") ?? {});
  define("insertBefore prepend after before", () => ({ value: Element.prototype.appendChild }));
  define("focus blur remove replaceChild replaceChildren requestFullscreen removeAttribute setPointerCapture releasePointerCapture scrollIntoView", () => ({ value() {} }));
  define("play pause load", () => ({ value: () => host.mute("Sound") }));
  define("toDataURL", () => ({ value: () => "data:," }));
  define("decode", () => ({ value: () => Promise.resolve() }));
  define("complete", () => ({ value: true, writable: true }));

  Object.assign(host, { canvasWork: () => Array.from(dom.work, (count) => count ?? 0) });
  Object.assign(dom, { Target, Element, fire, handlers });
});
