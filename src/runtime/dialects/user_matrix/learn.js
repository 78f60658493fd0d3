// Finds out which of a program's functions are operations on matrices. The first run notes the shapes of their calls.
// When it is over, each is called again with general values, in an engine that is then thrown away.

(/** @param {Host} host */ (host) => {
  const { api, matrices } = host;
  const { storageOf, entriesOf, familyOf, pointOf, read, clone, withNumbers, keyOf, KINDS } = matrices;
  const [LOOKS_AT_A_SITE, MAX_SAMPLES] = [3, 400];
  /** Irregular, and in an order that makes a lens or a camera. */
  const GENERAL = [1.37, 2.29, 0.61, 2.47, 1.13, 3.71, 0.23, 1.87, 0.79, 1.51, 0.43, 2.03];
  const UNIT = [2 / 7, 3 / 7, 6 / 7];
  /** @typedef {{callee: Function, key: string, shape: string, values: unknown[], isNew: boolean}} Sample */
  /** @type {Map<string, Sample>} */
  const samples = new Map();
  /** @type {number[]} */
  const looks = [];
  /** The sites at which each array has had a matrix pushed or popped. @type {Map<unknown, {push: number[], pop: number[]}>} */
  const arrays = new Map();

  matrices.replaceWrap((/** @type {any} */ callee, /** @type {number} */ site) => {
    if ((looks[site] = (looks[site] ?? 0) + 1) > LOOKS_AT_A_SITE) return callee;
    const [key, isStack] = [keyOf(callee), callee === Array.prototype.push || callee === Array.prototype.pop];
    if (!key && !isStack) return callee;
    return /** @this {unknown} */ function (/** @type {unknown[]} */ ...given) {
      const values = [new.target || this === globalThis ? undefined : this, ...given];
      const [{ shape, matrices: operands }, draws] = [read(values), matrices.draws];
      const copies = isStack || samples.has(key + shape) ? undefined : values.map(clone);
      const result = new.target ? Reflect.construct(callee, given) : Reflect.apply(callee, this, given);
      if (isStack && (callee.name === "pop" || (given.length === 1 && storageOf(given[0])))) {
        const sites = arrays.get(this) ?? { push: [], pop: [] };
        arrays.set(this, sites).get(this)?.[callee.name === "pop" ? "pop" : "push"].push(site);
      }
      const isAboutMatrices = operands.length > 0 || storageOf(result);
      if (copies && shape && isAboutMatrices && matrices.draws === draws && samples.size < MAX_SAMPLES) {
        samples.set(key + shape, { callee, key, shape, values: copies, isNew: !!new.target });
      }
      return result;
    };
  });

  /** Gives a matrix general entries, with a last row that leaves it affine. @type {(storage: any, seed: number, isByRows: boolean) => void} */
  const fill = (storage, seed, isByRows) => {
    const count = entriesOf(storage).length;
    const side = count === 16 ? 4 : 3;
    for (let at = 0; at < count; at++) {
      const [major, minor] = [Math.floor(at / side), at % side];
      const isLastRow = count > 6 && (isByRows ? major : minor) === side - 1;
      const isDiagonal = count > 6 ? major === minor : at === 0 || at === (isByRows ? 4 : 3);
      const entry = isLastRow ? Number(isDiagonal) : (isDiagonal ? 1.5 : 0) + 0.6 * Math.sin(seed + 1.7 * at * at);
      if (typeof storage[0] === "number") storage[at] = entry;
      else storage[major][storage[major].length ? minor : "xyzw"[minor]] = entry;
    }
  };

  /** One call with general matrices. @type {(sample: Sample, numbers: number[], seed: number, isByRows: boolean) => any} */
  const attempt = ({ callee, values, isNew }, numbers, seed, isByRows) => {
    const [self, ...given] = withNumbers(values.map(clone), (/** @type {number} */ _, /** @type {number} */ index) => numbers[index]);
    const operands = read([self, ...given]).matrices;
    operands.forEach((/** @type {unknown} */ storage, /** @type {number} */ index) => fill(storage, seed + 2.3 * index, isByRows));
    const before = operands.map((/** @type {unknown} */ storage) => Array.from(entriesOf(storage)));
    const result = isNew ? Reflect.construct(callee, given) : Reflect.apply(callee, self, given);
    const [returned, point] = [storageOf(result), pointOf(result) ?? pointOf(given[0])];
    // A canvas is given points that a matrix has placed, where WebGL is given the matrix.
    if (api.moveTo && operands.length === 1 && !returned && point && api.$placesPoint(before[0], isByRows, numbers, point)) return { isPoint: true };
    const changed = operands.findIndex((/** @type {unknown} */ storage, /** @type {number} */ index) => String(Array.from(entriesOf(storage))) !== String(before[index]));
    const storage = operands[changed] ?? returned;
    if (!storage || before.some((/** @type {number[]} */ entries) => entries.length !== entriesOf(storage).length)) return undefined;
    const holder = changed < 0 ? 0 : storage === storageOf(self) ? 1 : storage === storageOf(given[0]) ? 2 : 0;
    return { before, result: Array.from(entriesOf(storage)), out: changed, holder, family: familyOf(storage) };
  };

  /** A function may need an axis of length 1, or take numbers that only choose an axis. @type {(real: number[]) => number[][]} */
  const numbersToTry = (real) => {
    const general = real.map((_, index) => GENERAL[index % GENERAL.length]);
    const withAxis = real.length === 4 ? [[general[0], ...UNIT], [...UNIT, general[0]]] : [];
    return [general, ...withAxis, ...(real.length > 1 && real.length <= 4 ? real.map((_, index) => real.with(index, general[0])) : [])];
  };

  /** @type {(sample: Sample, isByRows: boolean) => (Operation & {family: string}) | undefined} */
  const recognise = (sample, isByRows) => {
    let fallback;
    for (const [index, numbers] of numbersToTry(read(sample.values).numbers).entries()) {
      const trials = [0.4, 1.9].map((seed) => attempt(sample, numbers, seed, isByRows));
      if (!trials[0] || !trials[1]) return undefined;
      if (trials[0].isPoint) return { recipe: [0, -1, KINDS.point, 0, 0, 1, Number(isByRows), 0], out: -1, family: "" };
      const ask = (/** @type {(entries: number[]) => number[]} */ arrange) =>
        api.$recognise(numbers, isByRows, ...trials.map(({ before, result }) => [result.length, ...before.flat(), ...arrange(result)]));
      const side = Math.sqrt(trials[0].result.length);
      const transposed = !numbers.length && side % 1 === 0 ? ask((entries) => entries.map((_, at) => entries[(at % side) * side + Math.floor(at / side)])) : undefined;
      // A transposed copy has the chain of its original, for whoever reads it the other way.
      const recipe = transposed?.[2] === KINDS.none && transposed[0] >= 0 && transposed[1] < 0 ? transposed : ask((entries) => entries);
      const { out, holder, family } = trials[0];
      const found = recipe ? { recipe: [...recipe, Number(isByRows), holder], out, family } : undefined;
      const isTurn = recipe?.[2] === KINDS.turn || recipe?.[2] === KINDS.turnAboutGiven;
      if (index === 0) fallback = found;
      if (isTurn || (index === 0 && recipe && recipe[2] !== KINDS.other && (recipe[2] !== KINDS.none || !numbers.length))) return found;
    }
    return fallback;
  };

  /** @type {typeof recognise} */
  const tryToRecognise = (sample, isByRows) => {
    try {
      return recognise(sample, isByRows);
    } catch {
      host.checkLimits(0);
      return undefined;
    }
  };

  host.learners.matrices = (/** @type {any} */ found) => {
    matrices.replaceWrap((/** @type {unknown} */ callee) => callee);
    const both = [...arrays.values()].filter(({ push, pop }) => push.length && pop.length);
    Object.assign(found, { functions: {}, layouts: {}, libraries: [], stackSites: both.flatMap(({ push, pop }) => [...push, ...pop]) });
    // A function that turns by some variable must not pass for a copy because that is 0 just now.
    host.disturbZeros();
    // Only where a translation puts its numbers tells rows from columns.
    for (const sample of samples.values()) {
      for (const isByRows of read(sample.values).numbers.length > 1 ? [false, true] : []) {
        const { recipe, family = "" } = tryToRecognise(sample, isByRows) ?? {};
        if (recipe?.[2] === KINDS.translate) found.layouts[family] ??= isByRows;
      }
    }
    for (const family of ["rows3", "rows4"]) found.layouts[family] ??= true;
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const sample of samples.values()) {
      const asColumns = tryToRecognise(sample, false);
      const family = read(sample.values).matrices.map(familyOf)[0] ?? asColumns?.family;
      const operation = found.layouts[family] ? tryToRecognise(sample, true) : asColumns;
      if (!operation) continue;
      (found.functions[sample.key] ??= {})[sample.shape] = operation;
      const script = /^<script (\d+)>/.exec(sample.key)?.[1];
      if (script && operation.recipe[2] !== KINDS.other) counts.set(script, (counts.get(script) ?? 0) + 1);
    }
    for (const [script, count] of counts) if (count >= 3) found.libraries.push(api.$sitesOfLibrary(Number(script)) ?? [0, -1]);
  };
});
