// Wraps the functions that learn.js has found to be operations on matrices, so that each result keeps its chain.
// See program/instrument/matrix.rs.

(/** @param {Host} host */ (host) => {
  const { api, place, matrices } = host;
  const { storageOf, entriesOf, familyOf, pointOf, read, withNumbers, keyOf } = matrices;
  const KINDS = { none: 0, translate: 1, scale: 3, turnAboutGiven: 6, turn: 7, other: 12, inverse: 13, point: 14 };
  /** @type {{functions?: Record<string, Record<string, Operation>>, layouts?: Record<string, boolean>, stackSites?: number[], libraries?: number[][]}} */
  const { functions = {}, layouts = {}, stackSites = [], libraries = [] } = host.learned?.matrices ?? {};
  /** By the list that holds its numbers. @type {WeakMap<object, MatrixNote>} */
  const notes = new WeakMap();
  /** @type {WeakMap<Function, Function>} */
  const wrappers = new WeakMap();
  const stacks = new Set(stackSites);
  /** What a recognised function does inside is its own business. */
  let isInside = false;
  let [operations, hasSliders] = [0, false];
  host.deepen();

  const isInLibrary = (/** @type {number} */ site) => libraries.some(([first, last]) => site >= first && site <= last);

  /** Has the next step be at the call that leads into a library, if this is in one. @type {(site: number, scope: Scope | null) => void} */
  const announce = (site, scope) => {
    while (scope && isInLibrary(site)) [site, scope] = [scope[1], scope[0]];
    place[0] = site;
    place[1] = scope;
  };

  /** Called when a matrix is read under some name. @type {(note: MatrixNote | undefined, site: number, holder: number) => void} */
  const checkSharing = (note, site, holder) => {
    if (!note?.alias || !note.change || note.alias.frame !== host.frame || matrices.draws === note.change.draws) return;
    const [[second, , first], reader] = [api.$holders(note.alias.site), api.$holders(site)[holder]];
    const writer = api.$holders(note.change.site)[note.change.holder];
    // `m = part.matrix` is only a shorter name.
    const isShorthand = writer === second && !second.includes(".") && first.includes(".");
    if (isShorthand || reader === writer || ![reader, writer].every((name) => name === first || name === second)) return;
    const message = `This makes \`${second}\` a second name for \`${first}\`, and no copy. So changing \`${writer}\` changes \`${reader}\`, which is used again afterwards.`;
    api.$reportShared(note.alias.site, message, "Make a new matrix with the same numbers.");
  };

  /** @type {(recipe: number[], numbers: number[], site: number, values: unknown[]) => unknown[]} */
  const withSlider = ([, , kind, start], numbers, site, values) => {
    const offsets = host.sliderAt(site);
    const count = kind === KINDS.turn || kind === KINDS.turnAboutGiven ? 1 : kind === KINDS.translate || kind === KINDS.scale ? 3 : 0;
    if (!offsets || !count) return values;
    return withNumbers(values, (/** @type {number} */ number, /** @type {number} */ index) => (numbers[index] = number + (index - start < count ? offsets[index - start] ?? 0 : 0)));
  };

  /** @type {(callee: Function, known: Record<string, Operation>, self: unknown, given: unknown[], isNew: boolean) => unknown} */
  const operate = (callee, known, self, given, isNew) => {
    let values = [self, ...given];
    const call = read(values);
    const operation = isInside ? undefined : known[call.shape];
    if (!operation) return isNew ? Reflect.construct(callee, given) : Reflect.apply(callee, self, given);
    const { recipe, out } = operation;
    const [left, right, kind] = [call.matrices[recipe[0]], call.matrices[recipe[1]], recipe[2]];
    const [site, scope, before] = [place[0], place[1], operations];
    if (hasSliders) values = withSlider(recipe, call.numbers, site, values);
    const isCopy = kind === KINDS.none && !(left && right);
    const [leftNote, rightNote] = [left && notes.get(left), right && notes.get(right)];
    const [leftHeld, rightHeld] = [leftNote?.held, rightNote?.held];
    const [leftEntries, rightEntries] = isCopy ? [] : [left && entriesOf(left), right && entriesOf(right)];
    let result;
    // One that makes no plain factor may be built of others that do.
    isInside = !isCopy && kind !== KINDS.other;
    try {
      result = isNew ? Reflect.construct(callee, values.slice(1)) : Reflect.apply(callee, values[0], values.slice(1));
    } finally {
      isInside = false;
    }
    const point = kind === KINDS.point && (pointOf(result) ?? pointOf(given[0]));
    if (point) api.$placed(leftHeld, leftEntries, recipe[6], point[0], point[1]);
    const storage = kind === KINDS.point ? undefined : out < 0 ? storageOf(result) : call.matrices[out];
    if (!storage) return result;
    const note = notes.get(storage) ?? {};
    notes.set(storage, note);
    if (isCopy) {
      if (out < 0 && left) checkSharing(leftNote, site, 2);
      if (operations === before) note.held = leftHeld ?? rightHeld;
      return result;
    }
    if (kind === KINDS.inverse) {
      note.held = true;
      return result;
    }
    const entries = typeof storage[0] === "number" ? storage : entriesOf(storage);
    if (kind === KINDS.other && api.$isKnown(note.held, entries, recipe[6])) return result;
    announce(site, scope);
    note.held = api.$operate(recipe, call.numbers, entries, leftHeld, leftEntries, rightHeld, rightEntries);
    note.change = { site: place[0], holder: recipe[7], draws: matrices.draws };
    operations++;
    place[0] = site;
    place[1] = scope;
    return result;
  };

  /** The language's own ways of copying a list. @type {(callee: Function, from: (self: any, given: any[]) => unknown, to?: (self: any) => unknown) => void} */
  const followCopies = (callee, from, to) => {
    wrappers.set(callee, /** @this {any} */ function (/** @type {any[]} */ ...given) {
      const result = new.target ? Reflect.construct(callee, given) : Reflect.apply(callee, this, given);
      const source = from(this, given);
      const held = typeof source === "object" && source && notes.get(source)?.held;
      const storage = held && storageOf(to?.(this) ?? result);
      if (storage) notes.set(storage, { held });
      return result;
    });
  };
  const typed = Object.getPrototypeOf(Float32Array.prototype);
  for (const callee of [Array.prototype.slice, typed.slice]) followCopies(callee, (self) => self);
  for (const callee of [Array.from, Float32Array, Float64Array, Float32Array.from]) followCopies(callee, (_, given) => given[0]);
  followCopies(typed.set, (_, given) => given[0], (self) => self);

  /** @type {(call: Function, matrix: unknown, length: number) => MatrixNote | undefined} */
  const recordStack = (call, matrix, length) => {
    const [storage, site, scope] = [storageOf(matrix), place[0], place[1]];
    if (!storage && (length || call === api.$stackPush)) return undefined;
    announce(site, scope);
    const note = storage && notes.get(storage);
    call(note?.held, storage && entriesOf(storage), storage && layouts[familyOf(storage)], length);
    return note;
  };
  /** @type {Record<string, (this: unknown[], ...given: unknown[]) => unknown>} */
  const stackMethods = {
    push(matrix) {
      const site = place[0];
      const note = recordStack(api.$stackPush, matrix, this.length);
      if (note) note.pushed = { site, held: note.held };
      return this.push(matrix);
    },
    pop() {
      const [site, length] = [place[0], this.length];
      const matrix = this.pop();
      const { pushed, held, change } = recordStack(api.$stackPop, matrix, length) ?? {};
      const name = pushed && change && pushed.held !== held && api.$holders(pushed.site)[2];
      if (name && name === api.$holders(site)[0]) {
        const message = `This pushes \`${name}\` itself, and no copy. What is done to it afterwards is done to the saved matrix too, so the pop restores nothing.`;
        api.$reportShared(pushed.site, message, "Push a new matrix with the same numbers.");
      }
      return matrix;
    },
  };

  /** @type {(callee: any, site: number) => Function} */
  let wrap = (callee, site) => {
    if (isInside) return callee;
    let wrapper = wrappers.get(callee);
    if (wrapper) return wrapper;
    if (callee === Array.prototype.push || callee === Array.prototype.pop) return stacks.has(site) ? stackMethods[callee.name] : callee;
    const known = functions[keyOf(callee)];
    wrapper = known ? /** @this {unknown} */ function (/** @type {unknown[]} */ ...given) {
      return operate(callee, known, new.target || this === globalThis ? undefined : this, given, !!new.target);
    } : callee;
    wrappers.set(callee, /** @type {Function} */ (wrapper));
    return /** @type {Function} */ (wrapper);
  };

  Object.defineProperties(globalThis, {
    $hbCallee: { value: (/** @type {unknown} */ callee, /** @type {number} */ site) => (typeof callee === "function" ? wrap(callee, site) : callee) },
    $hbOwner: {
      /** @type {(owner: any, name: string, site: number) => unknown} */
      value(owner, name, site) {
        const callee = typeof owner === "object" || typeof owner === "function" ? owner?.[name] : undefined;
        const wrapper = typeof callee === "function" ? wrap(callee, site) : callee;
        return wrapper === callee ? owner : { [name]: wrapper.bind(owner) };
      },
    },
    $hbAlias: {
      /** @type {(value: unknown, site: number) => unknown} */
      value(value, site) {
        const storage = isInside || typeof value !== "object" ? undefined : storageOf(value);
        const note = storage && notes.get(storage);
        if (!note || isInLibrary(site)) return value;
        checkSharing(note, site, 2);
        [note.alias, note.change] = [{ site, frame: host.frame }, undefined];
        return value;
      },
    },
  });
  Object.assign(host, { setHasSliders: (/** @type {boolean} */ hasAny) => (hasSliders = hasAny) });
  Object.assign(matrices, {
    ...{ KINDS, announce, draws: 0 },
    heldOf: (/** @type {unknown} */ matrix) => notes.get(storageOf(matrix) ?? notes)?.held,
    replaceWrap: (/** @type {typeof wrap} */ other) => (wrap = other),
  });
});
