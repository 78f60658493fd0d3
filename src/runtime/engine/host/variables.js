// The numbers that a pose can set: top-level variables, their elements and fields, and controls.

(/** @param {Host} host */ (host) => {
  // Bigger arrays and objects are data, such as a mesh, and are not searched for joints.
  const MAX_FIELDS = 32;
  const MAX_NUMBERS = 96;
  const MAX_DEPTH = 4;
  const MAX_FILLINGS = 12;

  /** @type {Record<string, number>} */
  let pose = {};
  /** @type {Record<string, number>} */
  let defaults = {};
  /** @type {Map<string, Cell>} */
  const cells = new Map();
  /** @type {Map<string, [() => unknown, Cell["set"], boolean]>} */
  const variables = new Map();
  /** @type {Set<Knob>} */
  const unread = new Set();
  /** @type {Set<Knob>} */
  const moved = new Set();
  /** @type {Map<object, string>} */
  const seen = new Map();
  let rememberedSeed = 0;
  let isStarting = true;
  let isAdopting = false;
  let isFilling = false;
  let fillings = 0;
  let left = 0;
  /** The pose has reached something too late for the frame that was drawn as the program started. */
  let isLate = false;
  /** The control that the latest probe has moved. @type {Knob | undefined} */
  let probed;
  let isProbing = false;

  /**
   * Notes the numbers in a value. Returns the value, or the number that the pose puts in its place.
   * @type {(value: any, path: string, independent: boolean, get: Cell["get"], set: Cell["set"], depth: number) => unknown}
   */
  const visit = (value, path, independent, get, set, depth) => {
    // A variable is often named after the slider that it is read from.
    if (!independent && cells.get(path)?.knob) return value;
    if (typeof value === "boolean" && depth === 0) {
      const write = set && ((/** @type {number} */ number) => set(/** @type {any} */ (number >= 0.5)));
      const posed = visit(Number(value), path, independent, () => Number(get()), write, depth);
      Object.assign(cells.get(path) ?? {}, { isFlag: true });
      return /** @type {number} */ (posed) >= 0.5;
    }
    if (typeof value === "number") {
      if (!Number.isFinite(value)) return value;
      left--;
      const known = cells.get(path);
      if (known && isFilling) return value;
      const isPosed = Object.hasOwn(pose, path);
      isLate ||= isPosed && isFilling;
      const keeps = known && isPosed && isAdopting && value === pose[path];
      // Writing an angle would not change the matrix that was made of it.
      cells.set(path, { get, set: host.storedAngles?.has(path) ? undefined : set, value: keeps ? known.value : value, independent, kept: known?.kept });
      return isPosed ? pose[path] : value;
    }
    if (typeof value === "object" && value && /** @type {any} */ (value).$isHost && !value.$addedKeys) {
      value.$label ??= path;
      return value;
    }
    // What is not independent may be a second name for an object that is visited under its own.
    if (typeof value !== "object" || !value || !independent || depth >= MAX_DEPTH || left <= 0) return value;
    if ((seen.get(value) ?? path) !== path) return value;
    // In C++ a tree's nodes point at one another, and each may have a variable of its own.
    if (depth > 0 && host.storedAngles && variables.has(host.nameOf(value) ?? "")) return value;
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    if (isList && /** @type {unknown[]} */ (value).length > MAX_FIELDS) return value;
    // An object of a library's class has only the fields that the program gave it.
    const keys = value.$addedKeys?.() ?? Object.keys(value);
    if (keys.length > MAX_FIELDS) return value;
    seen.set(value, path);
    for (const key of keys) {
      const field = value[key];
      if (key[0] === "$" || (typeof field !== "number" && typeof field !== "object")) continue;
      const write = (/** @type {unknown} */ number) => void Reflect.set(value, key, number);
      const posed = visit(field, isList ? `${path}[${key}]` : `${path}.${key}`, true, () => value[key], write, depth + 1);
      if (!Object.is(posed, field)) write(posed);
    }
    return value;
  };

  /** @type {(value: unknown, name: string, independent: boolean, get: Cell["get"], set: Cell["set"]) => unknown} */
  const declare = (value, name, independent, get, set) => {
    variables.set(name, [get, set, independent]);
    left = MAX_NUMBERS;
    host.nameObject(value, name, true);
    return visit(value, name, independent, get, set, 0);
  };
  /** Notes the numbers that objects have gained since they were declared, and those of objects that a function made. */
  const fill = () => {
    if (!host.isListing && isStarting && ++fillings <= MAX_FILLINGS) fillNow();
    isLate = false;
  };
  const fillNow = () => {
    isFilling = true;
    for (const [name, [get]] of [...variables].sort((a, b) => Number(b[1][2]) - Number(a[1][2]))) {
      const value = get();
      left = MAX_NUMBERS;
      if (typeof value === "object") visit(value, name, true, get, undefined, 0);
    }
    isFilling = false;
  };
  Object.defineProperties(globalThis, {
    $hbReady: { value: fill },
    $hbVariable: { value: declare },
    $hbAssign: { value: /** @type {typeof declare} */ (value, ...rest) => (isStarting ? declare(value, ...rest) : value) },
  });

  host.start = (posed, undeclared) => {
    [pose, defaults, host.seed] = [posed, undeclared, 0];
    cells.clear();
    seen.clear();
    // A whole program may leave it to a `// @joint` comment to declare a number.
    for (const name of Object.keys(defaults).filter((name) => host.names.includes(name) && !(name in globalThis))) {
      const set = (/** @type {unknown} */ value) => void Reflect.set(globalThis, name, value);
      set(declare(defaults[name], name, true, () => Reflect.get(globalThis, name), set));
    }
  };

  // Set-up code may have filled arrays and built objects since their variables were declared.
  host.adopt = () => {
    isAdopting = true;
    seen.clear();
    if (host.storedAngles) variables.forEach(([get], name) => host.nameObject(get(), name, true));
    for (const [name, [get, set, independent]] of variables) {
      const value = get();
      const posed = declare(value, name, independent, get, set);
      if (!Object.is(posed, value)) set?.(/** @type {number} */ (posed));
    }
    isAdopting = false;
  };

  host.keepers = [];
  host.settle = (isAgain) => {
    const wasStarting = isStarting;
    if (isStarting && host.keepers.length) fillNow();
    isStarting = false;
    for (const knob of unread) if (Object.hasOwn(pose, knob.name)) moved.add(knob);
    unread.clear();
    const hasNews = moved.size > 0;
    for (const knob of moved) {
      isLate ||= Object.hasOwn(pose, knob.name) && pose[knob.name] !== knob.start();
      knob.tell();
    }
    moved.clear();
    if (!isProbing) {
      host.remember();
      if (!isAgain || hasNews) host.keepers.forEach((keeper) => keeper.remember());
    }
    return wasStarting && isLate;
  };
  host.remember = () => {
    cells.forEach((cell) => (cell.kept = cell.get()));
    rememberedSeed = host.seed;
  };

  // Draws the latest frame again with one number changed, and leaves the program as it was.
  host.probe = (name, value) => {
    host.rewind();
    if (probed) {
      probed.tell();
      host.rewind();
    }
    const cell = cells.get(name);
    probed = cell?.knob;
    if (name && !cell?.set) return false;
    cell?.set?.(value);
    probed?.tell();
    isProbing = true;
    try {
      host.tick(true);
    } finally {
      isProbing = false;
    }
    return true;
  };
  host.probeAll = () => {
    for (const [name, cell] of [...cells].filter(([, cell]) => cell.independent).slice(0, 200)) {
      try {
        host.probe(name, Number(cell.kept) + 1);
      } catch {
        host.checkLimits(0);
      }
    }
    host.probe("", 0);
  };
  host.disturbZeros = () => cells.forEach((cell) => cell.get() === 0 && cell.set?.(0.37));
  host.holds = () => false;

  host.control = (knob, get, set) => {
    cells.set(knob.name, { get, set, value: undefined, independent: true, knob });
    if (!Object.hasOwn(pose, knob.name)) return;
    set(pose[knob.name]);
    moved.add(knob);
  };

  host.posed = (path) => (Object.hasOwn(pose, path) ? pose[path] : undefined);
  host.pathOf = (object) => seen.get(object);

  host.pathAt = (get, set) => {
    const [before, mark] = [get(), -1234567];
    set(mark);
    const [path, cell] = [...cells].find(([, it]) => it.set && it.get() === mark) ?? [];
    set(before);
    return path && cell ? [path, cell] : undefined;
  };

  host.dial = (knob) => {
    /** @type {number | undefined} */
    let written;
    /** @type {Cell} */
    const cell = {
      get: () => written ?? (Object.hasOwn(pose, knob.name) ? pose[knob.name] : knob.start() ?? defaults[knob.name] ?? 1),
      set: (value) => (written = value),
      value: undefined,
      independent: true,
      knob,
    };
    if (!host.isListing || !cells.has(knob.name)) cells.set(knob.name, cell);
    unread.add(knob);
    return {
      read() {
        unread.delete(knob);
        if (host.isListing) cells.set(knob.name, cell);
        return /** @type {number} */ (cell.get());
      },
      // While the program starts, what it writes is only the knob's start, which a pose replaces.
      write: (value) => void (isStarting || (written = value)),
    };
  };

  host.stir = () => cells.forEach(({ knob }) => knob && moved.add(knob));
  host.rewind = () => {
    cells.forEach((cell) => typeof cell.kept === "number" && cell.get() !== cell.kept && cell.set?.(cell.kept));
    host.seed = rememberedSeed;
    host.keepers.forEach((keeper) => keeper.rewind());
  };
  host.change = (changes) => {
    for (const [path, value] of Object.entries(changes)) {
      const cell = cells.get(path);
      if (!cell?.set) return false;
      if (cell.knob && cell.get() !== value) moved.add(cell.knob);
      cell.set((pose[path] = value));
    }
    return true;
  };
  host.reading = (name) => {
    const value = cells.get(name)?.kept;
    return typeof value === "number" ? value : undefined;
  };
  host.survey = () =>
    JSON.stringify(
      [...cells].map(([path, { value, independent, knob, isFlag }]) => ({
        path: path.toWellFormed(),
        value: knob ? knob.start() : value,
        independent,
        is_control: !!knob,
        is_stored: !!host.storedAngles?.has(path),
        is_flag: !!(isFlag ?? knob?.isFlag),
        range: knob?.range(),
      })),
    );
});
