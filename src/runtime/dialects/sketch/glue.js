// A sketch's life: `setup`, `draw`, the input callbacks, and the names that it is given.

/* global console */

(/** @param {Host} host */ (host) => {
  const { api, sketch, isProcessing } = host;
  const constants = api.$constants();
  sketch.isDegrees = (/** @type {unknown} */ mode) => mode === constants.DEGREES || mode === "degrees";
  const WINDOW = [1000, 700];
  const state = {
    ...{ frameCount: 0, deltaTime: 1000 / 60, focused: true, touches: [], pixels: [] },
    ...{ key: isProcessing ? 0 : "", keyCode: 0, ...(isProcessing ? {} : { code: "" }), keyIsPressed: false, mouseIsPressed: false, mouseButton: 0 },
    ...{ windowWidth: WINDOW[0], windowHeight: WINDOW[1], displayWidth: WINDOW[0], displayHeight: WINDOW[1] },
  };
  /** What libraries and add-ons have asked to be called, and when. @type {[string, any][]} */
  const registered = [];
  /** By its place on the keyboard, each name that a held key goes by. @type {Map<string, unknown[]>} */
  const keysDown = new Map();
  /** Where Java's key codes differ from a browser's. @type {Record<number, number>} */
  const JAVA_CODES = { 13: 10, 45: 155, 46: 127, 173: 45, 186: 59, 187: 61, 188: 44, 189: 45, 190: 46, 191: 47, 219: 91, 220: 92, 221: 93 };
  /** @type {Dial[]} */
  const mouse = [];
  /** @type {(number | undefined)[]} */
  let previous = [];
  /** The sketch in instance mode. @type {any} */
  let instance;
  /** Until `createCanvas`, a script may be one for Processing.js, which has Processing's names. */
  let hasCanvas = false;
  let [loops, wantsDraw, hasStarted, isReady, rate, drawnAt] = [true, true, false, false, 60, -Infinity];

  /** @type {Record<string, () => unknown>} */
  const finders = {};
  /** Global code can reach a function that is declared with `let` or `const`. @param {string} name */
  const own = (name) => {
    if (instance) return Object.hasOwn(instance, name) && instance[name];
    const spelt = isProcessing && /^(mouse|key)Pressed$/.test(name) ? `${name}$call` : name;
    return (finders[name] ??= (0, eval)(`() => typeof ${spelt} == "function" && ${spelt}`))();
  };
  const call = (/** @type {string} */ name, /** @type {unknown[]} */ ...values) => host.invoke(own(name), instance, ...values);

  /** @param {number} axis */
  const dial = (axis) =>
    (mouse[axis] ??= host.dial({
      name: ["mouseX", "mouseY"][axis],
      start: () => 0,
      range: () => [0, api.$size()[axis]],
      tell() {},
    }));
  /** @type {Record<string, Dial>} */
  const switches = {};
  /** A switch that stands in for holding a key or the mouse's button down. @param {string} name */
  const isHeld = (name) =>
    !host.isListing && (switches[name] ??= host.dial({ name, isFlag: true, start: () => 0, range: () => undefined, tell() {} })).read() >= 0.5;
  /** @type {(code: unknown) => string} */
  const keyName = (code) => `key${typeof code === "number" && code > 64 && code < 91 ? String.fromCharCode(code) : String(code).slice(0, 20)}`;
  /** @type {(width: number, height: number, renderer?: unknown) => unknown} */
  const open = (width, height, renderer) => {
    api.$open(width, height, renderer);
    return sketch.canvas?.();
  };
  /** @type {typeof open} */
  const createCanvas = (...given) => {
    hasCanvas = true;
    return open(...given);
  };
  const setRate = (/** @type {number | undefined} */ wanted) => (wanted === undefined ? rate : void (rate = wanted > 0 ? wanted : rate));
  const clock = (/** @type {string} */ part, plus = 0) => () => Reflect.get(Date.prototype, `get${part}`).call(new Date()) + plus;
  const surface = new Proxy({}, { get: (_, name) => (name === "setSize" ? open : () => {}) });
  const members = Object.assign(Object.fromEntries(Object.entries(api).filter(([name]) => !/^(\$|gl[A-Z]|placeholder)/.test(name))), constants, sketch.members, {
    ...{ createCanvas, resizeCanvas: open, size: open, noCanvas() {}, ENTER: isProcessing ? 10 : 13 },
    fullScreen: (/** @type {unknown} */ renderer) => open(WINDOW[0], WINDOW[1], renderer),
    ...{ frameRate: isProcessing ? 60 : setRate, frameRate$call: setRate, getTargetFrameRate: () => rate },
    ...{ getFrameRate: () => rate, setFrameRate: setRate, remove: () => void (loops = false) },
    ...{ getItem: () => null, getURLParams: () => ({}), sketchPath: String, dataPath: String },
    ...{ pixelDensity: () => 1, displayDensity: () => 1, print: console.log, println: console.log, millis: () => Math.floor(host.now) },
    ...{ second: clock("Seconds"), minute: clock("Minutes"), hour: clock("Hours"), day: clock("Date"), month: clock("Month", 1), year: clock("FullYear") },
    loop: () => void (loops = true),
    noLoop: () => void (loops = false),
    isLooping: () => loops,
    redraw: () => void (wantsDraw = true),
    exit: () => void (host.hasExited = true),
    loadPixels() {
      const [width, height] = api.$size();
      if (isProcessing && !state.pixels.length) Object.assign(state, { pixels: new Array(width * height).fill(0) });
      host.mute("Single pixels");
    },
    thread: (name = "") => own(name)?.(),
    /** Processing takes an object with a method of that name, and p5.js a function. @param {any} given */
    registerMethod: (name = "", given) => void registered.push([name, isProcessing ? () => given[name]() : given]),
    registerPreloadMethod() {},
    unregisterMethod() {},
    keyIsDown: (/** @type {unknown} */ code) => isHeld(keyName(code)) || [...keysDown.values()].flat().includes(code),
    ...(isProcessing ? { surface, frame: surface } : {}),
    /** @param {unknown} mode */
    angleMode(mode) {
      if (mode === undefined) return sketch.unit === 1 ? constants.RADIANS : constants.DEGREES;
      sketch.unit = sketch.isDegrees(mode) ? Math.PI / 180 : 1;
      api.$degrees(sketch.unit !== 1);
    },
  });
  sketch.all = members;
  // Each library lacks some of the other's functions.
  const ONLY_PROCESSING = "pushMatrix popMatrix pushStyle popStyle modelX modelY modelZ screenX screenY screenZ beginCamera endCamera sphereDetail println";
  const ONLY_P5 = "createCanvas angleMode cylinder cone torus plane ellipsoid normalMaterial ambientMaterial specularMaterial emissiveMaterial";
  for (const name of host.isListing ? [] : (isProcessing ? ONLY_P5 : ONLY_PROCESSING).split(" ")) {
    const lenient = members[name];
    members[name] = (/** @type {unknown[]} */ ...values) => {
      if (!isProcessing && !hasCanvas) return lenient(...values);
      const instead = /^(push|pop)[MS]/.exec(name)?.[1];
      const [own, other] = isProcessing ? ["Processing", "p5.js"] : ["p5.js", "Processing"];
      throw new TypeError(`\`${name}\` belongs to ${other}, and ${own} has no such function${instead ? `. Use \`${instead}\`` : ""}`);
    };
  }
  // p5's functions are ordinary ones, so `new createVector()` works too.
  for (const [name, make] of Object.entries(members).filter(([name]) => !isProcessing && /^(create[A-Z]|load[A-Z]|color$)/.test(name))) {
    members[name] = function (/** @type {unknown[]} */ ...values) {
      return make(...values);
    };
  }
  /** @type {Record<string, () => unknown>} */
  const readings = {
    ...Object.fromEntries(Object.keys(state).map((name) => [name, () => Reflect.get(state, name)])),
    ...Object.fromEntries(["mouseIsPressed", "keyIsPressed"].map((name) => [name, () => isHeld(name) || Reflect.get(state, name)])),
    ...(isProcessing ? { mousePressed: () => state.mouseIsPressed, keyPressed: () => state.keyIsPressed } : {}),
    ...(host.isListing ? { frameCount: () => 1 + Math.round(host.now * 0.06) } : {}),
    ...(isProcessing ? {} : { canvas: () => host.dom?.surface, isKeyPressed: () => state.keyIsPressed }),
    g: () => host.mute("Direct use of the renderer"),
    drawingContext: () => sketch.drawingContext(),
  };
  ["X", "Y"].forEach((letter, axis) => {
    readings[["width", "height"][axis]] = readings[["pixelWidth", "pixelHeight"][axis]] = () => api.$size()[axis];
    readings[`mouse${letter}`] = readings[`winMouse${letter}`] = () => (isProcessing ? Math.round(dial(axis).read()) : dial(axis).read());
    readings[`pmouse${letter}`] = readings[`pwinMouse${letter}`] = () => previous[axis] ?? dial(axis).read();
    readings[`moved${letter}`] = () => dial(axis).read() - (previous[axis] ?? dial(axis).read());
  });
  for (const [name, get] of Object.entries(readings)) {
    /** @this {object} @param {unknown} value */
    const set = function (value) {
      if (name in state) Reflect.set(state, name, value);
      else Object.defineProperty(this ?? globalThis, name, { value, writable: true });
    };
    Object.defineProperty(members, name, { get, set, configurable: true });
  }

  /** @this {any} @param {unknown} [closure] */
  function p5(closure) {
    if (typeof closure !== "function") return;
    if (instance) host.mute("A second sketch");
    else closure((instance = this));
  }
  p5.prototype = members;
  /** p5.js 2's names for the moments at which an add-on is called. */
  const MOMENTS = { presetup: "beforeSetup", postsetup: "afterSetup", predraw: "pre", postdraw: "post" };
  /** @param {Function} addon */
  p5.registerAddon = (addon) => {
    const hooks = {};
    addon(p5, members, hooks);
    for (const [name, moment] of Object.entries(MOMENTS)) registered.push([moment, Reflect.get(hooks, name)]);
  };
  const builtIn = new Map(host.names.map((name) => [name, Object.getOwnPropertyDescriptor(members, name)?.value]));
  /** In global mode, what add-ons have put on the prototype becomes global. */
  const shareAddons = () => {
    for (const [name, before] of builtIn) {
      const value = Object.getOwnPropertyDescriptor(members, name)?.value;
      if (value !== before) Object.defineProperty(globalThis, name, { value: value?.bind?.(members) ?? value, writable: true, configurable: true });
    }
  };
  const tell = (/** @type {string} */ moment) => registered.forEach(([name, it]) => name === moment && host.invoke(it, instance ?? members));
  Object.assign(p5, { Vector: sketch.Vector, Color: sketch.Color, Geometry: sketch.Geometry, disableFriendlyErrors: true });
  for (const name of "Oscillator AudioIn FFT Amplitude Envelope Env Reverb Delay SoundFile SinOsc PolySynth MonoSynth Noise".split(" ")) Reflect.set(p5, name, members.SoundFile);
  for (const name of "Camera Font Framebuffer Graphics Image Matrix Quat Shader Table".split(" ")) {
    Reflect.set(p5, name, function () {
      host.refuse(`\`new p5.${name}\` is not supported.`);
    });
  }
  host.offer(members);
  host.offer({ p5 });
  Object.defineProperty(globalThis, "$hbCaution", { value: api.$cautionAt });
  // A program's own field may be reached through `window`, and an add-on's through the prototype.
  if (host.names.includes("window") || isProcessing) Object.setPrototypeOf(globalThis, Object.create(members));

  const { start } = host;
  host.start = (...pose) => {
    sketch.unit = 1;
    start(...pose);
  };
  const begin = () => {
    if (hasStarted || !(own("setup") || own("draw"))) return;
    hasStarted = true;
    tell("init");
    if (!instance) shareAddons();
    call("preload");
    call("settings");
    tell("beforeSetup");
    const result = call("setup");
    tell("afterSetup");
    if (result instanceof Promise) result.then(() => (isReady = true), () => {});
    else isReady = true;
  };
  Object.assign(host, { awaitsLoad: () => !hasStarted && !!own("setup") });
  /** @param {Input} input */
  const pressInP5 = ({ key, code, keyCode, down, repeat, shiftKey, ctrlKey, altKey }) => {
    if (repeat) return;
    const event = { key, code, keyCode, which: keyCode, shiftKey, ctrlKey, altKey, preventDefault() {} };
    if (down) keysDown.set(code, [key, code, keyCode]);
    else keysDown.delete(code);
    Object.assign(state, { key, code, keyCode, keyIsPressed: keysDown.size > 0 });
    call(down ? "keyPressed" : "keyReleased", event);
    if (down && !ctrlKey && (key.length === 1 || key === "Enter")) call("keyTyped", event);
  };
  /** @param {Input} input */
  const pressInProcessing = ({ key, code, keyCode, down }) => {
    const javaCode = JAVA_CODES[keyCode] ?? keyCode;
    const isControlCharacter = ["Backspace", "Tab", "Enter", "Escape", "Delete"].includes(key);
    const character = key.length === 1 ? key.charCodeAt(0) : isControlCharacter ? javaCode : constants.CODED;
    if (down) keysDown.set(code, [javaCode]);
    else keysDown.delete(code);
    Object.assign(state, { key: character, keyCode: javaCode, keyIsPressed: keysDown.size > 0 });
    call(down ? "keyPressed" : "keyReleased", { key, keyCode: javaCode });
    if (down && character !== constants.CODED) call("keyTyped", { key, keyCode: javaCode });
  };
  host.stages.push({
    redraws: true,
    load() {
      // A module may leave it to its page to start the sketch that it exports.
      if (!instance && !own("setup")) Reflect.construct(p5, [host.exported().find((it) => typeof it === "function" && it.length === 1)]);
      begin();
    },
    isAlive: () => hasStarted && !!own("draw") && (loops || wantsDraw),
    tick(again) {
      begin();
      const isDue = loops && host.now - drawnAt >= 1000 / rate - 5;
      if (!isReady || !(again || wantsDraw || isDue)) return;
      if (!again) {
        state.deltaTime = Number.isFinite(drawnAt) ? host.now - drawnAt : 1000 / rate;
        [drawnAt, wantsDraw] = [host.now, false];
        state.frameCount++;
      }
      api.$startFrame();
      tell("pre");
      call("draw");
      ["draw", "post"].forEach(tell);
      previous = mouse.map((it) => it.read());
    },
    send(input) {
      const { kind, x, y, button, down, delta } = input;
      if (kind === "key") return isProcessing ? pressInProcessing(input) : pressInP5(input);
      [x, y].forEach((at, axis) => dial(axis).write(at));
      if (kind === "move") call(state.mouseIsPressed ? "mouseDragged" : "mouseMoved", {});
      if (kind === "wheel") call("mouseWheel", { delta, deltaY: delta, getCount: () => Math.sign(delta) });
      if (kind === "button") {
        [state.mouseIsPressed, state.mouseButton] = [down, [constants.LEFT, constants.CENTER, constants.RIGHT][button]];
        for (const name of down ? ["mousePressed"] : ["mouseReleased", "mouseClicked"]) call(name, {});
      }
    },
  });
});
