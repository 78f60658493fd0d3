// The event loop: timers, animation frames, and the turns that a dialect takes at each tick.

(/** @param {Host} host */ (host) => {
  /** @type {Map<number, {handler: () => unknown, due: number, wait: number, repeats: boolean}>} */
  const timers = new Map();
  /** @type {Map<number, unknown>} */
  let frames = new Map();
  /** @type {unknown[]} */
  const rejections = [];
  /** @type {number | undefined} */
  let firingDue;
  let ids = 0;
  let held = { shiftKey: false, ctrlKey: false, altKey: false };

  host.stages = [];
  host.invoke = (handler, self, ...values) => {
    if (typeof handler !== "function" || host.hasExited) return undefined;
    host.place[0] = 0;
    host.place[1] = null;
    const result = handler.apply(self, values);
    if (result instanceof Promise) result.catch((reason) => rejections.push(reason));
    return result;
  };
  host.rethrow = () => {
    if (rejections.length) throw rejections.shift();
  };

  // A timer that sets the next counts from when it was due, so that ticks do not slow it down.
  host.schedule = (handler, delay, repeats) => {
    const wait = Math.max(Number(delay) || 0, 0);
    timers.set(++ids, { handler, due: (firingDue ?? host.now) + wait, wait, repeats });
    return ids;
  };

  host.load = () => host.stages.forEach((stage) => stage.load?.());
  host.isAlive = () => !host.hasExited && (timers.size + frames.size > 0 || host.stages.some((stage) => stage.isAlive?.()));
  host.tick = (again) => {
    host.settle(again);
    const forced = again && frames.size === 0 && !host.stages.some((stage) => stage.redraws);
    const dueFrames = frames;
    frames = new Map();
    for (const [id, timer] of [...timers]) {
      if (!timers.has(id) || !(again ? forced : timer.due <= host.now + 1)) continue;
      firingDue = again ? timer.due - timer.wait : Math.max(timer.due, host.now - 1000 / 60);
      if (timer.repeats) timer.due = firingDue + timer.wait;
      else timers.delete(id);
      host.invoke(timer.handler);
    }
    firingDue = undefined;
    for (const handler of dueFrames.values()) host.invoke(handler, undefined, host.now);
    for (const stage of host.stages) stage.tick?.(again);
  };

  const actions = () => host.stages.flatMap((stage) => stage.actions?.() ?? []).slice(0, 100);
  Object.assign(host, { actions: () => actions().map(([label]) => label.toWellFormed()) });
  host.send = (event) => {
    /** @type {Input} */
    const input = JSON.parse(event);
    if (input.kind === "action") return actions()[input.index]?.[1]();
    // The mouse's events carry the keys that are held.
    if (input.kind === "key") held = { shiftKey: input.shiftKey, ctrlKey: input.ctrlKey, altKey: input.altKey };
    Object.assign(input, held);
    for (const stage of host.stages) stage.send?.(input);
  };

  /** @type {(repeats: boolean) => (handler: any, delay: number, ...values: unknown[]) => number} */
  const timer = (repeats) => (handler, delay, ...values) => {
    const run = typeof handler === "function" ? () => handler(...values) : () => (0, eval)(String(handler));
    return host.schedule(run, delay, repeats);
  };
  const cancel = (/** @type {number} */ id) => void (timers.delete(id) || frames.delete(id));
  Object.assign(globalThis, {
    setTimeout: timer(false),
    setInterval: timer(true),
    requestAnimationFrame: (/** @type {unknown} */ handler) => frames.set(++ids, handler) && ids,
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
  });
});
