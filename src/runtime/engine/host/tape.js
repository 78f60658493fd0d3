// The calls that have been made on an off-screen buffer, kept so that they can be made again, from
// their own lines, wherever the buffer is put on the picture. See buffer.rs.

(/** @param {Host} host */ (host) => {
  const { place } = host;
  const [MAX_CALLS, MAX_CALLS_A_FRAME, MAX_NESTING] = [20000, 200000, 3];
  let [frame, played] = [0, 0];

  /** An argument as it is now, since the program may go on to change it. @type {(value: any) => unknown} */
  const frozen = (value) => {
    if (typeof value !== "object" || !value) return value;
    return Array.isArray(value) ? value.slice() : value.levels ? String(value) : "z" in value ? value.copy?.() ?? value : value;
  };

  /** Those of some calls that still bear on the matrix, the stack or the style. @type {(calls: Taped[]) => Taped[]} */
  const lasting = (calls) => {
    const [kept, settled] = [/** @type {Taped[]} */ ([]), new Set()];
    const popped = { matrix: 0, style: 0 };
    for (const call of calls.toReversed()) {
      const { name, role, saves = [] } = call;
      if (role === "pop") saves.forEach((what) => popped[what]++);
      else if (role === "push" && saves.some((what) => popped[what])) saves.forEach((what) => (popped[what] &&= popped[what] - 1));
      else if (role !== "ink") {
        const key = role === "style" ? name : "matrix";
        if (role === "push") settled.clear();
        else if (settled.has(key) || popped[role === "style" ? "style" : "matrix"]) continue;
        else if (role !== "move") settled.add(key);
        kept.push(call);
      }
    }
    return kept.reverse();
  };

  /**
   * `putIn` is the scope in which the buffer was put down.
   * @type {(calls: Taped[], count: number, putIn: Scope | null, enter: () => boolean, leave: () => void) => void}
   */
  const play = (calls, count, putIn, enter, leave) => {
    if (frame !== host.frame) [frame, played] = [host.frame, 0];
    if ((played += count) > MAX_CALLS_A_FRAME) return void host.mute("So many copies of an off-screen buffer");
    const [site, here] = place;
    /** The scopes that made the calls are opened anew, inside this one. @type {Map<Scope | null, Scope | null>} */
    const twins = new Map([[null, here]]);
    for (let scope = putIn; scope; scope = scope[0]) twins.set(scope, here);
    if (!enter()) return;
    try {
      for (const call of calls.slice(0, count)) {
        const unseen = [];
        for (let scope = call.scope; scope && !twins.has(scope); scope = scope[0]) unseen.push(scope);
        for (const scope of unseen.reverse()) twins.set(scope, [twins.get(scope[0]) ?? null, scope[1], scope[2], 0, scope[4]]);
        place[0] = call.site;
        place[1] = twins.get(call.scope) ?? null;
        call.make(...call.values);
      }
      [place[0], place[1]] = [site, here];
    } catch (error) {
      // Without its stack, an error is put on the line of the call that was kept.
      throw error instanceof Error ? Object.assign(error, { stack: "" }) : error;
    } finally {
      leave();
    }
  };

  host.Tape = class {
    $isHost = true;
    /** Only ever added to, so that a copy needs only its length. @type {Taped[]} */
    calls = [];
    pushes = 0;
    /** How many buffers lie within one another on it. */
    nesting = 0;

    /** @param {string} name @param {Taped["role"]} role @param {Taped["make"]} make @param {unknown[]} values @param {Taped["saves"]} [saves] */
    add(name, role, make, values, saves = ["matrix", "style"]) {
      if (role === "push") this.pushes++;
      else if (role === "pop" && this.pushes) this.pushes--;
      else if (role === "pop") role = "ink";
      if (this.calls.length >= MAX_CALLS) {
        const half = MAX_CALLS / 2;
        this.calls = [...lasting(this.calls.slice(0, half)).slice(-half / 2), ...this.calls.slice(half)];
        host.mute("The oldest drawing on a crowded off-screen buffer");
      }
      this.calls.push({ name, role, make, saves, values: values.map(frozen), site: place[0], scope: place[1] });
    }

    /** Forgets what has been drawn. */
    wipe() {
      [this.calls, this.nesting] = [lasting(this.calls), 0];
    }

    /**
     * Puts what it holds now on the picture, or on another buffer.
     * @param {() => boolean} enter @param {() => void} leave @param {Tape} [onto]
     */
    put(enter, leave, onto) {
      const { calls, nesting } = this;
      const show = play.bind(null, calls, calls.length, place[1], enter, leave);
      if (!onto) return show();
      if (nesting >= MAX_NESTING) return void host.mute("So deep a copy of an off-screen buffer");
      onto.nesting = Math.max(onto.nesting, nesting + 1);
      onto.add("", "ink", show, []);
    }
  };
});
