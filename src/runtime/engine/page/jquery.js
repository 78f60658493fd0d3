// As much of jQuery as sliders, handlers and loading need. Whatever only changes the page's looks does nothing.

/* global document, addEventListener */

(/** @param {Host} host */ (host) => {
  const { dom } = host;
  const EVENTS = "click change input keydown keyup keypress mousedown mouseup mousemove mouseout mouseover resize submit";

  /** @type {(handler: Function) => unknown} */
  const whenReady = (handler) => (document.readyState === "loading" ? addEventListener("DOMContentLoaded", () => handler($)) : handler($));

  /** Each takes the elements first. A result that is undefined lets the chain go on. @type {Record<string, (all: any[], ...given: any[]) => unknown>} */
  const methods = {
    ready: (_, handler) => void whenReady(handler),
    get: (all, index) => (index === undefined ? [...all] : all[index]),
    each: (all, visit) => all.forEach((it, index) => visit.call(it, index, it)),
    find: (_, selector) => $(selector),
    on(all, types, ...rest) {
      const handler = rest.findLast((it) => typeof it === "function");
      const heard = /** @this {unknown} */ function (/** @type {any} */ event) {
        return handler.call(this, Object.assign(event, { originalEvent: event }), { value: Number(event.target?.value) });
      };
      for (const type of String(types).split(" ")) all.forEach((it) => it.addEventListener?.(type === "slide" ? "input" : type, heard));
    },
    trigger: (all, type) => all.forEach((it) => dom.fire([it], type)),
    val: (all, value) => (value === undefined ? all[0]?.value ?? "" : all.forEach((it) => (it.value = value))),
    prop: (all, name, value) => (value === undefined && typeof name === "string" ? all[0]?.[name] ?? null : all.forEach((it) => (it[name] = value))),
    is: (all, test) => test === ":checked" && !!all[0]?.checked,
    text: (all, text) => (text === undefined ? all[0]?.textContent ?? "" : all.forEach((it) => (it.innerHTML = text))),
    append: (all, child) => void all[0]?.appendChild?.(child?.jquery ? child[0] : child),
    width: (all, size) => (size === undefined ? all[0]?.innerWidth ?? all[0]?.clientWidth ?? 0 : undefined),
    height: (all, size) => (size === undefined ? all[0]?.innerHeight ?? all[0]?.clientHeight ?? 0 : undefined),
    offset: () => ({ left: 0, top: 0 }),
    // jQuery UI's.
    slider(all, options = {}, value) {
      if (options === "value") return value === undefined ? Number(all[0]?.value) : methods.val(all, value);
      if (typeof options !== "object") return undefined;
      for (const it of all) Object.assign(it, { type: "range", min: options.min ?? 0, max: options.max ?? 100, value: options.value ?? 0 });
      if (options.slide) methods.on(all, "input", options.slide);
      if (options.change) methods.on(all, "change", options.change);
      return undefined;
    },
  };
  Object.assign(methods, { bind: methods.on, html: methods.text, attr: methods.prop, innerWidth: methods.width, innerHeight: methods.height });
  for (const type of EVENTS.split(" ")) methods[type] = (all, handler) => (handler ? methods.on(all, type, handler) : methods.trigger(all, type));

  /** @type {(what: any) => any} */
  const $ = (what) => {
    if (typeof what === "function") return whenReady(what);
    if (what?.jquery) return what;
    const tag = typeof what === "string" && /^\s*<(\w+)/.exec(what)?.[1];
    const all = tag ? [document.createElement(tag)] : typeof what === "string" ? [...document.querySelectorAll(what)] : [what].filter(Boolean);
    /** @type {any} */
    const chain = new Proxy(Object.assign(all, { jquery: "3", $isHost: true }), {
      get(_, key) {
        if (typeof key !== "string" || Object.hasOwn(all, key) || /^(\d+|then|\$.*)$/.test(key)) return Reflect.get(all, key);
        return (/** @type {unknown[]} */ ...given) => (Object.hasOwn(methods, key) ? methods[key](all, ...given) : undefined) ?? chain;
      },
    });
    return chain;
  };

  /** @type {(options: any) => object} */
  const ajax = ({ url, success, async = true, dataType }) => {
    const text = dom.readFile ? dom.readFile(url) : host.refuse("`ajax` is not supported.");
    const data = text !== undefined && (dataType === "json" || String(url).endsWith(".json")) ? JSON.parse(text) : text;
    /** @type {(handler?: Function) => object} */
    const done = (handler) => {
      if (text !== undefined && handler) host.invoke(() => (async ? Promise.resolve().then(() => handler(data)) : handler(data)));
      return request;
    };
    const request = { done, success: done, fail: () => request, responseText: text };
    return done(success);
  };
  Object.assign($, {
    ajax,
    get: (/** @type {string} */ url, /** @type {unknown} */ success) => ajax({ url, success }),
    getJSON: (/** @type {string} */ url, /** @type {unknown} */ success) => ajax({ url, success, dataType: "json" }),
    each: (/** @type {any} */ all, /** @type {Function} */ visit) => Object.keys(all).forEach((key) => visit.call(all[key], Array.isArray(all) ? Number(key) : key, all[key])),
    extend: Object.assign,
    fn: {},
  });
  host.offer({ $, jQuery: (host.standIns.jQuery = $) });
});
