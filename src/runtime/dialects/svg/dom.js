// Passes on to the drawing what a script does to its elements.

/* global document */

(/** @param {Host} host */ (host) => {
  const { api, dom, place } = host;
  const { Element } = dom;
  const svg = (host.svg = { hasChanged: true });
  const { setAttribute, getAttribute } = Element.prototype;
  const DOCUMENT = 0;

  /** The elements that a script has made have an `$index` only while they are in the document. @typedef {any} Node */

  /** @type {(element: Node, call: string, ...values: unknown[]) => void} */
  const tell = (element, call, ...values) => {
    if (element.$index === undefined) return;
    api[call](element.$index, ...values);
    svg.hasChanged = true;
  };

  /** Each value is kept with the site that gave it. @type {(element: Node, call: string, name: string, value: unknown) => void} */
  const write = (element, call, name, value) => {
    const text = value === null ? null : String(value);
    element.$written.set(`${call} ${name}`, [call, name, text, place[0]]);
    tell(element, call, name, text, place[0]);
  };
  /** @type {(element: Node, call: string, name: string) => string | null | undefined} */
  const read = (element, call, name) => element.$written?.get(`${call} ${name}`)?.[2];

  /** @type {(element: Node) => object} */
  const styleOf = (element) => {
    const dashed = (/** @type {string} */ name) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    const methods = {
      $isHost: true,
      setProperty: (/** @type {string} */ name, /** @type {unknown} */ value) => write(element, "$setStyle", name, value),
      removeProperty: (/** @type {string} */ name) => write(element, "$setStyle", name, null),
      getPropertyValue: (/** @type {string} */ name) => read(element, "$setStyle", name) ?? "",
    };
    return new Proxy(methods, {
      get: (_, key) => Reflect.get(methods, key) ?? (typeof key === "string" ? methods.getPropertyValue(dashed(key)) : undefined),
      set(_, key, value) {
        if (key === "cssText") element.setAttribute("style", value);
        else write(element, "$setStyle", dashed(String(key)), value === "" ? null : value);
        return true;
      },
    });
  };

  /** @type {(element: Node) => object} */
  const classesOf = (element) => {
    const all = () => String(element.className).split(/\s+/).filter(Boolean);
    const set = (/** @type {string[]} */ names) => element.setAttribute("class", [...new Set(names)].join(" "));
    const classes = {
      contains: (/** @type {string} */ name) => all().includes(name),
      add: (/** @type {string[]} */ ...names) => set([...all(), ...names]),
      remove: (/** @type {string[]} */ ...names) => set(all().filter((name) => !names.includes(name))),
      toggle: (/** @type {string} */ name, wanted = !all().includes(name)) => (classes[wanted ? "add" : "remove"](name), wanted),
    };
    return classes;
  };

  /** Makes a stand-in element one that the drawing hears of. @type {(element: Node, tag: string) => Node} */
  const follow = (element, tag) => {
    let [text, id] = [element.textContent, element.id];
    delete element.transform;
    Object.assign(element, { $tag: tag, $site: place[0], $written: new Map(), classList: classesOf(element) });
    const style = styleOf(element);
    const restyle = (/** @type {unknown} */ value) => element.setAttribute("style", value);
    const rename = (/** @type {unknown} */ value) => write(element, "$setAttribute", "id", (id = String(value)));
    return Object.defineProperties(element, {
      style: { get: () => style, set: restyle },
      id: { get: () => id, set: rename },
      textContent: {
        get: () => text,
        set(value) {
          element.replaceChildren();
          write(element, "$setText", "", (text = String(value)));
        },
      },
    });
  };

  /** @type {(element: Node) => void} */
  const enter = (element) => {
    if (element.$index !== undefined || !element.$written) return;
    element.$index = api.$newElement(element.$tag, element.$site);
    for (const [call, ...values] of element.$written.values()) tell(element, call, ...values);
    for (const child of element.children) {
      enter(child);
      tell(child, "$place", element.$index);
    }
  };
  /** @type {(element: Node) => void} */
  const leave = (element) => {
    if (!element.$own.isMade) return tell(element, "$place");
    element.children.forEach(leave);
    tell(element, "$freeElement");
    element.$index = undefined;
  };

  /** @type {(element: Node) => Node[]} */
  const inside = (element) => element.children.flatMap((/** @type {Node} */ child) => [child, ...inside(child)]);
  /** @type {(element: Node, other: Node) => boolean} */
  const holds = (element, other) => Boolean(other) && (other === element || holds(element, other.$parent));
  const { querySelectorAll, createElement } = /** @type {any} */ (document);

  /** @type {Record<string, (this: Node, ...values: any[]) => unknown>} */
  const methods = {
    setAttribute(name, value) {
      if (name !== "style" && name !== "transform") setAttribute.call(this, name, value);
      if (this.$written) write(this, "$setAttribute", String(name), String(value));
    },
    getAttribute(name) {
      const written = read(this, "$setAttribute", name);
      return written !== undefined || name === "transform" || name === "style" ? (written ?? null) : getAttribute.call(this, name);
    },
    removeAttribute(name) {
      if (this.$written) write(this, "$setAttribute", String(name), null);
    },
    hasAttribute(name) {
      return typeof read(this, "$setAttribute", name) === "string";
    },
    insertBefore(child, next) {
      if (!(child instanceof Element)) return child;
      if (holds(child, this)) throw new RangeError("An element cannot be put inside itself");
      if (child.tagName === "TEXT" && !child.$written && this.$written) this.textContent += child.textContent;
      child.remove();
      const at = this.children.indexOf(next);
      child.$after ||= this.children.at(-1)?.tagName.match(/LABEL|SPAN/) ? this.children.at(-1).textContent : "";
      this.children.splice(at < 0 ? this.children.length : at, 0, child);
      child.$parent = this;
      if (this.$index !== undefined) {
        enter(child);
        tell(child, "$place", this.$index, next?.$index);
      }
      return child;
    },
    appendChild(child) {
      return this.insertBefore(child, null);
    },
    prepend(child) {
      this.insertBefore(child, this.children[0]);
    },
    remove() {
      if (!this.$parent) return;
      const siblings = this.$parent.children;
      siblings.splice(siblings.indexOf(this), 1);
      this.$parent = undefined;
      leave(this);
    },
    removeChild(child) {
      child.remove();
      return child;
    },
    replaceChild(child, old) {
      this.insertBefore(child, old);
      return this.removeChild(old);
    },
    replaceChildren(...children) {
      for (const child of [...this.children]) child.remove();
      this.append(...children);
    },
    cloneNode(isDeep) {
      const copy = make(this.$tag);
      for (const [call, name, value] of this.$written.values()) {
        if (call === "$setAttribute" && value !== null) copy.setAttribute(name, value);
      }
      copy.$written = new Map(this.$written);
      if (isDeep) for (const child of this.children) copy.appendChild(child.cloneNode(true));
      return copy;
    },
    querySelectorAll(selector) {
      const found = new Set(querySelectorAll(selector));
      return inside(this).filter((element) => found.has(element));
    },
    querySelector(selector) {
      return this.querySelectorAll(selector)[0] ?? null;
    },
  };
  methods.getElementsByTagName = methods.querySelectorAll;
  for (const name of ["setAttribute", "getAttribute", "removeAttribute"]) {
    methods[`${name}NS`] = function (_, key, value) {
      return this[name](key, value);
    };
  }
  for (const name of ["getCTM", "getScreenCTM", "getBBox", "getTotalLength", "getPointAtLength", "createSVGTransform", "createSVGMatrix", "createSVGPoint", "animate", "beginElement"]) {
    methods[name] = () => host.refuse(`An element's \`${name}\` is not supported.`);
  }
  for (const [name, value] of Object.entries(methods)) Object.defineProperty(Element.prototype, name, { value, writable: true, configurable: true });
  Object.defineProperties(Element.prototype, {
    transform: { get: () => host.refuse("An element's `transform.baseVal` is not supported. Set the attribute instead.") },
    ownerDocument: { value: document },
    innerHTML: {
      get() {
        return this.textContent;
      },
      set(markup) {
        if (/<(svg|g|use|rect|circle|ellipse|line|polyline|polygon|path)\b/.test(markup)) host.refuse("SVG that is written with `innerHTML` is not supported. Use `createElementNS`.");
        this.textContent = markup;
        if (dom.markup.length < 1e5 && String(markup).includes("<")) dom.markup += markup;
      },
    },
  });

  /** @type {(tag: string) => Node} */
  const make = (tag) => follow(createElement(tag), tag);
  const listed = JSON.parse(host.page ?? "[]");
  for (const [at, { tag, attributes }] of listed.entries()) {
    const element = Object.assign(follow(dom.all[at], tag), { $index: at + 1 });
    for (const [name, value] of Object.entries(attributes)) element.$written.set(`$setAttribute ${name}`, ["$setAttribute", name, value, 0]);
  }
  /** @type {Node} */ (document.body).$index ??= DOCUMENT;
  Object.assign(document, { createElement: make, createElementNS: (/** @type {unknown} */ _, /** @type {string} */ tag) => make(tag) });
  Object.assign(globalThis, { SVGElement: Element });

  // In a file, the outermost element is the document, and it is the one that loads.
  const root = listed[0]?.tag === "svg" ? dom.all[0] : undefined;
  if (root) Object.assign(document, { documentElement: root, rootElement: root });
  dom.surface = dom.all[api.$root() - 1];
  const [width, height] = api.$rootSize();
  dom.size = { width, height };
  host.stages.push({
    load() {
      Object.assign(globalThis, { evt: { target: dom.surface } });
      if (dom.surface) dom.fire([dom.surface], "load");
    },
  });
});
