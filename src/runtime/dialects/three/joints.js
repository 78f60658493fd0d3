// What a pose needs of the graph: names for the nodes, rotations that sliders hold, and a way back to the start of a frame.

(/** @param {Host} host */ (host) => {
  const { three } = host;
  const { AXES, noteOf, wrote } = three;
  /** The nodes that can have sliders. @type {Map<string, any>} */
  const byKey = new Map();
  /** @type {Map<string, number>} */
  const namesakes = new Map();
  /** @type {Map<string, number>} */
  const held = new Map();
  /** All that have been rendered, and the clocks. @type {any[]} */
  let nodes = [];
  /** @type {Set<any>} */
  const clocks = new Set();

  /** @type {(name: string) => [string, string] | []} */
  const parse = (name) => (/\.rotation\.[xyz]$/.test(name) ? [name.slice(0, -".rotation.x".length), name.slice(-1)] : []);

  /** @type {(node: any) => string} */
  three.nameOf = (node) => {
    const own = (typeof node.name === "string" && node.name) || host.nameOf(node) || (node.$note?.original && three.nameOf(node.$note.original));
    const isLibrarys = three.THREE[node.constructor.name] === node.constructor || node.constructor.name.length < 3;
    const isShape = isLibrarys && node.geometry && !/Helper$/.test(node.type);
    const kind = (isShape && node.geometry.type?.replace(/(Buffer)?Geometry$/, "")) || (isLibrarys ? node.type : node.constructor.name) || "node";
    return String(own || kind[0].toLowerCase() + kind.slice(1)).slice(0, 40).toWellFormed();
  };

  const mentionedAxes = (/** @type {any} */ node) => AXES.filter((/** @type {string} */ axis) => [node.name, host.nameOf(node)].some((name) => host.turnedNodes.includes(`${name}.${axis}`)));

  /** Names the nodes that are new, and gives all of them. @type {(scene: any) => any[]} */
  three.survey = (scene) => {
    const found = [];
    for (const pending = [scene]; pending.length; ) {
      const node = pending.pop();
      if (!(node instanceof three.THREE.Object3D)) continue;
      const note = noteOf(node);
      if (!note.name) {
        note.name = three.nameOf(node);
        note.moving = host.learned?.moving?.[node.id] ?? 0;
        for (const axis of mentionedAxes(node)) note.moving |= 1 << AXES.indexOf(axis);
      }
      const isPart = node !== scene && !/Helper$|Light$|Camera$/.test(node.type);
      if (!note.key && isPart && (node.children.length || mentionedAxes(node).length)) {
        const count = (namesakes.get(note.name) ?? 0) + 1;
        namesakes.set(note.name, count);
        byKey.set((note.key = note.name.replace(/\s+/g, "_") + (count > 1 ? `_${count}` : "")), node);
      }
      found.push(node);
      for (let index = node.children.length; index--; ) pending.push(node.children[index]);
    }
    nodes = [...new Set([...nodes.filter((node) => node.parent), ...found])];
    return found;
  };

  three.hold = () => {
    for (const [name, value] of held) {
      const [key, axis] = parse(name);
      const node = byKey.get(key ?? "");
      if (!node || !axis) continue;
      node.rotation[axis] = value;
      const index = AXES.indexOf(axis);
      wrote(node.rotation, Math.abs(node.rotation.$sites?.[index] || node.quaternion.$sites?.[0] || 0), axis);
      node.$note.moving |= 1 << index;
    }
  };

  const { start, change, reading, survey, probe } = host;
  host.holds = (names) => names.every((name) => byKey.has(parse(name)[0] ?? ""));
  host.start = (pose, defaults) => {
    for (const name of Object.keys(pose)) if (parse(name).length) held.set(name, pose[name]);
    start(pose, defaults);
  };
  host.change = (changes) => {
    const others = Object.entries(changes).filter(([name, value]) => !(host.holds([name]) && held.set(name, value)));
    return change(Object.fromEntries(others));
  };
  host.probe = (name, value) => {
    if (!name || !host.holds([name])) return probe(name, value);
    const before = held.get(name);
    held.set(name, value);
    probe("", 0);
    return before === undefined ? held.delete(name) : !!held.set(name, before);
  };
  host.reading = (name) => {
    const [key, axis] = parse(name);
    return byKey.get(key ?? "")?.rotation[axis ?? ""] ?? reading(name);
  };
  host.survey = () => {
    const starts = JSON.parse(survey());
    for (const [key, node] of byKey) {
      const turns = three.turnsOf(node)?.map((/** @type {Turn} */ turn) => turn.axis);
      const used = AXES.map((/** @type {string} */ axis, /** @type {number} */ index) => turns?.includes(index) ?? !!(node.$note.moving & (1 << index) || node.rotation[axis]));
      AXES.forEach((/** @type {string} */ axis, /** @type {number} */ index) => {
        const turn = used[index] ? "used" : used.includes(true) || !node.matrixAutoUpdate ? "unused" : "open";
        starts.push({ path: `${key}.rotation.${axis}`, value: node.rotation[axis], independent: false, is_control: false, is_flag: false, turn });
      });
    }
    return JSON.stringify(starts);
  };

  // A number that is 0 at rest has no step, so a first run finds out which of them move.
  host.learners.moving = (found) => {
    three.isOnlyLooking = true;
    try {
      host.probeAll();
    } finally {
      three.isOnlyLooking = false;
      for (const node of nodes) if (node.$note.moving) found[node.id] = node.$note.moving;
    }
  };

  /** @type {[any, object][]} */
  let times = [];
  host.keepers.push({
    remember() {
      for (let index = nodes.length; index--; ) {
        const { position: p, rotation: r, quaternion: q, scale: s, $note: note } = nodes[index];
        note.kept = [p.x, p.y, p.z, s.x, s.y, s.z, r.x, r.y, r.z, q.x, q.y, q.z, q.w, note.turns];
      }
      times = [...clocks].map((clock) => [clock, { ...clock }]);
    },
    rewind() {
      for (let index = nodes.length; index--; ) {
        const node = nodes[index];
        const { position: p, quaternion: q, scale: s, $note: { kept } } = node;
        if (!kept) continue;
        p.set(kept[0], kept[1], kept[2]);
        s.set(kept[3], kept[4], kept[5]);
        if (q.x === kept[9] && q.y === kept[10] && q.z === kept[11] && q.w === kept[12] && three.revision >= 59) continue;
        if (three.isByAngles(node)) node.rotation.set(kept[6], kept[7], kept[8]);
        else q.set(kept[9], kept[10], kept[11], kept[12]);
        node.$note.turns = kept[13];
      }
      for (const [clock, fields] of times) Object.assign(clock, fields);
    },
  });
  three.installers.push((/** @type {any} */ THREE) => {
    for (const [prototype, name] of [[THREE.Clock?.prototype, "getDelta"], [THREE.Timer?.prototype, "update"]]) {
      const method = prototype?.[name];
      if (!method) continue;
      prototype[name] = function (/** @type {unknown[]} */ ...given) {
        if (clocks.size < 100) clocks.add(this);
        return method.apply(this, given);
      };
    }
  });
});
