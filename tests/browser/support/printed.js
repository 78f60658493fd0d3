// Compares what two runs of one program print.

import assert from "node:assert/strict";

const NUMBER = /(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)/i;

/** The words must be the same, and the numbers within a share of the largest on their line. */
export function assertSamePrinted(ours, real, share) {
  const [ourLines, realLines] = [ours, real].map((text) => text.trimEnd().split("\n"));
  const differing = realLines.flatMap((line, index) => {
    const [found, wanted] = [ourLines[index] ?? "", line].map((text) => text.replace(/ +/g, " ").split(NUMBER));
    const size = Math.max(1, ...wanted.filter((_, at) => at % 2).map((number) => Math.abs(Number(number))));
    const agrees = (piece, at) => (at % 2 ? Math.abs(Number(piece) - Number(found[at])) <= share * size : piece === found[at]);
    return found.length === wanted.length && wanted.every(agrees) ? [] : [`real: ${line}\nours: ${ourLines[index]}`];
  });
  assert.ok(differing.length === 0, `${differing.length} lines differ:\n${differing.slice(0, 12).join("\n")}`);
  assert.equal(ourLines.length, realLines.length);
}
