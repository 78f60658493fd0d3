// A stand-in for Dear ImGui. A slider is a joint, and nothing else does anything.
/* global $cAt, $cPut, $cText */

(/** @param {Host} host */ (host) => {
  const MAX_SLIDERS = 64;
  /** These say that what they hold is shown. */
  const OPEN = /^(Begin|BeginChild|BeginTabBar|BeginTabItem|BeginTable|TreeNode|TreeNodeEx|CollapsingHeader)$/;
  /** These give something whose fields and methods may be used. */
  const OBJECTS = /^Get(IO|Style|MainViewport|\w*DrawList|\w*(Pos|Size|Avail|Delta))$/;
  /** By their labels. Each gives its value, and keeps the one that the program last had. @type {Map<string, {read: () => number, told: number}>} */
  const sliders = new Map();
  /** What `PushID` has been given. @type {unknown[]} */
  const ids = [];

  /** @type {(label: string, get: () => number, set: (value: number) => void, range: [number, number]) => {read: () => number, told: number}} */
  const open = (label, get, set, range) => {
    const [path, cell] = host.pathAt(get, set) ?? [];
    const start = cell?.value ?? get();
    /** @type {Knob} */
    const knob = { name: path ?? label, start: () => start, range: () => (range[0] < range[1] ? range : undefined), tell() {} };
    if (!cell) return { read: host.dial(knob).read, told: start };
    // The variable is the joint, and takes the slider's range.
    cell.knob = knob;
    return { read: get, told: start };
  };

  /** @type {(count: number, isDragged: boolean, isAngle: boolean) => (...given: any[]) => boolean} */
  const slider = (count, isDragged, isAngle) => (text, pointer, ...rest) => {
    const [low = isAngle ? -360 : 0, high = isAngle ? 360 : 0] = rest.slice(Number(isDragged));
    const unit = isAngle ? Math.PI / 180 : 1;
    const words = [$cText(text), ...ids].join(" ").match(/[\p{L}\d]+/gu)?.join("_") ?? "slider";
    let hasMoved = false;
    for (let part = 0; part < count; part++) {
      const label = count > 1 ? `${words}.${"xyzw"[part]}` : words;
      const [get, set] = [() => $cAt(pointer, part), (/** @type {number} */ value) => void $cPut(pointer, part, value)];
      if (!sliders.has(label) && sliders.size < MAX_SLIDERS) sliders.set(label, open(label, get, set, [low * unit, high * unit]));
      const known = sliders.get(label);
      if (!known || known.read() === known.told) continue;
      const before = get();
      set((known.told = known.read()));
      host.hasMovedPanel ||= before !== known.told;
      hasMoved = true;
    }
    return hasMoved;
  };

  /** @type {any} */
  const inert = new Proxy({}, { get: (_, name) => (name === "Fonts" ? [new Proxy({}, { get: () => () => null })] : name === "Framerate" ? 60 : /^(Colors|Keys?[A-Z]|MouseDown)/.test(String(name)) ? new Array(1024).fill(0) : /^(Add|Scale)/.test(String(name)) ? () => 0 : 0), set: () => true });

  for (const name of host.names.filter((name) => name.startsWith("ImGui_"))) {
    const own = name.slice("ImGui_".length);
    const [, kind, type, count = 1] = /^(Slider|Drag)(Float|Int|Angle)([234])?$/.exec(own) ?? [];
    const found = own === "PushID" ? (/** @type {unknown} */ id) => ids.push($cText(id)) : own === "PopID" ? () => ids.pop() : () => (OBJECTS.test(own) ? inert : OPEN.test(own) || own.includes("_Init"));
    Reflect.set(globalThis, name, kind ? slider(Number(count), kind === "Drag", type === "Angle") : found);
  }
});
