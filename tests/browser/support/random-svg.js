// Seeded random SVG documents, 320 by 240, with nested groups and every kind of transform and shape.

const ALIGNS = ["xMinYMin meet", "xMidYMid slice", "xMaxYMax meet", "xMidYMax", "none"];
const COLOURS = ["crimson", "#27a", "rgb(40, 160, 90)", "orange", "#7a3fb0", "currentColor", "url(#along)", "url(#round)"];

/** `features` may have `reuse`, for parts that no script can ask for their matrices, and `motion`. */
export function randomSvg(seed, features = {}) {
  let state = seed * 2654435761;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const number = (low, high) => Number((low + random() * (high - low)).toFixed(2));
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const some = (most, make) => Array.from({ length: 1 + Math.floor(random() * most) }, make);
  const maybe = (chance, text) => (random() < chance ? text : "");
  const [offset, angle, factor] = [() => number(-35, 35), () => number(-180, 180), () => number(0.7, 1.3)];
  const point = () => `${offset()}${pick([" ", ",", " , "])}${offset()}`;

  const item = () =>
    pick([
      `translate(${point()})`,
      `translate(${offset()})`,
      `rotate(${angle()})`,
      `rotate(${angle()} ${point()})`,
      `scale(${factor()})`,
      `scale(${-factor()},${factor()})`,
      `skewX(${number(-25, 25)})`,
      `skewY(${number(-25, 25)})`,
      `matrix(${factor()} ${number(-0.4, 0.4)} ${number(-0.4, 0.4)} ${factor()} ${point()})`,
    ]);
  const styled = () =>
    `transform: rotate(${pick([`${angle()}deg`, `${number(0, 1)}turn`])}) translate(${offset()}px, ${number(-9, 9)}%);` +
    pick(["", ` transform-origin: ${offset()}px ${offset()}px`, " transform-box: fill-box; transform-origin: 25% bottom"]);
  const placing = () =>
    pick([` transform="${some(3, item).join(pick([" ", ", ", "\n"]))}"`, ` transform="${item()}" transform-origin="${offset()} 10%"`, ` style="${styled()}"`]);
  const paint = () =>
    maybe(0.5, ` fill="${pick(COLOURS)}"`) +
    maybe(0.3, ` stroke="${pick(COLOURS.slice(0, 6))}" stroke-width="${number(2, 5)}"`) +
    maybe(0.2, ` fill-opacity="${number(0.4, 0.9)}"`) +
    maybe(0.3, ` class="${pick(["warm", "dashed", features.motion ? "waving" : "warm dashed"])}"`);

  const eighths = (low, high) => Math.round(8 * number(low, high)) / 8;
  const timing = () =>
    `dur="${eighths(0.25, 2)}s" begin="${eighths(-1, 0.6)}s" repeatCount="${pick(["indefinite", "2", "1.5"])}"` +
    maybe(0.5, ' fill="freeze"') +
    maybe(0.3, ' accumulate="sum"');
  const animation = () =>
    pick([
      `type="rotate" from="${angle()} ${point()}" to="${angle()} ${point()}"`,
      `type="rotate" values="${angle()}; ${angle()}; ${angle()}" keyTimes="0; ${number(0.2, 0.8)}; 1"`,
      `type="rotate" values="${angle()};${angle()}" calcMode="spline" keyTimes="0;1" keySplines="0.4 0 0.2 1"`,
      `type="translate" values="${point()}; ${point()}; ${point()}" calcMode="${pick(["discrete", "linear"])}"`,
      `type="scale" from="${factor()}" by="0.2"`,
      `type="skewX" from="0" to="${number(-20, 20)}"`,
    ]);
  const animations = () =>
    features.motion ? maybe(0.7, `<animateTransform attributeName="transform" ${animation()} ${timing()}${maybe(0.6, ' additive="sum"')}/>`) : "";

  const shape = () =>
    pick([
      `rect x="${offset()}" width="${number(15, 50)}" height="${number(4, 12)}%"${maybe(0.4, ' rx="6"')}`,
      `circle cx="${offset()}" r="${number(8, 22)}"`,
      `ellipse cy="${offset()}" rx="${number(8, 30)}" ry="${number(8, 20)}"`,
      `line x1="${offset()}" y2="${offset()}" x2="20" style="stroke: teal; stroke-width: 4; stroke-linecap: round"`,
      `polygon points="${some(3, point).join(" ")} 30,0 -20,25" fill-rule="${pick(["evenodd", "nonzero"])}"`,
      `polyline points="0,0 ${point()} ${point()}"`,
      `path d="M${point()} q${point()} 30 10 a20 12 ${angle()} 0 1 ${point()} h-10 z"`,
    ]);
  const leaf = () => {
    const tag = shape();
    return `<${tag}${tag.includes("style") ? "" : maybe(0.4, placing())}${paint()}/>`;
  };
  const reused = () =>
    pick([
      `<use href="#part" x="${offset()}" y="${offset()}"${placing()}${paint()}/>`,
      `<use xlink:href="#sign" width="${number(30, 60)}" height="40" transform="${item()}"${paint()}/>`,
      `<svg x="${offset()}" width="60" height="45" viewBox="-20 -20 40 40" preserveAspectRatio="${pick(ALIGNS)}">${leaf()}</svg>`,
      `<g clip-path="url(#lens)">${leaf()}</g>`,
    ]);
  const group = (depth) => {
    const child = () => (depth > 0 && random() < 0.6 ? group(depth - 1) : features.reuse && random() < 0.5 ? reused() : leaf());
    // A box around what moves is left out, since Chromium measures it late.
    const own = features.motion ? ` transform="${item()}"` : placing();
    return `<g${own}${paint()}>${animations()}\n${some(3, child).join("\n")}\n</g>`;
  };

  const view = `viewBox="${number(-150, -110)} ${number(-130, -90)} ${number(220, 300)} ${number(180, 260)}" preserveAspectRatio="${pick(ALIGNS)}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="320" height="240" ${view} color="sienna">
<style>
  g > .warm { fill: tomato }
  .dashed { stroke: navy; stroke-width: 3px; stroke-dasharray: 9 4 }
  g.waving { animation: wave ${number(0.3, 1)}s ${pick(["linear", "ease", "ease-in-out"])} infinite ${pick(["alternate", "reverse"])} }
  @keyframes wave { from { transform: translate(5px, 0) rotate(-20deg) } 40% { transform: translate(0, 9px) rotate(0) } to { transform: translate(0, 0) rotate(50deg) } }
</style>
<defs>
<linearGradient id="along" x2="1" y2="0.7"><stop stop-color="gold"/><stop offset="100%" stop-color="darkgreen"/></linearGradient>
<radialGradient id="round" href="#along" fx="0.3" gradientTransform="skewX(10)"/>
<clipPath id="lens"><circle r="18"/><rect x="5" width="30" height="10"/></clipPath>
<g id="part" transform="${item()}">${leaf()}${leaf()}</g>
<symbol id="sign" viewBox="-25 -25 50 50" preserveAspectRatio="${pick(ALIGNS)}">${leaf()}</symbol>
</defs>
${group(3)}
${group(2)}
</svg>
`;
}
