// The classes of the C++ library. An iterator is a pointer. A map is a sorted array of pairs, and a set
// a sorted array of keys. A string never changes: its methods give the string to put in its place.

/* global $hbWrite, $cFiles, $cAdd, $cAt, $cClass, $cCompare, $cCopy, $cDistance, $cFormat, $cLetter, $cMake,
   $cOutside, $cPut, $cRange, $cWide, $cZero */
/* exported $cString, $cVector, $cQueue, $cMap, $cSet, $cStream */

/** @type {Library} */
const $cString = {
  size: (text) => text.length,
  length: (text) => text.length,
  empty: (text) => text === "",
  find: (text, part, from) => text.indexOf(part, from),
  rfind: (text, part, from) => text.lastIndexOf(part, from),
  find_first_of: (text, letters, from = 0) => [...text].findIndex((it, at) => at >= from && letters.includes(it)),
  find_last_of: (text, letters) => [...text].findLastIndex((it) => letters.includes(it)),
  compare: $cCompare,
  at: (text, index) =>
    index >= 0 && index < text.length ? text.charCodeAt(index) : $cOutside(index, text.length),
  front: (text) => $cString.at(text, 0),
  back: (text) => $cString.at(text, text.length - 1),
  c_str: (text) => text,
  data: (text) => text,
  begin: (text) => text,
  end: (text) => $cAdd(text, text.length),
  substr: (text, from = 0, count = -1) => text.slice(from, count < 0 ? undefined : from + count),
  append: (text, more) => text + more,
  push_back: (text, more) => text + more,
  assign: (_, other) => other,
  clear: () => "",
  pop_back: (text) => text.slice(0, -1),
  replace: (text, from, count, other) =>
    text.slice(0, from) + other + (count < 0 ? "" : text.slice(from + count)),
  erase: (text, from = 0, count = -1) => $cString.replace(text, from, count, ""),
  insert: (text, from, other) => $cString.replace(text, from, 0, other),
  put: (text, index, code) => ($cString.at(text, index), $cString.replace(text, index, 1, $cLetter(code))),
};

/** @type {Library} */
const $cVector = {
  size: (vector) => vector.length,
  empty: (vector) => vector.length === 0,
  push_back: (vector, value) => vector.push(value),
  push_front: (vector, value) => vector.unshift(value),
  pop_back: (vector) => ($cAt(vector, 0), vector.pop()),
  pop_front: (vector) => ($cAt(vector, 0), vector.shift()),
  remove: (vector, value) =>
    vector.splice(0, Infinity, ...vector.filter((/** @type {any} */ x) => x !== value)),
  clear: (vector) => (vector.length = 0),
  reserve() {},
  reverse: (vector) => vector.reverse(),
  sort: (vector, less) => vector.sort(less ? (/** @type {any} */ a, /** @type {any} */ b) => less(b, a) - less(a, b) : $cCompare),
  swap: (vector, other) => other.push(...vector.splice(0, Infinity, ...other.splice(0))),
  resize(vector, shape, length, value) {
    if (length < 0) $cOutside(length, vector.length);
    while (vector.length < length) vector.push(value === undefined ? $cMake(shape) : $cCopy(value, shape));
    vector.length = length;
    return vector;
  },
  assign: (vector, shape, length, value) => (
    $cVector.clear(vector),
    $cVector.resize(vector, shape, length, value)
  ),
  fill: (vector, shape, value) => $cVector.assign(vector, shape, vector.length, value),
  at: (vector, index) => (index >= 0 && index < vector.length ? $cAdd(vector, index) : $cOutside(index, vector.length)),
  begin: (vector) => vector,
  end: (vector) => $cAdd(vector, vector.length),
  back: (vector) => $cAdd(vector, Math.max(vector.length - 1, 0)),
  erase: (vector, from, to) => (vector.splice($cDistance(from, vector), to ? $cDistance(to, from) : 1), from),
  insert(vector, ...rest) {
    const [shape, before, from, to] = rest.length === 2 ? [null, rest[0], [rest[1]], $cAdd([], 1)] : rest;
    const values = typeof from === "number" ? new Array(from).fill(to) : $cRange(from, to);
    vector.splice($cDistance(before, vector), 0, ...values.map((value) => $cCopy(value, shape)));
    return before;
  },
};
for (const [name, aliases] of Object.entries({
  size: "capacity",
  push_back: "push emplace emplace_back",
  push_front: "emplace_front",
  pop_back: "pop",
  reserve: "shrink_to_fit",
  begin: "cbegin data front",
  end: "cend",
  back: "top",
})) {
  for (const alias of aliases.split(" ")) $cVector[alias] = $cVector[name];
}

/** @type {Library} */
const $cQueue = { pop: $cVector.pop_front };

