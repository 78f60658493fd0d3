// Has the document drawn when a browser would paint it: once it has loaded, and whenever it has changed.

(/** @param {Host} host */ (host) => {
  const { api, settle, tick } = host;
  const svg = (host.svg ??= { hasChanged: true });
  let [hasBeenDrawn, movesByItself, isTicking] = [false, false, false];

  /** @type {Map<string, Dial>} */
  const joints = new Map();
  const addJoints = () => {
    for (const [name, angle] of api.$joints()) {
      const knob = { name, start: () => angle, tell: () => void (svg.hasChanged = true) };
      if (!joints.has(name)) joints.set(name, host.dial({ ...knob, range: () => [Math.min(angle, -180), Math.max(angle, 180)] }));
    }
  };

  const draw = () => {
    host.place[0] = 0;
    host.place[1] = null;
    for (const [name, dial] of joints) api.$setJoint(name, dial.read());
    [hasBeenDrawn, svg.hasChanged] = [true, false];
    movesByItself = api.$draw(host.now / 1000);
  };

  // Outside a tick, a slider's handler has no later turn to be drawn in.
  host.settle = (isAgain) => {
    const isLate = settle(isAgain);
    if (hasBeenDrawn && svg.hasChanged && !isTicking) draw();
    return isLate;
  };
  host.tick = (again) => {
    isTicking = true;
    tick(again);
    isTicking = false;
  };
  host.stages.push({
    load() {
      addJoints();
      // A page that has asked for an animation frame is first painted after that.
      if (!host.isAlive()) draw();
    },
    tick: (again) => void ((again || movesByItself || svg.hasChanged) && draw()),
    isAlive: () => movesByItself,
  });
});
