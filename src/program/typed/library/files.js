// The program's own files of text, which can only be read. A program that gives up for want of another, mostly a texture, is
// made to go on. An open file has its `text`, and is read from `at`.
/* global $cAt, $cFail, $cPut, $cRefuse, performance */
/* exported $cFiles */

const $cFiles = {
  /** How many files have failed to open, the clock at the latest, and the reads in vain since. */
  misses: 0,
  missedAt: -1,
  reads: 0,

  /** @type {(path: string) => string | null} */
  find: (path) => Reflect.get(globalThis, "$hbReadFile")?.(path.replace(/[/\\]+/g, "/")) ?? null,

  /** @type {(path: string) => string | null} */
  open: (path) => $cFiles.find(path) ?? $cFiles.miss(path),

  miss(path = "") {
    Reflect.get(globalThis, "$hbMiss")?.(path);
    [$cFiles.missedAt, $cFiles.reads] = [performance.now(), 0];
    $cFiles.misses++;
    return null;
  },

  fail: (/** @type {string} */ path) => $cFail(`The file \`${path}\` cannot be opened.`, "failure"),

  /** Whether an `exit` is likely to be about a file. */
  hasJustMissed: () => $cFiles.misses > 0 && $cFiles.missedAt === performance.now(),

  /** @type {<T>(result: T) => T} */
  read: (result) =>
    ++$cFiles.reads < 5000 ? result : $cFail("The program keeps reading, and there is nothing to read here."),

  /** Reads what a sticky pattern matches, and gives its first group. @type {(file: any, pattern: RegExp) => string | undefined} */
  match(file, pattern) {
    pattern.lastIndex = file.at;
    const found = pattern.exec(file.text);
    if (!found) return undefined;
    file.at = pattern.lastIndex;
    $cFiles.reads = found[0] ? 0 : $cFiles.reads;
    return found[1];
  },

  /** Where a letter next is, or -1. `indexOf` is charged for the whole text. @type {(file: any, code: number) => number} */
  next(file, code) {
    const pattern = code === 10 ? /\n/g : new RegExp(`\\u${(code & 255).toString(16).padStart(4, "0")}`, "g");
    pattern.lastIndex = file.at;
    return pattern.exec(file.text)?.index ?? -1;
  },

  /** @type {(to: any, text: string, isEnded: boolean) => void} */
  store(to, text, isEnded) {
    for (let at = 0; at < text.length; at++) $cPut(to, at, text.charCodeAt(at));
    if (isEnded) $cPut(to, text.length, 0);
  },

  /** Reads letters into an array, or over the start of a string, and gives how many. @type {(file: any, to: any, count: number) => number} */
  take(file, to, count) {
    const text = file.text.slice(file.at, file.at + count);
    [file.at, file.isOver] = [file.at + text.length, text.length < count];
    const first = text && $cAt(to, 0);
    if (text && typeof first === "string") $cPut(to, 0, text + first.slice(text.length));
    else if (typeof first === "object") $cRefuse("Reading a struct from a file is not supported.");
    else $cFiles.store(to, text, false);
    return text.length;
  },

  /** @type {(file: any, offset: number, from?: number) => number} */
  seek(file, offset, from = 0) {
    if (file?.text !== undefined) [file.at, file.isOver] = [Math.max([0, file.at, file.text.length][from] + offset, 0), false];
    return 0;
  },

  /**
   * Throws again what stopped a function, unless a file has failed to open since it began.
   * @type {(error: any, missesBefore: number) => void}
   */
  forgive(error, missesBefore) {
    if ($cFiles.misses === missesBefore || !(error instanceof Error) || error.name === "InternalError") throw error;
  },
};
