// The `matrix` dialect's matrices that are arrays of numbers. Each has a held matrix beside it, which knows how it
// was made, for as long as the program leaves those numbers alone.

(/** @param {Host} host */ (host) => {
  const { api, isCopy } = host;
  /** @typedef {{held: Held, entries: ArrayLike<number> | undefined}} Note */
  /** @type {WeakMap<object, Note>} */
  const notes = new WeakMap();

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

  /** @type {(matrix: any) => Note} */
  const adopt = (matrix) => {
    if (typeof matrix?.length !== "number") throw new TypeError(`This needs a matrix, and is given ${matrix}`);
    const note = { held: api.$hold(), entries: undefined };
    notes.set(matrix, note);
    return note;
  };

  /** @type {(matrix: any) => Held} */
  const heldOf = (matrix) => {
    const note = notes.get(matrix) ?? adopt(matrix);
    const { held, entries } = note;
    if (entries && (isCopy(matrix, entries) || holds(matrix, entries))) return held;
    api.$setEntries(held, matrix);
    note.entries = copy(matrix);
    return held;
  };

  /**
   * Makes a matrix the product of some others, by `api.$set` or by a function of the API that also makes a step.
   * @type {(call: Function, matrix: any, factors?: Held | Held[], given?: unknown[]) => any}
   */
  const write = (call, matrix, factors, given) => {
    const note = notes.get(matrix) ?? adopt(matrix);
    const wide = call(note.held, factors, given);
    if (matrix.set) matrix.set(wide);
    else for (let index = 0; index < 16; index++) matrix[index] = wide[index];
    note.entries = matrix instanceof Float64Array ? wide : copy(matrix);
    return matrix;
  };

  host.memory = {
    ...{ heldOf, write },
    /** A new matrix, which is no home for joints. @param {any} entries */
    blank: (entries) => write(api.$set, Object.defineProperty(entries, "$isHost", { value: true })),
  };
});
