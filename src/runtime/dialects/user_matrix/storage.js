// The shapes in which programs keep matrices and vectors: flat, in rows, as four vectors, or in a field of an object.

(/** @param {Host} host */ (host) => {
  const { isArray } = Array;
  const { isView } = ArrayBuffer;
  const MAX_FIELDS = 6;
  const MAX_NUMBERS = 24;
  /** The field that holds an object's numbers, or an empty text. @type {WeakMap<object, string>} */
  const fields = new WeakMap();

  /** @type {(value: any) => boolean} */
  const isList = (value) => isArray(value) || isView(value);

  /** A struct of C's, which may be a row of a matrix. @type {(value: any) => boolean} */
  const isFourVector = (value) => typeof value?.w === "number" && !!value.$fields;

  /** @type {(list: any) => boolean} */
  const isMatrix = (list) => {
    const { length, 0: first } = list;
    if (typeof first === "number") return length === 16 || length === 9 || length === 6;
    if (isFourVector(first)) return length === 4;
    return (length === 4 || length === 3) && first?.length === length && typeof first[0] === "number";
  };

  /** The list that holds a value's numbers, which may be the value itself. @type {(value: any) => any} */
  const listOf = (value) => {
    if (typeof value !== "object" || !value) return undefined;
    if (isArray(value) || isView(value)) return value;
    let field = fields.get(value);
    if (field === undefined) {
      const keys = value.$isHost && !value.elements ? [] : Object.keys(value);
      const lists = keys.length > MAX_FIELDS ? [] : keys.filter((key) => isList(value[key]) && value[key].length > 1);
      fields.set(value, (field = lists.length === 1 ? lists[0] : ""));
    }
    return field && isList(value[field]) ? value[field] : undefined;
  };

  /** @type {(value: any) => any} */
  const storageOf = (value) => {
    const list = listOf(value);
    return list && isMatrix(list) ? list : undefined;
  };

  /** A copy of a matrix's numbers, in the order in which it keeps them. @type {(storage: any) => number[]} */
  const entriesOf = (storage) => {
    if (typeof storage[0] === "number") return storage.slice();
    if (isFourVector(storage[0])) return storage.flatMap((/** @type {any} */ { x, y, z, w }) => [x, y, z, w]);
    const entries = [];
    for (let row = 0; row < storage.length; row++) for (let at = 0; at < storage.length; at++) entries.push(storage[row][at]);
    return entries;
  };

  /** Matrices of one family share a layout. @type {(storage: any) => string} */
  const familyOf = (storage) => (typeof storage[0] === "number" ? `flat${storage.length}` : `rows${storage.length}`);

  /** The keys of a vector's numbers, and what holds them. @type {(value: any) => [any, (string | number)[]] | undefined} */
  const vectorOf = (value) => {
    const list = listOf(value);
    if (list) return list.length <= 4 && typeof list[0] === "number" ? [list, [0, 1, 2, 3].slice(0, list.length)] : undefined;
    return typeof value?.x === "number" ? [value, ["x", "y", "z"].filter((key) => typeof value[key] === "number")] : undefined;
  };

  /** A vector's x and y. @type {(value: any) => number[] | undefined} */
  const pointOf = (value) => {
    const [holder, keys] = (typeof value === "object" && vectorOf(value)) || [];
    return keys?.slice(0, 2).map((key) => holder[key]);
  };

  /** Sorts a call's object and arguments into matrices and numbers. @type {(values: unknown[]) => Call} */
  const read = (values) => {
    /** @type {Call} */
    const call = { shape: "", matrices: [], numbers: [] };
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (typeof value === "number" || (typeof value === "string" && value && Number.isFinite(+value))) {
        call.shape += "n";
        call.numbers.push(+value);
        continue;
      }
      const storage = storageOf(value);
      const vector = storage || typeof value !== "object" ? undefined : vectorOf(value);
      if (storage) call.matrices.push(storage);
      if (vector) for (const key of vector[1]) call.numbers.push(vector[0][key]);
      call.shape += storage ? familyOf(storage) : vector ? `v${vector[1].length}` : typeof value === "string" ? `"${value.slice(0, 9)}"` : "-";
    }
    if (call.numbers.length > MAX_NUMBERS) call.shape = "";
    return call;
  };

  /** @type {(list: any) => any} */
  const copyList = (list) => {
    const copy = isArray(list) ? Object.setPrototypeOf(Array.from(list, (item) => (isList(item) ? copyList(item) : isFourVector(item) ? clone(item) : item)), Object.getPrototypeOf(list)) : Object.setPrototypeOf(new Float64Array(list), Float64Array.prototype);
    for (const key of isArray(list) || list.length <= 16 ? Object.keys(list) : []) if (!(key in copy)) copy[key] = list[key];
    return copy;
  };

  /** A copy of a matrix or a vector, of the same class. Any other value is itself. @type {(value: any) => any} */
  const clone = (value) => {
    if (isArray(value) && !value.length) return [];
    if (!storageOf(value) && (typeof value !== "object" || !vectorOf(value))) return value;
    if (isList(value)) return isArray(value) || Object.getPrototypeOf(value).constructor.name.endsWith("Array") ? copyList(value) : /** @type {any} */ (value).slice();
    const copy = Object.assign(Object.create(Object.getPrototypeOf(value)), value);
    for (const key of Object.keys(copy)) if (isList(copy[key])) copy[key] = copyList(copy[key]);
    return copy;
  };

  /** A call's values with other numbers in them. Vectors are copied. @type {(values: any[], change: (number: number, index: number) => number) => any[]} */
  const withNumbers = (values, change) => {
    let index = 0;
    return values.map((value) => {
      if (read([value]).shape === "n") return change(+value, index++);
      if (typeof value !== "object" || storageOf(value) || !vectorOf(value)) return value;
      const copy = clone(value);
      const [holder, keys] = vectorOf(copy) ?? [];
      for (const key of keys ?? []) holder[key] = change(holder[key], index++);
      return copy;
    });
  };

  /** The same function has the same key in every run. @type {(callee: any) => string} */
  const keyOf = ({ fileName, lineNumber, columnNumber }) => (fileName && fileName !== "<built in>" ? `${fileName}:${lineNumber}:${columnNumber}` : "");

  host.matrices = { storageOf, entriesOf, familyOf, pointOf, read, clone, withNumbers, keyOf };
});
