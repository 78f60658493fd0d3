// Which line made each node, hung it from its parent, and last set each of its numbers. See instrument/scene_graph.rs.

(/** @param {Host} host */ (host) => {
  const { api, place, three } = host;
  const AXES = ["x", "y", "z"];
  /** More turns than this, each about another axis than the last, are shown as one. */
  const MAX_TURNS = 6;
  let writes = 0;

  /** @type {<T>(object: object, key: string, value: T) => T} */
  const hide = (object, key, value) => {
    Object.defineProperty(object, key, { value, writable: true });
    return value;
  };

  /** The sites of a vector's x, y and z, and when it was last written. @type {(vector: any) => number[]} */
  const sitesOf = (vector) => vector.$sites ?? hide(vector, "$sites", [0, 0, 0, 0]);

  /** @type {(vector: any, site: number, axis?: string) => any} */
  const wrote = (vector, site, axis = "") => {
    if (typeof vector !== "object" || !vector || !Object.isExtensible(vector)) return vector;
    const [sites, index] = [sitesOf(vector), AXES.indexOf(axis)];
    if (index < 0) sites[0] = sites[1] = sites[2] = -site;
    else sites[index] = site;
    sites[3] = ++writes;
    if (vector.elements) three.hasHandSetMatrices = true;
    return vector;
  };

  /** @type {(node: any) => NodeNote} */
  const noteOf = (node) => node.$note ?? hide(node, "$note", { made: 0, added: 0, name: "", moving: 0, turns: undefined, turnedAt: 0 });

  Object.defineProperties(globalThis, {
    $hbWrote: { value: wrote },
    $hbMade: {
      /** @type {(object: any, site: number) => unknown} */
      value(object, site) {
        if (three.THREE && object instanceof three.THREE.Object3D) noteOf(object).made ||= site;
        return object;
      },
    },
  });

  /** Whether its rotation was last set by its angles. @type {(node: any) => boolean} */
  const isByAngles = (node) => (node.rotation.$sites?.[3] ?? 0) >= (node.quaternion.$sites?.[3] ?? 0);

  /** A node's rotation as a list of turns, if `rotateX` and its like made it. @type {(node: any) => Turn[] | undefined} */
  const turnsOf = (node) => (node.$note?.turns && node.$note.turnedAt === node.quaternion.$sites[3] ? node.$note.turns : undefined);

  /** @type {(node: any) => Turn[]} */
  const anglesAsTurns = ({ rotation, eulerOrder }) =>
    [...(rotation.order ?? eulerOrder)]
      .map((letter) => "XYZ".indexOf(letter))
      .map((axis) => ({ axis, radians: rotation[AXES[axis]], site: Math.abs(rotation.$sites?.[axis] ?? 0) }))
      .filter((turn) => turn.radians);

  /** @type {(prototype: any, name: string, after: (node: any, given: any[], site: number, before: any) => void, before?: (node: any, given: any[]) => unknown) => void} */
  const watch = (prototype, name, after, before) => {
    const method = prototype[name];
    if (!method) return;
    prototype[name] = function (/** @type {any[]} */ ...given) {
      const [site, earlier] = [place[0], before?.(this, given)];
      const result = method.apply(this, given);
      after(this, given, site, earlier);
      return result;
    };
  };

  three.installers.push((/** @type {any} */ THREE) => {
    const nodes = THREE.Object3D.prototype;
    AXES.forEach((letter, axis) => {
      const turnsSoFar = (/** @type {any} */ node) => (isByAngles(node) ? anglesAsTurns(node) : turnsOf(node));
      watch(nodes, `rotate${letter.toUpperCase()}`, (node, [radians], site, turns) => {
        const last = turns?.at(-1)?.axis === axis ? turns.at(-1) : undefined;
        const all = turns && [...turns.slice(0, last ? -1 : undefined), { axis, radians: radians + (last?.radians ?? 0), site }];
        Object.assign(noteOf(node), { turns: all?.length <= MAX_TURNS ? all : undefined, turnedAt: wrote(node.quaternion, site).$sites[3] });
      }, turnsSoFar);
    });
    const turning = "rotateOnAxis rotateOnWorldAxis applyQuaternion lookAt setRotationFromAxisAngle setRotationFromEuler setRotationFromMatrix setRotationFromQuaternion";
    // The library's own `rotateX` calls `rotateOnAxis`, and has the last word.
    for (const name of turning.split(" ")) watch(nodes, name, (node, _, site) => wrote(node.quaternion, site));
    watch(nodes, "translateOnAxis", (node, _, site) => wrote(node.position, site));
    for (const name of ["applyMatrix", "applyMatrix4"]) {
      watch(nodes, name, (node, _, site) => [node.position, node.scale, node.quaternion].forEach((vector) => wrote(vector, site)));
    }
    watch(nodes, "copy", (node, [from], site) => {
      for (const field of ["position", "rotation", "quaternion", "scale"]) {
        if (from[field]?.$sites) sitesOf(node[field]).splice(0, 4, ...from[field].$sites);
      }
      const { made, turns, turnedAt } = noteOf(from);
      Object.assign(noteOf(node), { made: made || site, turns, turnedAt, original: from });
    });

    let isAttaching = false;
    watch(nodes, "attach", () => (isAttaching = false), () => (isAttaching = true));
    const parentsOf = (/** @type {unknown} */ _, /** @type {any[]} */ children) => children.map((child) => child?.parent);
    watch(nodes, "add", (parent, children, site, earlier) => {
      three.isGraphChanged = true;
      if (children.length > 1 || !(children[0] instanceof THREE.Object3D)) return;
      const [[child], [former]] = [children, earlier];
      const note = noteOf(child);
      const isTakenAway = former && former !== parent && !isAttaching && ![former, parent].some((it) => it instanceof THREE.Scene);
      if (isTakenAway && !three.renders) {
        const [name, first, second] = [child, former, parent].map(three.nameOf);
        const message = `A node has one parent, so adding \`${name}\` to \`${second}\` takes it away from \`${first}\`.`;
        api.$report("two-parents", site, message, "To show it in both places, add a `clone()` of it.");
      }
      note.added = site;
    }, parentsOf);
  });

  Object.assign(three, { AXES, noteOf, wrote, isByAngles, turnsOf });
});
