// How each of a program's matrices was made. A matrix is any array of numbers; its history is kept
// beside it for as long as the program leaves those numbers alone.

(/** @param {Host} host */ (host) => {
  const { api, isCopy } = host;
  /** A matrix that has been added to for longer than this, over earlier frames, starts afresh. */
  const MAX_DEPTH = 24;
  /** Where each entry of a short matrix stands in a 4×4 one. @type {Record<number, number[]>} */
  const PLACES = { 6: [0, 1, 4, 5, 12, 13], 9: [0, 1, 3, 4, 5, 7, 12, 13, 15] };
  const ENTRIES = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  /** @type {Lineage} */
  const IDENTITY = { depth: 0, frame: 0, node: 0, entries: new Float64Array(ENTRIES) };
  /** @type {WeakMap<object, {history: Lineage, entries: ArrayLike<number>}>} */
  const known = new WeakMap();

  /** @type {(matrix: ArrayLike<number>) => number[]} */
  const widen = (matrix) => {
    const places = PLACES[matrix.length];
    if (!places) return Array.from(matrix);
    const wide = [...ENTRIES];
    places.forEach((place, index) => (wide[place] = matrix[index]));
    return wide;
  };

  // These two run for every matrix that is read or written, and the engine's iterators are slow.
  /** @type {(matrix: any) => number[]} */
  const copy = (matrix) => matrix.slice?.() ?? Array.from(matrix);
  /** @type {(matrix: ArrayLike<number>, entries: ArrayLike<number>) => boolean} */
  const holds = (matrix, entries) => {
    for (let index = entries.length; index--; ) {
      if (matrix[index] !== entries[index] && !Object.is(matrix[index], entries[index])) return false;
    }
    return true;
  };

  /** @type {(history: Lineage) => number} */
  const ownFactor = ({ kind, numbers, site }) => api.$factor(kind, numbers, site, false);

  /** A history's node in this frame's arena. @type {(history: Lineage) => number} */
  const place = (history) => {
    const { frame } = host;
    if (history === IDENTITY || history.frame === frame) return history.node;
    // A chain may be far longer than the engine's stack is deep.
    const pending = [];
    let first = history;
    for (; first.left && first.frame !== frame && !(first.entries && first.depth > MAX_DEPTH); first = first.left) pending.push(first);
    if (first !== IDENTITY && first.frame !== frame) {
      first.node = first.left ? api.$factor("matrix", first.entries, undefined, false) : ownFactor(first);
      first.frame = frame;
    }
    let { node } = first;
    for (let next = pending.pop(); next; next = pending.pop()) {
      node = next.node = api.$product(node, next.right ? place(next.right) : ownFactor(next));
      next.frame = frame;
    }
    return node;
  };

  /** Nothing may write to them. @type {(history: Lineage) => Float64Array} */
  const entriesOf = (history) => (history.entries ??= api.$entries(place(history)));

  /** `isNew` says that the call under way makes it. @type {(kind: string, numbers: ArrayLike<number>, isNew?: boolean) => Lineage} */
  const factor = (kind, numbers, isNew = true) => {
    const site = host.place[0];
    if (isNew && host.hasOffsets) numbers = api.$offset(numbers);
    return { kind, numbers, site, depth: 1, frame: host.frame, node: api.$factor(kind, numbers, site, isNew) };
  };

  /** The history of a matrix that is only sixteen numbers. @type {(wide: ArrayLike<number>) => Lineage} */
  const plain = (wide) => (holds(wide, ENTRIES) ? IDENTITY : factor("matrix", wide, false));

  /** @type {(history: Lineage) => boolean} */
  const isWornOut = (history) => history.depth > MAX_DEPTH && history.frame !== host.frame;

  /** @type {(left: Lineage, right: Lineage) => Lineage} */
  const product = (left, right) => {
    if (left === IDENTITY || right === IDENTITY) {
      const only = left === IDENTITY ? right : left;
      place(only);
      return only;
    }
    const { frame } = host;
    const depth = (left.depth > right.depth ? left.depth : right.depth) + 1;
    const node = api.$product(left.frame === frame ? left.node : place(left), right.frame === frame ? right.node : place(right));
    return { left, right, depth, frame, node };
  };

  /** @type {(matrix: any) => Lineage} */
  const historyOf = (matrix) => {
    if (typeof matrix?.length !== "number") throw new TypeError(`This needs a matrix, and is given ${matrix}`);
    const note = known.get(matrix);
    if (note && (isCopy(matrix, note.entries) || holds(matrix, note.entries))) {
      if (note.history.frame === host.frame || !isWornOut(note.history)) return note.history;
    }
    const history = plain(widen(matrix));
    known.set(matrix, { history, entries: copy(matrix) });
    return history;
  };

  /** @type {(matrix: any, history: Lineage) => any} */
  const store = (matrix, history) => {
    if (typeof matrix?.length !== "number") throw new TypeError(`This needs a matrix, and is given ${matrix}`);
    const wide = entriesOf(history);
    const isWide = matrix.length === 16;
    if (isWide && matrix.set) matrix.set(wide);
    else {
      const places = PLACES[matrix.length];
      for (let index = 0; index < (places?.length ?? 16); index++) matrix[index] = wide[places ? places[index] : index];
    }
    const entries = isWide && matrix instanceof Float64Array ? wide : copy(matrix);
    const note = known.get(matrix);
    if (!note) known.set(matrix, { history, entries });
    else {
      note.history = history;
      note.entries = entries;
    }
    return matrix;
  };

  /** @type {Record<string, Function>} */
  const calls = {};

  host.memory = {
    ...{ IDENTITY, widen, place, entriesOf, factor, plain, isWornOut, product, historyOf, store },
    nodeOf: (/** @type {any} */ matrix) => (matrix ? place(matrix.$read?.() ?? historyOf(matrix)) : undefined),
    /** A new matrix, which is no home for joints. @param {any} entries */
    blank: (entries) => store(Object.defineProperty(entries, "$isHost", { value: true }), IDENTITY),
    /**
     * Writes a matrix as one step of the trace.
     * @type {(name: string, matrix: any, history: Lineage, given?: unknown[], products?: number) => any}
     */
    write(name, matrix, history, given, products = 0) {
      (calls[name] ??= api[`$${name}`])(history.frame === host.frame ? history.node : place(history), given, products, false);
      return store(matrix, history);
    },
  };
});
