// A member's angle may be made into a matrix while the program starts, and the matrix kept. A pose has to reach such an
// angle just as it is read, which is before its object has a name. So the first run finds out the names of all that are read.

(/** @param {Host} host */ (host) => {
  const MAX_ANGLES = 400;
  /** In the order of their first reading. @type {(string | null)[]} */
  const paths = host.learned?.angles?.paths ?? [];
  /** For each object, the place of each of its angles in that order. @type {WeakMap<object, Record<string, number>>} */
  const places = new WeakMap();
  /** @type {{object: object, key: string, isStored: boolean}[]} */
  const angles = [];

  /** @type {(object: any, key: string) => unknown} */
  const read = (object, key) => {
    const own = places.get(object) ?? {};
    if (host.shader.hasBegun) {
      if (key in own) angles[own[key]].isStored = false;
      return object;
    }
    if (!(key in own) && angles.length < MAX_ANGLES) places.set(object, Object.assign(own, { [key]: angles.push({ object, key, isStored: true }) - 1 }));
    const posed = host.posed(paths[own[key]] ?? "");
    if (posed !== undefined) object[key] = posed;
    return object;
  };
  Object.defineProperty(globalThis, "$hbAngle", { value: read });

  host.storedAngles = new Set(paths);
  host.learners.angles = (found) => {
    found.paths = angles.map(({ object, key, isStored }) => (isStored && host.pathOf(object) ? `${host.pathOf(object)}.${key}` : null));
  };
});
