// Memory as the bytes that OpenGL's buffers take.
//
// A *layout* tells how a type is stored. A number's is its name in a `DataView`, an array's is `[element, its size]`, and a
// struct's has `[offset, layout]` for each field.
/* global $cAdd, $cAt, $cDistance, $cPointer, $cPut, $cRefuse */
/* exported $cStored, $cBytes, $cCopyNumbers */

/** The layout and the size of an array's elements, for when it is reached through a `void *`. @type {WeakMap<object, [any, number]>} */
const $cLayouts = new WeakMap();

/** @type {(pointer: any, layout: any, size: number) => any} */
const $cStored = (pointer, layout, size) => {
  const origin = pointer && $cPointer.parts(pointer)[2];
  if (origin && typeof origin === "object") $cLayouts.set(origin, [layout, size]);
  return pointer;
};

/** What lies past the end of the array is zero. @type {(pointer: any, count: number) => ArrayBuffer} */
const $cBytes = (pointer, count) => {
  const [base, start, origin] = $cPointer.parts(pointer);
  const [layout, size] = $cLayouts.get(/** @type {object} */ (origin)) ?? $cRefuse("Only numbers, and structs and arrays of them, can be put in a buffer.");
  const length = Math.max(Math.min(Math.ceil(count / size), base.length - start), 0);
  const bytes = new ArrayBuffer(Math.max(count, length * size));
  if (typeof layout === "string" && Array.isArray(base)) {
    new (Reflect.get(globalThis, `${layout}Array`))(bytes, 0, length).set(base.slice(start, start + length));
    return bytes.slice(0, count);
  }
  /** @type {any} */
  const view = new DataView(bytes);
  /** @type {(of: any) => (value: any, at: number) => void} */
  const writer = (of) => {
    if (typeof of === "string") {
      const set = view[`set${of}`].bind(view);
      return (value, at) => set(at, value, true);
    }
    if (Array.isArray(of)) {
      const write = writer(of[0]);
      return (value, at) => value.forEach((/** @type {unknown} */ item, /** @type {number} */ index) => write(item, at + index * of[1]));
    }
    // Vectors are most of what is sent.
    if (of.x?.[1] === "Float32" && of.y?.[0] === 4 && Object.keys(of).join("") === "xyzw".slice(0, Object.keys(of).length) && Object.values(of).every(([, part]) => part === "Float32")) {
      const floats = new Float32Array(bytes, 0, bytes.byteLength >> 2);
      if (of.w) return (value, at) => ((floats[(at >>= 2)] = value.x), (floats[at + 1] = value.y), (floats[at + 2] = value.z), (floats[at + 3] = value.w));
      if (of.z) return (value, at) => ((floats[(at >>= 2)] = value.x), (floats[at + 1] = value.y), (floats[at + 2] = value.z));
      return (value, at) => ((floats[(at >>= 2)] = value.x), (floats[at + 1] = value.y));
    }
    const fields = Object.keys(of).map((name) => ({ name, offset: of[name][0], write: writer(of[name][1]) }));
    return (value, at) => fields.forEach(({ name, offset, write }) => write(value[name], at + offset));
  };
  const write = writer(layout);
  for (let index = 0; index < length; index++) write(base[start + index], index * size);
  return bytes.slice(0, count);
};

/** `std::copy`, for the long lists of numbers that fill buffers. @type {(from: any, end: any, to: any) => any} */
const $cCopyNumbers = (from, end, to) => {
  const count = $cDistance(end, from);
  if (Array.isArray(from) && Array.isArray(to) && count <= Math.min(from.length, to.length)) for (let at = 0; at < count; at++) to[at] = from[at];
  else for (let at = 0; at < count; at++) $cPut(to, at, $cAt(from, at));
  return $cAdd(to, count);
};