/** @type {(keyOf: (element: any) => any) => Library} */
const $cSorted = (keyOf) => {
  /**
   * Where a key is or would go, and whether it is there.
   * @type {(elements: any[], key: any) => [number, boolean]}
   */
  const search = (elements, key) => {
    let [low, high] = [0, elements.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ($cCompare(keyOf(elements[middle]), key) < 0) low = middle + 1;
      else high = middle;
    }
    return [low, low < elements.length && $cCompare(keyOf(elements[low]), key) === 0];
  };
  /** @type {Library} */
  const methods = {
    create: (values) =>
      values.reduce((/** @type {any} */ all, /** @type {any} */ x) => (methods.insert(all, x), all), []),
    count: (elements, key) => +search(elements, key)[1],
    find(elements, key) {
      const [index, isThere] = search(elements, key);
      return $cAdd(elements, isThere ? index : elements.length);
    },
    insert(elements, element) {
      const [index, isThere] = search(elements, keyOf(element));
      if (!isThere) elements.splice(index, 0, element);
      return elements[index];
    },
    erase: (elements, key) =>
      $cVector.erase(elements, typeof key === "object" ? key : methods.find(elements, key)),
  };
  return { ...methods, contains: methods.count, emplace: methods.insert };
};

const $cSet = $cSorted((key) => key);

/** @type {Library} */
const $cMap = {
  ...$cSorted((pair) => pair.first),
  entry: (map, first, shape) =>
    $cMap.insert(map, { first, second: $cMap.count(map, first) ? null : $cMake(shape) }),
  at: (map, key) => [$cAt($cMap.find(map, key), 0).second],
};

/** The console, a string stream, or a file that could not be opened. */
class $cStreamShape {}
$cClass($cStreamShape, [], { text: "", hasFailed: false, isFixed: false, hasWords: false, width: 0 }, "", "");

/** @type {Library} */
const $cStream = (() => {
  const terminal = $cZero($cStreamShape);
  /** @type {(stream: any, pattern: RegExp) => string | undefined} */
  const read = (stream, pattern) => {
    const match = stream.text === "" ? null : pattern.exec(stream.text);
    if (match === null) stream.hasFailed = $cFiles.read(true);
    stream.text = stream.text.slice(match?.[0].length);
    return match?.[1];
  };
  /** @type {Library} */
  const methods = {
    console: () => terminal,
    create: (text) => Object.assign($cZero($cStreamShape), { text, hasFailed: /\.[a-z]{2,4}$/i.test(text) && !$cFiles.miss() }),
    open: (stream) => Object.assign(stream, { hasFailed: !$cFiles.miss() }),
    width: (stream, width) => Object.assign(stream, { width }),
    ...{ tellg: () => -1, peek: () => $cFiles.read(-1), gcount: () => 0 },
    put(stream, value, kind) {
      if (kind === "" && value?.constructor === Object) return Object.assign(stream, value);
      let text = typeof value === "object" ? "0x1000" : String(value);
      if (typeof value === "boolean" && !stream.hasWords) text = String(+value);
      else if (kind === "unsigned") text = String($cWide(value));
      else if (typeof value === "number" && kind === "char") text = $cLetter(value);
      else if (typeof value === "number" && kind !== "int") {
        text = $cFormat(stream.isFixed ? "%.*f" : "%.*g", [stream.precision ?? 6, value], String);
      }
      text = text[stream.isLeft ? "padEnd" : "padStart"](stream.width, stream.fill);
      stream.width = 0;
      if (stream === terminal) $hbWrite(text);
      else stream.text += text;
      return stream;
    },
    take(stream, to, kind) {
      const pattern = kind === "text" ? /^\s*(\S+)/ : kind === "char" ? /^\s*(\S)/ : /^\s*([-+]?[\d.]+)/;
      const word = read(stream, pattern);
      if (word === undefined) return stream;
      const number = kind === "int" || kind === "unsigned" ? Math.trunc(+word) : kind === "float" ? Math.fround(+word) : +word;
      $cPut(to, 0, kind === "text" ? word : kind === "char" ? word.charCodeAt(0) : number);
      return stream;
    },
    line(stream, to, end) {
      const code = (end ? $cAt(end, 0) : 10).toString(16).padStart(4, "0");
      $cPut(to, 0, read(stream, new RegExp(`^([^\\u${code}]*)\\u${code}?`)) ?? "");
      return stream;
    },
    str: (stream, text) => (stream.text = text ?? stream.text),
    good: (stream) => !stream.hasFailed,
    fail: (stream) => stream.hasFailed,
    eof: (stream) => stream.hasFailed || stream.text === "",
    is_open: () => false,
    clear: (stream) => Object.assign(stream, { hasFailed: false }),
    precision: (stream, precision) => Object.assign(stream, { precision }),
  };
  for (const name of ["get", "getline", "read"])
    methods[name] = (stream) => Object.assign(stream, { hasFailed: $cFiles.read(true) });
  for (const name of ["close", "flush", "ignore", "write", "seekg", "setf"])
    methods[name] = (stream) => stream;
  return methods;
})();
