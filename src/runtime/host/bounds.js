// Some of the engine's own methods loop without ever looking at the clock, so that one call could outlast
// every limit. These refuse the sizes at which that happens.

(/** @param {Host} host */ (host) => {
  /** More would not fit in the heap, if the array had no holes. */
  const MOST_ITEMS = 2 ** 24;
  /** The letters of a text times those of what is looked for in it. */
  const MOST_PAIRS = 1e9;
  /** After work of this size, it is worth a look at the clock. */
  const LARGE = 1e5;
  const { apply } = Reflect;
  const { isArray } = Array;

  /** @type {(size: number, most: number, message: string) => void} */
  const weigh = (size, most, message) => {
    if (size > most) throw Object.assign(new RangeError(message), { name: "Limit" });
    host.checkLimits();
  };
  /** @type {(list: any) => void} */
  const checkList = (list) => {
    if (list?.length > LARGE) weigh(list.length, MOST_ITEMS, "out of memory");
  };
  /** @type {(list: any, depth: number) => void} */
  const checkNested = (list, depth) => {
    checkList(list);
    if (depth >= 1) for (let at = 0; at < list.length; at++) if (isArray(list[at])) checkNested(list[at], depth - 1);
  };

  /** @type {(prototype: any, names: string, check: (self: any, given: any[]) => void) => void} */
  const guard = (prototype, names, check) => {
    for (const name of names.split(" ")) {
      const method = prototype[name];
      prototype[name] = function (/** @type {any[]} */ ...given) {
        check(this, given);
        return apply(method, this, given);
      };
    }
  };
  const arrays = Array.prototype;
  guard(arrays, "copyWithin join reverse shift slice sort splice toLocaleString unshift", checkList);
  guard(arrays, "concat", (list, given) => checkNested([list, ...given], 1));
  guard(arrays, "flat", (list, [depth = 1]) => checkNested(list, depth));
  const { flat, map } = arrays;
  arrays.flatMap = function (/** @type {any[]} */ ...given) {
    return apply(flat, apply(map, this, given), []);
  };
  guard(String.prototype, "includes indexOf lastIndexOf replace replaceAll split", (text, given) => {
    const pairs = text?.length * given[0]?.length;
    if (pairs > LARGE) weigh(pairs, MOST_PAIRS, "This search goes past the limit of a billion pairs of letters.");
  });
});
