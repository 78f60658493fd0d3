// Random choices that repeat.

export function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b9);
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 8) / 2 ** 24;
  };
  const oneOf = (choices) => choices[Math.floor(next() * choices.length)];
  return {
    oneOf,
    between: (low, high) => Number((low + next() * (high - low)).toFixed(2)),
    colour: () => oneOf(["#5b8fd9", "#e8a33d", "#58b08a", "#d9705b", "#9a7bd1"]),
  };
}
