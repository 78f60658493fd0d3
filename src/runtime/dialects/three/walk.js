// Walks the graph as a stack would: a push, the node's translation, turns and scale, its draw, its children, and a pop.
// This runs for every node of every frame, so it keeps to plain loops.

(/** @param {Host} host */ (host) => {
  const { api, three } = host;
  const { $enter, $leave } = api;
  const { isByAngles, turnsOf } = three;
  const { abs } = Math;
  const [POSITION, SCALE, ANGLE, TURN, QUATERNION] = [0, 1, 2, 3, 4];
  /** Bits of a note's `moving`, after one for each axis of rotation. */
  const [SLIDES, STRETCHES] = [8, 16];
  const [MAX_DEPTH, MAX_INSTANCES] = [200, 20000];
  const NONE = [0, 0, 0, 0];
  /** @type {Record<string, number[]>} */
  const ORDERS = { XYZ: [0, 1, 2], XZY: [0, 2, 1], YXZ: [1, 0, 2], YZX: [1, 2, 0], ZXY: [2, 0, 1], ZYX: [2, 1, 0] };

  /** Of a vector's sites, that of a number which is not at rest. A site is negative if it set all three. @type {(sites: number[], x: number, y: number, z: number) => number} */
  const siteOf = (sites, x, y, z) => abs((x && sites[0]) || (y && sites[1]) || (z && sites[2]) || sites[0] || sites[1] || sites[2]);

  /** @type {(node: any, factors: number[]) => void} */
  const addQuaternion = ({ quaternion: { x, y, z, w, $sites } }, factors) => {
    const longest = abs(x) > abs(y) ? (abs(x) > abs(z) ? x : z) : abs(y) > abs(z) ? y : z;
    const length = Math.hypot(x, y, z) * (longest < 0 ? -1 : 1);
    if (length) factors.push(QUATERNION, abs($sites[0]), x / length, y / length, z / length, 2 * Math.atan2(length, w));
    else factors.push(QUATERNION, abs($sites[0]), 0, 1, 0, 0);
  };

  /** A factor that does nothing is left out, unless it is known to move. @type {(node: any, note: NodeNote) => number[]} */
  const factorsOf = (node, note) => {
    const { position: p, rotation: r, scale: s } = node;
    /** @type {number[]} */
    const factors = [];
    if (p.x !== 0 || p.y !== 0 || p.z !== 0) note.moving |= SLIDES;
    if (note.moving & SLIDES) factors.push(POSITION, siteOf(p.$sites ?? NONE, p.x, p.y, p.z) || note.made, +p.x, +p.y, +p.z, 0);
    const turns = node.quaternion.$sites && !isByAngles(node) ? turnsOf(node) ?? null : undefined;
    if (turns) for (const { axis, radians, site } of turns) factors.push(TURN, site, +(axis === 0), +(axis === 1), +(axis === 2), radians);
    else if (turns === null) addQuaternion(node, factors);
    else {
      const [order, sites] = [ORDERS[r._order ?? node.eulerOrder] ?? ORDERS.XYZ, r.$sites ?? NONE];
      for (let index = 0; index < 3; index++) {
        const axis = order[index];
        const radians = axis === 0 ? r._x ?? r.x : axis === 1 ? r._y ?? r.y : r._z ?? r.z;
        if (radians !== 0 || sites[axis] > 0) note.moving |= 1 << axis;
        if (note.moving & (1 << axis)) factors.push(ANGLE, abs(sites[axis]) || note.made, +(axis === 0), +(axis === 1), +(axis === 2), +radians);
      }
    }
    if (s.x !== 1 || s.y !== 1 || s.z !== 1) note.moving |= STRETCHES;
    if (note.moving & STRETCHES) factors.push(SCALE, siteOf(s.$sites ?? NONE, s.x - 1, s.y - 1, s.z - 1) || note.made, +s.x, +s.y, +s.z, 0);
    return factors;
  };

  /** @type {(node: any, note: NodeNote) => void} */
  const drawInstances = (node, note) => {
    const [local, world] = [new three.THREE.Matrix4(), new three.THREE.Matrix4()];
    for (let index = 0; index < Math.min(node.count, MAX_INSTANCES); index++) {
      node.getMatrixAt(index, local);
      $enter(note.name, null, note.made, [POSITION, note.made, 0, 0, 0, 0], world.multiplyMatrices(node.matrixWorld, local).elements, local.elements);
      three.draw(node);
      $leave(note.made);
    }
  };

  /** @type {(node: any, depth: number) => void} */
  const walk = (node, depth) => {
    const { $note: note, children } = node;
    if (!(node instanceof three.THREE.Object3D) || node.visible === false || !note) return;
    if (depth > MAX_DEPTH) throw new RangeError("stack overflow");
    if (depth === 40) host.deepen();
    const isDrawn = node.geometry && node.material;
    // The scene itself, and a light or a camera that stands alone in it, are no part of the model.
    const isAside = depth === 1 && !isDrawn && !children.length && (node instanceof three.THREE.Light || node instanceof three.THREE.Camera);
    if (isAside) return;
    const factors = factorsOf(node, note);
    const isNode = !three.isOnlyLooking && (depth > 0 || isDrawn || factors.length > 0);
    const site = note.added || note.made;
    if (isNode && node.matrixAutoUpdate) $enter(note.name, note.key, site, factors, node.matrixWorld.elements);
    else if (isNode) {
      const { elements, $sites = NONE } = node.matrix;
      const given = [note.name, note.key, site, $sites[3] ? [POSITION, abs($sites[0]), 0, 0, 0, 0] : factors, node.matrixWorld.elements];
      $enter(...given, ...($sites[3] || !factors.length ? [elements, host.matrices?.heldOf(node.matrix)] : []));
    }
    if (isNode && isDrawn) {
      if (node.isSkinnedMesh) api.$warn("The bending of a skin by its bones");
      if (node.isInstancedMesh) drawInstances(node, note);
      else three.draw(node);
    }
    for (let index = 0; index < children.length; index++) walk(children[index], depth + 1);
    if (isNode) $leave(site);
  };
  three.walk = walk;
});
