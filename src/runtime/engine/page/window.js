// The stand-in `document` and `window`. With no page, an element is made when a script first looks for it.

/* global console */

(/** @param {Host} host */ (host) => {
  const { dom } = host;
  const { Target, Element, fire, handlers } = dom;
  /** @type {any} */
  const window = globalThis;
  const document = new Target();
  dom.outer.push(document, window);

  /** @type {any[]} */
  const listed = [];
  for (const { tag, attributes, parent, text, after } of JSON.parse(host.page ?? "[]")) {
    const element = Object.assign(new Element(tag), { textContent: text, $after: after });
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    if (parent !== null) listed[parent].appendChild(element);
    listed.push(element);
  }
  const [body, root] = ["BODY", "HTML"].map((tag) => listed.find((it) => it.tagName === tag) ?? new Element(tag));

  /** @type {(selector: string) => any[]} */
  const findAll = (selector) => {
    const last = String(selector).trim().split(/[\s>]+(?![^[]*\])/).at(-1) ?? "";
    const [tag, id, kind] = [/^(\w+)/, /#([^.[:\s]+)/, /\.([\w-]+)/].map((part) => part.exec(last.replace(/\[.*/, ""))?.[1]);
    const [, key, value] = /\[([\w-]+)=["']?([^"'\]]*)/.exec(last) ?? [];
    const fits = (/** @type {any} */ it) =>
      it.$selector === selector ||
      ((!tag || it.tagName === tag.toUpperCase()) &&
        (!id || it.id === id) &&
        (!kind || it.className.split(" ").includes(kind)) &&
        (!key || it.getAttribute(key) === value) &&
        (!last.includes(":checked") || it.checked));
    const found = dom.all.filter(fits);
    if (found.length || (host.page !== undefined && !dom.markup.includes(id ?? kind ?? `<${tag}`))) return found;
    const made = new Element(tag === "canvas" || tag === "input" ? "" : tag ?? "");
    return [Object.assign(made, { $selector: selector, id: id ?? "", className: kind ?? "" })];
  };
  /** @type {Map<string, unknown>} */
  const byId = new Map();
  dom.find = (/** @type {string} */ selector) => (selector === "canvas" && dom.surface) || (findAll(selector)[0] ?? null);
  const lookups = {
    querySelector: dom.find,
    querySelectorAll: findAll,
    getElementsByTagName: findAll,
    getElementsByClassName: (/** @type {string} */ name) => findAll(`.${name}`),
    getElementsByName: (/** @type {string} */ name) => findAll(`[name=${name}]`),
    /** @param {string} id */
    getElementById(id) {
      if (/\s/.test(id)) return null;
      const found = byId.get(id) ?? dom.all.find((/** @type {any} */ it) => it.id === id) ?? dom.find(`#${id}`);
      if (found) byId.set(id, found);
      return found;
    },
  };
  /** @type {(tag: string) => any} */
  const createElement = (tag) => Object.assign(new Element(tag), { $own: { isMade: true } });
  Object.assign(Element.prototype, lookups);
  Object.assign(document, lookups, {
    body,
    head: new Element("head"),
    documentElement: root,
    readyState: "loading",
    createElement,
    createElementNS: (/** @type {string} */ _, /** @type {string} */ tag) => createElement(tag),
    createTextNode: (/** @type {string} */ text) => Object.assign(new Element("text"), { textContent: text }),
    createDocumentFragment: () => createElement("div"),
    fonts: { ready: Promise.resolve(), load: () => Promise.resolve(), add() {} },
    writeln: console.log,
    write: console.log,
  });

  /** @type {Map<string, string>} */
  const stored = new Map();
  const storage = {
    getItem: (/** @type {string} */ key) => stored.get(key) ?? null,
    setItem: (/** @type {string} */ key, /** @type {unknown} */ value) => void stored.set(key, String(value)),
    removeItem: (/** @type {string} */ key) => void stored.delete(key),
  };
  /** @type {(feature: string) => () => unknown} */
  const muted = (feature) =>
    function () {
      return host.mute(feature);
    };
  const { addEventListener, removeEventListener, dispatchEvent } = Target.prototype;
  const { $isHost, $listeners } = new Target();
  Object.assign(window, {
    ...{ $isHost, $listeners, window, self: window, document, localStorage: storage, sessionStorage: storage },
    addEventListener: addEventListener.bind(window),
    removeEventListener: removeEventListener.bind(window),
    dispatchEvent: dispatchEvent.bind(window),
    ...{ innerWidth: 1000, innerHeight: 700, devicePixelRatio: 1, scrollX: 0, scrollY: 0, pageXOffset: 0, pageYOffset: 0 },
    screen: { width: 1000, height: 700, availWidth: 1000, availHeight: 700 },
    navigator: { userAgent: "Hingebook", language: "en" },
    location: (document.location = { href: "", protocol: "http:", host: "", hostname: "", pathname: "/", search: "", hash: "", reload() {} }),
    ...{ HTMLElement: Element, HTMLCanvasElement: Element, HTMLInputElement: Element, HTMLImageElement: Element },
    ...{ Audio: muted("Sound"), AudioContext: muted("Sound"), ResizeObserver: muted("Resizing") },
    ...{ prompt: () => null, confirm: () => false, getComputedStyle: () => ({ getPropertyValue: () => "" }) },
    Event: class {
      constructor(type = "") {
        this.type = type;
      }
    },
    ...{ outerWidth: 1000, outerHeight: 700, scrollTo() {} },
    matchMedia: () => Object.assign(new Target(), { matches: false, addListener() {} }),
    URLSearchParams: function () {
      return { get: () => null, has: () => false };
    },
    structuredClone: (/** @type {unknown} */ value) => JSON.parse(JSON.stringify(value)),
    webkitRequestAnimationFrame: window.requestAnimationFrame,
    OffscreenCanvas: function (width = 0, height = 0) {
      return Object.assign(new Element("canvas"), { $own: { isMade: true, isOffScreen: true, width, height } });
    },
    Image: function () {
      return createElement("img");
    },
  });
  // Strict code may assign to these without declaring them. A joint of such a name is declared by its comment.
  const others = { length: 0, name: "", status: "", opener: null, origin: "null", parent: window, frames: window, event: undefined };
  host.offer(Object.fromEntries(Object.entries(others).filter(([name]) => !host.noted.includes(name))));
  host.offer(Object.fromEntries(host.names.filter((name) => /^on(load|resize|click|wheel|(key|mouse|pointer)[a-z]+)$/.test(name)).map((name) => [name, null])));
  host.offer({ Stats: (host.standIns.Stats = muted("A Stats panel")) });
  for (const element of listed) if (host.names.includes(element.id) && !(element.id in window)) window[element.id] = element;
  Object.defineProperty(window, "$hbHandle", {
    /** @type {(index: number, type: string, handler: unknown) => unknown} */
    value: (index, type, handler) => ((listed[index] === body ? window : listed[index])[`on${type}`] = handler),
  });

  const hears = (/** @type {any} */ it, /** @type {string[]} */ types) => types.some((type) => handlers(it, type).length);
  /** @type {(types: string[], input: Partial<Input>) => void} */
  const point = (types, { x, y, button = 0, delta = 0, shiftKey = false, ctrlKey = false, altKey = false }) => {
    const place = ["", "client", "page", "offset", "layer", "screen"].flatMap((kind) => [
      [kind ? `${kind}X` : "x", x],
      [kind ? `${kind}Y` : "y", y],
    ]);
    const fields = { ...Object.fromEntries(place), button, buttons, deltaY: delta, shiftKey, ctrlKey, altKey };
    for (const type of types) fire([dom.surface ?? body, ...dom.outer], type, fields);
  };
  let buttons = 0;
  /** @type {Dial[] | undefined} */
  let mouse;
  const followMouse = () => {
    const follows = [dom.surface ?? body, ...dom.outer].some((it) => hears(it, ["mousemove", "pointermove"]));
    if (mouse || !follows || !dom.size) return;
    mouse = ["width", "height"].map((side, axis) =>
      host.dial({
        name: ["mouseX", "mouseY"][axis],
        start: () => dom.size[side] / 2,
        range: () => [0, dom.size[side]],
        tell: () => point(["pointermove", "mousemove"], { x: mouse?.[0].read(), y: mouse?.[1].read() }),
      }),
    );
  };

  const finishLoading = () => dom.loading.splice(0, 1000).forEach((/** @type {unknown} */ image) => fire([image], "load"));
  const listSliders = () => {
    for (const it of dom.all) if (it.$isSlider && (it.type === "range" ? !it.$own.isMade || it.$parent : hears(it, ["input", "change"]))) it.$turn();
  };
  const awaitsLoad = () => document.readyState === "loading" && [body, ...dom.outer].some((it) => hears(it, ["load", "DOMContentLoaded"]));
  Object.assign(host, { awaitsLoad });
  const { survey } = host;
  // A long first drawing is surveyed before the page has finished loading.
  host.survey = () => {
    listSliders();
    return survey();
  };
  host.stages.push({
    load() {
      if (document.readyState === "loading") {
        document.readyState = "complete";
        fire(dom.outer, "DOMContentLoaded");
        finishLoading();
        fire([window], "load");
        fire([body], "load");
      }
      finishLoading();
      listSliders();
      followMouse();
    },
    tick() {
      finishLoading();
      // A sketch makes its sliders after the page has loaded.
      if (host.now === 0) listSliders();
    },
    isAlive: () => dom.loading.length > 0,
    actions: () =>
      dom.all
        .filter((/** @type {any} */ it) => it !== dom.surface && (it.type === "checkbox" || hears(it, ["click"])))
        .map((/** @type {any} */ it) => [String(it.textContent || it.$own.value || it.id || it.$after || "button"), () => it.click()]),
    send(input) {
      const { kind, key, code, keyCode, down, repeat, shiftKey, ctrlKey, altKey } = input;
      if (kind === "button") buttons = Number(down);
      if (kind === "move") point(["pointermove", "mousemove"], input);
      if (kind === "wheel") point(["wheel"], input);
      if (kind === "button") point(down ? ["pointerdown", "mousedown"] : ["pointerup", "mouseup", "click"], input);
      if (kind !== "key") return;
      const targets = [dom.surface, body, ...dom.outer].filter(Boolean);
      const fields = { key, code, repeat, shiftKey, ctrlKey, altKey, metaKey: false };
      fire(targets, down ? "keydown" : "keyup", { ...fields, keyCode, which: keyCode, charCode: 0 });
      const typed = key === "Enter" ? 13 : key.length === 1 && !ctrlKey && key.charCodeAt(0);
      if (down && typed) fire(targets, "keypress", { ...fields, keyCode: typed, which: typed, charCode: typed });
    },
  });
});
