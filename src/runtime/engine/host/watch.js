// The hook of a `// @watch` comment: it notes an object's fields, with its links as the names of what they lead to.
// It runs at every call of a traversal, so it keeps to plain loops: the engine's iterators are slow.

(/** @param {Host} host */ (host) => {
  const [MAX_FIELDS, MAX_ITEMS, MAX_LETTERS, MAX_WRITTEN] = [12, 6, 60, 256];
  /** A pointer of C may be an array, or a place in one. @type {(value: any) => any} */
  const target = (value) => {
    const parts = value?.constructor?.parts?.(value);
    const found = parts ? parts[0][parts[1]] : value;
    return Array.isArray(found) && typeof found[0] === "object" ? found[0] : found;
  };
  /** @type {(value: any) => string} */
  const nameOf = ({ name }) => {
    if (!Array.isArray(name)) return String(name ?? "an object").slice(0, MAX_LETTERS);
    const end = name.indexOf(0);
    return String.fromCharCode.apply(null, name.slice(0, end < 0 || end > 40 ? 40 : end));
  };
  /** Writing a fraction out is slow, and most fields keep their values. @type {Map<number, string>} */
  const written = new Map();
  /** @type {(number: number) => string} */
  const write = (number) => {
    if (written.size >= MAX_WRITTEN) written.clear();
    const text = `${Math.round(number * 100) / 100}`;
    written.set(number, text);
    return text;
  };
  /** @type {(value: any) => string} */
  const describe = (value) => {
    if (typeof value === "number") return written.get(value) ?? write(value);
    if (value == null) return "null";
    if (typeof value !== "object") return typeof value === "function" ? `${value.name}()` : String(value).slice(0, MAX_LETTERS);
    if (Array.isArray(value)) {
      let text = value.length ? describe(value[0]) : "";
      for (let index = 1; index < value.length && index < MAX_ITEMS; index++) text += ", " + describe(value[index]);
      return text;
    }
    const object = target(value);
    for (const key in object) if (typeof object[key] !== "number" && Object.hasOwn(object, key)) return `→ ${nameOf(object)}`;
    return describe(Object.values(object));
  };
  Object.defineProperty(globalThis, "$hbWatch", {
    /** @type {(value: unknown, name: string) => void} */
    value(value, name) {
      const object = value && typeof value === "object" ? target(value) : undefined;
      const keys = Object.keys(object ?? {});
      let row = `${name}\0${object ? nameOf(object) : describe(value)}`;
      for (let index = 0, left = MAX_FIELDS; index < keys.length && left; index++) {
        const key = keys[index];
        if (key === "name") continue;
        row += "\0" + key + "\0" + describe(object[key]);
        left--;
      }
      host.api.$watch(row.toWellFormed());
    },
  });
});
