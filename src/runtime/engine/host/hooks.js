// What every program finds in the sandbox: the hooks that instrumenting spliced into it, a console,
// and dates and random numbers that repeat exactly.

(/** @param {Host} host */ (host) => {
  const { place, checkLimits, api } = host;
  const CONSOLE_LIMIT = 65536;
  const EPOCH = Date.UTC(2025, 0, 1, 10, 8, 30);
  /** @type {Record<string, {body: (exports: object) => void, exports?: object}>} */
  const modules = {};
  const MAX_DEPTH = 200;
  /** What the engine's stack is sure to hold. */
  let allowed = 60;
  let calls = 0;
  /** The depth of calls is no more than this. */
  let deepest = 0;

  /** Counts the depth, since the engine's own stack holds more calls on some machines than on others. */
  const checkDepth = () => {
    deepest = 0;
    // A loop's scope is entered at its own site.
    for (let scope = place[1]; scope && deepest <= MAX_DEPTH; scope = scope[0]) if (scope[1] !== scope[2]) deepest++;
    if (deepest > allowed) {
      host.deepen();
      allowed = MAX_DEPTH;
    }
    if (deepest <= MAX_DEPTH) return;
    // A function that calls itself after an `await` has a long line of scopes, and an empty stack.
    if (String(new Error().stack).split("\n").length > 10) throw new RangeError("stack overflow");
    deepest = 0;
  };

  /** @type {(text: string) => void} */
  const write = (text) => {
    host.write(text.slice(-CONSOLE_LIMIT).toWellFormed());
    checkLimits(20 + text.length / 8);
  };

  const hooks = {
    $hb0: null,
    $hbNone: Object.freeze([]),
    $hbPlace: place,
    $hbCall: host.call,
    $hbWrite: write,
    $hbExit() {
      host.hasExited = true;
      throw host.stop;
    },
    /** @type {(key: string, body: (exports: object) => void) => unknown} */
    $hbDefine: (key, body) => (modules[key] = { body }),
    /** @type {(exports: object, getters: object) => unknown} */
    $hbExport: (exports, getters) => Object.defineProperties(exports, Object.getOwnPropertyDescriptors(getters)),
    /** @type {(exports: object, from: any) => void} */
    $hbExportAll(exports, from) {
      for (const key of Object.keys(from)) {
        if (key !== "default" && !(key in exports)) Object.defineProperty(exports, key, { get: () => from[key], enumerable: true });
      }
    },
    /** What a module exports that needs a real page, or is not here. @param {string} file */
    $hbStandIn(file) {
      const named = (/** @type {string} */ name) => host.standIns[name] ?? host.makeStandIn(name);
      const own = Object.keys(host.standIns).find((name) => file.toLowerCase().includes(name.toLowerCase()));
      return new Proxy({}, { get: (_, name) => named(name === "default" ? own ?? file : String(name)) });
    },
    $hbSkipped: (/** @type {string} */ file) => api.$warn(`\`${file}\``),
    $hbReadFile: (/** @type {string} */ path) => api.$readFile(path),
    /** @param {string} key */
    $hbImport(key) {
      const module = modules[key];
      if (module.exports) return module.exports;
      const exports = {};
      module.exports = exports;
      const result = /** @type {unknown} */ (module.body.call(undefined, exports));
      if (result instanceof Promise) host.invoke(() => result);
      return exports;
    },
    /** @type {(value: unknown, site: number, scope: Scope | null) => unknown} */
    $hbAt(value, site, scope) {
      place[0] = site;
      place[1] = scope;
      // The engine counts instructions between its own checks, and one slow call is one instruction.
      if (++calls > 31) {
        checkLimits(0);
        calls = 0;
      }
      return value;
    },
    /** @type {(border: number) => Scope} */
    $hbEnter(border) {
      /** @type {Scope} */
      const scope = (place[1] = [place[1], place[0], border, 0]);
      if (++deepest > allowed) checkDepth();
      return scope;
    },
    /** @type {(value: unknown, scope: Scope, row?: number) => unknown} */
    $hbLeave(value, scope, row) {
      if (row && scope[3]) host.returned(scope[3], row);
      place[0] = scope[1];
      place[1] = scope[0];
      return value;
    },
  };
  for (const [name, value] of Object.entries(hooks)) Object.defineProperty(globalThis, name, { value });

  /** @type {(value: unknown) => string} */
  const describe = (value) => {
    if (typeof value === "function") return `[function ${value.name}]`;
    if (typeof value !== "object" || value instanceof Error) return String(value);
    try {
      return JSON.stringify(value);
    } catch {
      return "[object]";
    }
  };
  /** @type {(...values: unknown[]) => void} */
  const log = (...values) => write(`${values.map(describe).join(" ")}\n`);
  /** @type {(holds: unknown, ...values: unknown[]) => unknown} */
  const assert = (holds, ...values) => holds || log("Assertion failed:", ...values);
  const console = Object.fromEntries([
    ...["log", "info", "warn", "error", "debug", "dir", "table", "trace", "group"].map((name) => [name, log]),
    ...["groupEnd", "time", "timeEnd", "count", "clear"].map((name) => [name, () => {}]),
    ["assert", assert],
  ]);

  // A function's own text would show the hooks.
  Function.prototype.toString = function () {
    return `function ${this.name}() { … }`;
  };

  Math.random = () => {
    const seed = (host.seed = (host.seed + 0x9e3779b9) | 0);
    let mixed = Math.imul(seed ^ (seed >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };

  Date.now = () => EPOCH + Math.floor(host.now);
  const VirtualDate = new Proxy(Date, {
    construct: (date, args, target) => Reflect.construct(date, args.length ? args : [date.now()], target),
    apply: (date) => new date(date.now()).toString(),
  });

  Object.assign(globalThis, {
    console,
    alert: log,
    Date: VirtualDate,
    performance: { now: () => host.now },
    PI: Math.PI,
    M_PI: Math.PI,
  });

  /** Each finds something out in the first run, under its name, for all the later ones. The first may spoil the run, and so goes last. */
  host.learners = {};
  /** @type {Record<string, unknown>} */
  const lessons = {};
  Object.assign(host, {
    learn: () => Object.entries(host.learners).reverse().forEach(([name, learn]) => learn((lessons[name] = {}))),
    lessons: () => JSON.stringify(lessons),
  });

  host.seed = 0;
  host.stop = { isStop: true };
  host.offer = (globals) => {
    for (const name of host.names) {
      const found = Object.getOwnPropertyDescriptor(globals, name);
      if (found) Object.defineProperty(globalThis, name, { ...found, configurable: true });
    }
  };
  host.exported = () => Object.values(modules).flatMap((module) => Object.values(module.exports ?? {}));
  host.refuse = (message) => {
    throw Object.assign(new Error(message), { name: "Unsupported" });
  };

  /** @type {any} */
  const anything = new Proxy(function () {}, {
    get: (_, key) => (key === Symbol.toPrimitive ? () => 0 : key === "then" ? undefined : anything),
    set: () => true,
    apply: () => anything,
    construct: () => anything,
  });
  host.mute = (feature) => {
    api.$warn(feature);
    return anything;
  };
  host.standIns = {};
  host.makeStandIn = (name) => {
    const muted = () => host.mute(`\`${name}\``);
    return new Proxy(function () {}, { apply: muted, construct: muted, get: (target, key) => Reflect.get(target, key) ?? muted });
  };
  host.standIn = (name) => {
    const draw = () => api.placeholder();
    draw.render = (/** @type {any} */ matrix) => api.placeholder(matrix && (matrix.$held ?? host.memory?.heldOf(matrix)));
    Object.assign(globalThis, { [name]: draw });
  };
});
