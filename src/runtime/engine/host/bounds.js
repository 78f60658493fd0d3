// Some of the engine's own methods loop without counting their work, so that one call could outlast
// every limit. These count it for them, and refuse the sizes at which that is too late.

(/** @param {Host} host */ (host) => {
  /** More would not fit in the heap, if the array had no holes. */
  const MOST_ITEMS = 2 ** 24;
  /** The letters of a text times those of what is looked for in it. */
  const MOST_PAIRS = 1e9;
  /** Work of this size is worth counting. */
  const LARGE = 1e3;
  const { apply } = Reflect;
  const { isArray } = Array;

  /** @type {(size: number, most: number, message: string, work: number) => void} */
  const weigh = (size, most, message, work) => {
    if (size > most) throw Object.assign(new RangeError(message), { name: "Limit" });
    host.checkLimits(work);
  };
  /** @type {(list: any) => void} */
  const checkList = (list) => {
    if (list?.length > LARGE) weigh(list.length, MOST_ITEMS, "out of memory", list.length / 8);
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
  guard(arrays, "copyWithin fill includes indexOf join lastIndexOf reverse shift slice sort splice toLocaleString unshift", checkList);
  guard(arrays, "concat", (list, given) => checkNested([list, ...given], 1));
  guard(arrays, "flat", (list, [depth = 1]) => checkNested(list, depth));
  const { flat, map } = arrays;
  arrays.flatMap = function (/** @type {any[]} */ ...given) {
    return apply(flat, apply(map, this, given), []);
  };
  guard(String.prototype, "repeat", (text, [times]) => {
    if (text?.length * times > LARGE) host.checkLimits(Math.min(text.length * times, MOST_ITEMS) / 16);
  });
  guard(String.prototype, "includes indexOf lastIndexOf replace replaceAll split", (text, given) => {
    const pairs = text?.length * given[0]?.length;
    const refusal = "This search goes past the limit of a billion pairs of letters.";
    if (pairs > LARGE) weigh(pairs, MOST_PAIRS, refusal, text.length / 32);
  });
});
