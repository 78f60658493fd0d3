// What the program calls its objects, so that the nodes of a scene graph can go by their own names.

(/** @param {Host} host */ (host) => {
  /** @type {WeakMap<object, string>} */
  const names = new WeakMap();
  /** Those whose name is that of a top-level variable, which no later name replaces. @type {WeakSet<object>} */
  const settled = new WeakSet();

  host.nameObject = (value, name, isLasting) => {
    if (typeof value !== "object" || !value || settled.has(value)) return value;
    names.set(value, name);
    if (isLasting) settled.add(value);
    return value;
  };
  host.nameOf = (object) => names.get(object);
  Object.defineProperties(globalThis, {
    $hbName: { value: host.nameObject },
    $hbAbout: {
      /** @type {(scope: Scope, object: any) => void} */
      value(scope, object) {
        if (typeof object !== "object" || !object || (object.$isHost && !object.$addedKeys)) return;
        const stated = Object.getOwnPropertyDescriptor(object, "name")?.value;
        scope[4] = typeof stated === "string" ? stated.slice(0, 40).toWellFormed() : (names.get(object) ?? "");
      },
    },
  });
});
