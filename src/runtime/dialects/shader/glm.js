// Makes steps of GLM's operations, and of the pushes and pops of its matrices. See program/typed/library/glm.js.

(/** @param {Host} host */ (host) => {
  const { api, place, shader } = host;
  /** The kind and the detail of each: see user_matrix/recipe.rs. @type {Record<string, number[]>} */
  const FORMS = { multiply: [0, 0], translate: [1, 3], scale: [3, 3], rotate: [6, 1], lookAt: [8, 0], perspective: [9, 0], ortho: [10, 0], frustum: [11, 0] };
  /** How many of its numbers a call's slider moves. @type {Record<string, number>} */
  const SLIDING = { rotate: 1, translate: 3, scale: 3 };
  /** For each container, how many of its matrices are under every push that was a step. @type {WeakMap<object, number>} */
  const bases = new WeakMap();

  const isIdentity = (/** @type {any} */ matrix) => !matrix.$held && matrix.$e.every((/** @type {number} */ entry, /** @type {number} */ at) => entry === Number(at % 5 === 0));

  const hooks = (shader.glm = {
    /** The matrix whose entries were last pointed at. @type {any} */
    latest: undefined,
    /** @param {string} kind @param {number[]} numbers */
    slide(kind, numbers) {
      const offsets = SLIDING[kind] && host.sliderAt(place[0]);
      for (let at = 0; offsets && at < SLIDING[kind]; at++) numbers[at] += offsets[at];
    },
    /** @type {(kind: string, numbers: number[], entries: number[], left: any, right: any) => Held} */
    operate: (kind, numbers, entries, left, right) =>
      api.$operate([left ? 0 : -1, right ? 1 : -1, FORMS[kind][0], 0, FORMS[kind][1], 1, 0, 0], numbers, entries, left?.$held, left?.$e, right?.$held, right?.$e),
    /** @param {any[]} stack @param {any} matrix */
    push(stack, matrix) {
      const base = bases.get(stack);
      // What a stack starts with is never popped.
      if (!stack.length && (base || !shader.hasBegun || isIdentity(matrix))) bases.set(stack, 1);
      else api.$stackPush(matrix.$held, matrix.$e, false, stack.length - (base ?? 0));
    },
    /** @param {any[]} stack */
    pop(stack) {
      if (stack.length && stack.length <= (bases.get(stack) ?? 0)) bases.delete(stack);
      else api.$stackPop(stack.at(-1)?.$held, stack.at(-1)?.$e, false, stack.length);
    },
    /** @param {any[]} stack */
    clear(stack) {
      for (let count = stack.length; count > (bases.get(stack) ?? 0); count--) api.$stackPop(undefined, undefined, false, count);
      bases.set(stack, 1);
    },
  });
  Object.defineProperty(globalThis, "$hbMatrices", { value: hooks });
});
