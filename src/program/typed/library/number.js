// The arithmetic that takes more than an operator.

/* global $cFail */
/* exported $cFloat, $cMultiply, $cTruncate, $cSaturate, $cRoundToEven, $cDivisor, $cWide, $cLong, $cPick */

const $cFloat = Math.fround;
const $cMultiply = Math.imul;

/**
 * The sum turns -0 into 0.
 * @type {(value: number) => number}
 */
const $cTruncate = (value) => Math.trunc(value) + 0 || 0;

/**
 * Java's way from a fraction to an `int`.
 * @type {(value: number) => number}
 */
const $cSaturate = (value) =>
  value > 0x7fffffff ? 0x7fffffff : value < -0x80000000 ? -0x80000000 : value | 0;

/** @type {(value: number) => number} */
const $cRoundToEven = (value) => (Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value));

/** @type {(value: number) => number} */
const $cDivisor = (value) => value || $cFail("A whole number was divided by zero.", "ArithmeticException");

/**
 * An `unsigned long` that has gone below zero is kept negative, to stay exact, until it is compared.
 * @type {(value: number) => number}
 */
const $cWide = (value) => (value < 0 ? value + 2 ** 64 : value);

/** @type {(operator: string, left: number, right: number) => number} */
const $cLong = (operator, left, right) => {
  const [a, b] = [BigInt(left), BigInt(right)];
  const count = b & 63n;
  /** @type {Record<string, bigint>} */
  const results = {
    "&": a & b,
    "|": a | b,
    "^": a ^ b,
    "<<": a << count,
    ">>": a >> count,
    ">>>": BigInt.asUintN(64, a) >> count,
  };
  return Number(BigInt.asIntN(64, results[operator]));
};

/**
 * Some of `Math`'s functions, by name.
 * @type {(names: string) => Library}
 */
const $cPick = (names) => Object.fromEntries(names.split(" ").map((name) => [name, Reflect.get(Math, name)]));
