// Calls of the functions that can stop at the end of a frame, from code that cannot. See emit/suspend.rs.
/* global $cRefuse */
/* exported $cFinish, $cUnstoppable, $cUnstopped */

let [$cStopsPassed, $cLastStopAt] = [0, 0];

/** A call that would have ended a frame, in a lambda or a callback. A few are harmless. @type {(value: unknown) => unknown} */
const $cUnstopped = (value) => {
  const now = Date.now();
  [$cStopsPassed, $cLastStopAt] = [$cLastStopAt === now ? $cStopsPassed + 1 : 0, now];
  return $cStopsPassed < 100 ? value : $cRefuse("A loop over frames that is reached through a lambda or a pointer to a function is not supported.");
};

/** @type {(call: Generator) => unknown} */
const $cFinish = (call) => {
  let turn = call.next();
  while (!turn.done) turn = call.next($cUnstopped(turn.value));
  return turn.value;
};

/** @type {(start: Function) => Function} */
const $cUnstoppable = (start) => (/** @type {unknown[]} */ ...given) => $cFinish(start(...given));
