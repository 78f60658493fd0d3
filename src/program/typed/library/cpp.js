// The classes of the C++ library. An iterator is a pointer. A map is a sorted array of pairs, and a set
// a sorted array of keys. A string never changes: its methods give the string to put in its place.

/* global $cAdd, $cAt, $cCompare, $cCopy, $cDistance, $cLetter, $cMake, $cOutside, $cPointer, $cRange */
/* exported $cString, $cVector, $cQueue, $cMap, $cSet */

/** @type {Library} */
const $cString = {
  size: (text) => text.length,
  length: (text) => text.length,
  empty: (text) => text === "",
  find: (text, part, from) => text.indexOf(part, from),
  rfind: (text, part, from) => text.lastIndexOf(part, from),
  find_first_of: (text, letters, from = 0) => [...text].findIndex((it, at) => at >= from && letters.includes(it)),
  find_last_of: (text, letters) => [...text].findLastIndex((it) => letters.includes(it)),
  find_first_not_of: (text, letters, from = 0) => [...text].findIndex((it, at) => at >= from && !letters.includes(it)),
  find_last_not_of: (text, letters) => [...text].findLastIndex((it) => !letters.includes(it)),
  resize: (text, length, code = 0) => text.slice(0, length).padEnd(length, $cLetter(code)),
  reserve: (text) => text,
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
  swap(vector, other) {
    const own = vector.splice(0);
    $cVector.insertAll(vector, vector, other.splice(0));
    $cVector.insertAll(other, other, own);
  },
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
  assignRange(vector, shape, from, to) {
    const values = $cRange(from, to).map((value) => $cCopy(value, shape));
    $cVector.clear(vector);
    $cVector.insertAll(vector, vector, values);
  },
  fill: (vector, shape, value) => $cVector.assign(vector, shape, vector.length, value),
  at: (vector, index) => (index >= 0 && index < vector.length ? $cAdd(vector, index) : $cOutside(index, vector.length)),
  begin: (vector) => vector,
  end: (vector) => $cAdd(vector, vector.length),
  back: (vector) => $cAdd(vector, Math.max(vector.length - 1, 0)),
  erase: (vector, from, to) => (vector.splice($cDistance(from, vector), to ? $cDistance(to, from) : 1), from),
  insertAll(vector, before, values) {
    // A mesh has more numbers than a call can have arguments.
    for (const value of values.concat(vector.splice($cDistance(before, vector)))) vector.push(value);
    return before;
  },
  insert(vector, ...rest) {
    const [shape, before, from, to] = rest.length === 2 ? [null, rest[0], [rest[1]], $cAdd([], 1)] : rest;
    const values = typeof from === "number" ? new Array(from).fill(to) : $cRange(from, to);
    return $cVector.insertAll(vector, before, values.map((value) => $cCopy(value, shape)));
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
    erase(elements, key) {
      if (key === elements || key instanceof $cPointer) return $cVector.erase(elements, key);
      const [index, isThere] = search(elements, key);
      return elements.splice(index, Number(isThere)).length;
    },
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
