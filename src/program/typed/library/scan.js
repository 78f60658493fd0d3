// The functions of C that read from a file or from a text.
/* global $cFiles, $cPut, $cText, $cTyped */
/* exported $cScan */

/** @type {Library} */
const $cScan = (() => {
  /** @type {Record<string, string>} */
  const PATTERNS = { d: "[-+]?\\d+", x: "(?:0x)?[\\da-f]+", f: "[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:e[-+]?\\d+)?" };
  /** @typedef {{pattern: RegExp, kind?: string}} Piece With no kind it stores nothing. */
  /** @type {Map<string, Piece[]>} */
  const formats = new Map();

  /** @type {(format: string) => Piece[]} */
  const piecesOf = (format) =>
    Array.from(format.matchAll(/%(\*?)(\d*)([hlLz]*)(\[\^?[^\]]*\]|[a-z])|\s+|[^]/g), ([whole, skips, width, long, letter]) => {
      if (!letter) return { pattern: new RegExp(whole.trim() ? `(\\u${whole.charCodeAt(0).toString(16).padStart(4, "0")})` : "(\\s*)", "y") };
      const kind = letter[0] === "[" ? "s" : "iu".includes(letter) ? "d" : "eg".includes(letter) ? "f" : letter;
      const word = letter[0] === "[" ? `(${letter}{1,${width}})` : kind === "c" ? "([^])" : `\\s*(${PATTERNS[kind] ?? `\\S{1,${width}}`})`;
      return { pattern: new RegExp(word, kind === "s" ? "y" : "iy"), kind: skips ? undefined : kind === "f" && long ? "d" : kind };
    });

  const isOpen = (/** @type {any} */ file) => typeof file?.text === "string";
  /** @type {(file: any) => boolean} */
  const hasMore = (file) => isOpen(file) && !(file.isOver = file.at >= file.text.length);

  /** @type {Library} */
  const methods = {
    fopen(path, mode) {
      const text = $cText(mode).startsWith("r") ? $cFiles.open($cText(path)) : $cFiles.miss();
      return text === null ? null : { $isHost: true, text, at: 0, isOver: false };
    },
    fopen_s: (file, path, mode) => ($cPut(file, 0, methods.fopen(path, mode)) ? 0 : 2),
    fscanf(file, given, ...targets) {
      if (!hasMore(file)) return $cFiles.read(-1);
      const format = $cText(given);
      const pieces = formats.get(format) ?? piecesOf(format);
      formats.set(format, pieces);
      let count = 0;
      for (const { pattern, kind } of pieces) {
        const word = $cFiles.match(file, pattern);
        if (word === undefined) return $cFiles.match(file, /\s*()$/y) === "" && !hasMore(file) && !count ? -1 : count;
        if (kind === "s") $cFiles.store(targets[count++], word, true);
        else if (kind) $cPut(targets[count++], 0, kind === "c" ? word.charCodeAt(0) : kind === "x" ? parseInt(word, 16) : kind === "f" ? Math.fround(+word) : +word);
      }
      hasMore(file);
      return count;
    },
    // Windows gives each text's size after it.
    fscanf_s: (file, format, ...targets) => methods.fscanf(file, format, ...targets.filter((it) => typeof it !== "number")),
    sscanf: (text, ...rest) => methods.fscanf_s({ text: $cText(text), at: 0 }, ...rest),
    fgetc: (file) => (hasMore(file) ? file.text.charCodeAt(file.at++) : $cFiles.read(-1)),
    ungetc: (code, file) => (isOpen(file) && code >= 0 && file.at--, code),
    fgets(to, room, file) {
      if (!hasMore(file)) return null;
      const line = file.text.slice(file.at, Math.min($cFiles.next(file, 10) + 1 || Infinity, file.at + room - 1));
      file.at += line.length;
      $cFiles.store(to, line, true);
      return to;
    },
    fread: (to, size, count, file) => (isOpen(file) ? Math.floor($cFiles.take(file, $cTyped(to, 0, 1), size * count) / size) || 0 : 0),
    feof: (file) => Number(!isOpen(file) || file.isOver),
    fseek: $cFiles.seek,
    rewind: (file) => $cFiles.seek(file, 0),
    ftell: (file) => file?.at ?? 0,
  };
  return { ...methods, getc: methods.fgetc };
})();
