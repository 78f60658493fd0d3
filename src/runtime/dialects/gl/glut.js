// GLUT's windows, callbacks, menus and main loop.

(/** @param {Host} host */ (host) => {
  const { api } = host;
  const SCREEN = [1280, 800];
  const SPECIAL = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown", "PageUp", "PageDown", "Home", "End", "Insert"];
  /** freeglut reports these as special keys, from 112 on. */
  const MODIFIERS = ["ShiftLeft", "ShiftRight", "ControlLeft", "ControlRight", "AltLeft", "AltRight"];
  /** @type {Record<string, number>} */
  const CONTROL_CHARACTERS = { Backspace: 8, Tab: 9, Enter: 13, Escape: 27, Delete: 127 };
  const CALLBACKS = "Display Reshape Keyboard KeyboardUp Special SpecialUp Mouse MouseWheel Motion PassiveMotion Visibility";

  /** @typedef {{size: number[], on: Record<string, unknown>, isInner?: boolean}} Pane */
  /** @type {Pane[]} */
  const windows = [];
  /** @type {Pane} */
  let current = { size: [300, 300], on: {} };
  /** The one window that is shown, once the main loop runs. @type {Pane | undefined} */
  let shown;
  /** @type {{choose: unknown, entries: [string, number][]}[]} */
  const menus = [];
  /** Timers wait for the first picture. @type {(() => unknown)[] | undefined} */
  let waiting = [];
  /** @type {unknown} */
  let idle;
  let size = current.size;
  let menu = 0;
  let wantsDisplay = true;
  let modifiers = 0;
  let pressed = 0;
  let pointer = [0, 0];

  /** @type {(pane: Pane) => number} */
  const open = (pane) => windows.push((current = pane));
  const reshape = () => {
    if (!shown) return;
    api.$window(...shown.size);
    if (shown.on.Reshape) host.invoke(shown.on.Reshape, undefined, ...shown.size);
    else api.glViewport(0, 0, ...shown.size);
  };
  /** @type {(name: string, ...values: unknown[]) => unknown} */
  const tell = (name, ...values) => host.invoke(shown?.on[name], undefined, ...values);

  /** @type {Record<string, (...values: any[]) => unknown>} */
  const glut = {
    glutInitWindowSize: (...wanted) => void (size = wanted),
    glutCreateWindow: () => open({ size, on: windows.length ? {} : current.on }),
    glutCreateSubWindow: (_, ...place) => open({ size: place.slice(2), on: {}, isInner: true }),
    glutGetWindow: () => windows.indexOf(current) + 1,
    glutSetWindow: (number) => void (current = windows[number - 1] ?? current),
    glutReshapeWindow: (...wanted) => void (shown || (current.size = wanted)),
    glutIdleFunc: (handler) => void (idle = handler),
    glutPostRedisplay: () => void (wantsDisplay = true),
    glutPostWindowRedisplay: () => void (wantsDisplay = true),
    glutTimerFunc(delay, handler, value) {
      const start = () => host.schedule(() => handler(value), delay, false);
      if (waiting) waiting.push(start);
      else start();
    },
    glutGet: (what) => ({ 102: current.size[0], 103: current.size[1], 106: api.$depthBits(), 200: SCREEN[0], 201: SCREEN[1], 700: Math.floor(host.now) })[Number(what)] ?? 0,
    glutGetModifiers: () => modifiers,
    glutCreateMenu: (choose) => (menu = menus.push({ choose, entries: [] })),
    glutSetMenu: (number) => void (menu = number),
    glutGetMenu: () => menu,
    glutAddMenuEntry: (label, value) => void menus[menu - 1]?.entries.push([String(label), value]),
    glutAddSubMenu() {},
    glutMainLoop() {
      const drawing = windows.filter((pane) => pane.on.Display);
      shown = current = drawing.find((pane) => pane.isInner) ?? drawing[0] ?? current;
      if (drawing.length > 1) host.mute("A second window");
      if (!shown.on.Display && !idle) throw new Error("The main loop starts, but `glutDisplayFunc` has named no function to draw with");
      api.$showWindow();
      reshape();
      tell("Visibility", 1);
      throw host.stop;
    },
  };
  for (const name of CALLBACKS.split(" ")) glut[`glut${name}Func`] = (handler) => void (current.on[name] = handler);
  host.offer(glut);

  /** @type {(key: string, code: string) => number} */
  const specialKey = (key, code) => {
    if (SPECIAL.includes(key)) return 100 + SPECIAL.indexOf(key);
    if (MODIFIERS.includes(code)) return 112 + MODIFIERS.indexOf(code);
    return /^F\d+$/.test(key) ? Number(key.slice(1)) : 0;
  };
  /** One byte, or 0 for a key that types none. @type {(key: string, isControlled: boolean) => number} */
  const character = (key, isControlled) => {
    if (key.length > 1) return CONTROL_CHARACTERS[key] ?? 0;
    const unit = key.charCodeAt(0);
    if (isControlled && /[a-z]/i.test(key)) return unit & 31;
    return unit < 256 ? unit : 0;
  };

  host.stages.push({
    redraws: true,
    isAlive: () => !!idle || (!!shown && wantsDisplay),
    tick(again) {
      if (!again && !waiting) host.invoke(idle);
      if (again || wantsDisplay) {
        wantsDisplay = false;
        host.remember();
        tell("Display");
      }
      const timers = waiting;
      waiting = undefined;
      timers?.forEach((start) => start());
    },
    actions: () => menus.flatMap(({ choose, entries }) => entries.map(([label, value]) => /** @type {[string, () => void]} */ ([label, () => void host.invoke(choose, undefined, value)]))),
    send({ kind, x, y, button, down, delta, key, code, shiftKey, ctrlKey, altKey }) {
      modifiers = Number(shiftKey) + 2 * Number(ctrlKey) + 4 * Number(altKey);
      if (kind !== "key") pointer = [Math.round(x), Math.round(y)];
      if (kind === "move") tell(pressed ? "Motion" : "PassiveMotion", ...pointer);
      if (kind === "button") pressed = Number(down);
      if (kind === "button") tell("Mouse", button, 1 - pressed, ...pointer);
      if (kind === "wheel" && shown?.on.MouseWheel) tell("MouseWheel", 0, -Math.sign(delta), ...pointer);
      else if (kind === "wheel") [0, 1].forEach((state) => tell("Mouse", delta < 0 ? 3 : 4, state, ...pointer));
      if (kind !== "key") return;
      const [special, typed] = [specialKey(key, code), character(key, ctrlKey)];
      if (special || typed) tell(`${special ? "Special" : "Keyboard"}${down ? "" : "Up"}`, special || typed, ...pointer);
    },
  });
});
