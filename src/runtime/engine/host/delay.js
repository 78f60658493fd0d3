// The virtual clock, and the hooks that end a loop which only passes the time.

(/** @param {Host} host */ (host) => {
  /** A loop that has read the clock in so many passes running is waiting for it. */
  const PATIENT_PASSES = 200;
  let [now, passes, wasRead] = [0, 0, false];
  let [lastCount, lastStep] = [NaN, NaN];

  Object.defineProperty(host, "now", {
    get() {
      wasRead = true;
      return now;
    },
  });
  host.setClock = (milliseconds) => {
    if (host.isListing) Object.assign(globalThis, { time: milliseconds / 1000 });
    // A wait may have taken the clock past the tick, and it never runs backwards.
    now = host.isListing ? milliseconds : Math.max(now, milliseconds);
    passes = 0;
    host.place[0] = 0;
    host.place[1] = null;
  };
  if (host.isListing) host.setClock(0);

  const hooks = {
    $hbWait() {
      passes = wasRead ? passes + 1 : 0;
      wasRead = false;
      if (passes > PATIENT_PASSES) now += 1;
    },
    /**
     * Takes a counter that has made two equal steps to within two steps of its bound.
     * @type {(count: any, bound: any) => unknown}
     */
    $hbSkip(count, bound) {
      if (!Number.isSafeInteger(count) || typeof bound !== "number") return count;
      const step = count - lastCount;
      const left = Math.floor((bound - count) / step) - 2;
      const skips = step === lastStep && left > 1000 && Number.isFinite(left);
      [lastCount, lastStep] = skips ? [NaN, NaN] : [count, step];
      return skips ? count + left * step : count;
    },
  };
  for (const [name, value] of Object.entries(hooks)) Object.defineProperty(globalThis, name, { value });
});
