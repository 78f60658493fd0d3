// The parts of CSS that show in a picture: the colour behind the canvas, and the sizes that a script measures.

/* global document, innerWidth, innerHeight */

(/** @param {Host} host */ (host) => {
  const { dom } = host;
  const sheets = dom.all.filter((/** @type {any} */ it) => it.tagName === "STYLE");
  const css = sheets.map((/** @type {any} */ it) => it.textContent.replace(/\/\*[^]*?\*\//g, "")).join("");
  const DECLARATION = /(?:^|;)\s*(background|width|height)(?:-color)?\s*:([^;!]+)/gi;
  /** An `@import` up to its semicolon, or an `@media` and its like up to its brace. */
  const AT_RULE = /(?<=^|[;}])\s*@(?:"[^"]*"|\([^)]*\)|[^{;"(])*[;{]/g;

  /** Leaves out each at-rule, with all that is inside it. @param {string} sheet */
  function withoutAtRules(sheet) {
    let [kept, done] = ["", 0];
    for (const { 0: opening, index } of sheet.matchAll(AT_RULE)) {
      if (index < done) continue;
      kept += sheet.slice(done, index);
      done = index + opening.length;
      for (let depth = Number(opening.endsWith("{")); depth > 0 && done < sheet.length; done++) {
        depth += Number(sheet[done] === "{") - Number(sheet[done] === "}");
      }
    }
    return kept + sheet.slice(done);
  }

  /** @type {(declarations: string) => [string, string][]} */
  const parse = (declarations) => [...declarations.matchAll(DECLARATION)].map(([, name, value]) => [name.toLowerCase(), value]);

  /** Each with one simple selector, the weakest first. */
  const rules = withoutAtRules(css)
    .split("}")
    .map((rule) => rule.split("{"))
    .filter((rule) => rule.length === 2)
    .flatMap(([selectors, body]) => selectors.split(",").map((it) => ({ selector: it.trim(), said: parse(body) })))
    .filter(({ selector, said }) => said.length && !/[:*@]/.test(selector))
    .map((rule) => ({ ...rule, weight: 2 * Number(rule.selector.includes("#")) + Number(rule.selector.includes(".")) }))
    .sort((a, b) => a.weight - b.weight)
    .slice(-200);

  /** What is said of an element, for as long as it keeps its id, class, style and place. @type {WeakMap<object, {key: string, said: Map<string, string>}>} */
  const matched = new WeakMap();

  /** @type {(element: any, property: string) => string | undefined} */
  const valueOf = (element, property) => {
    const inline = element.$own.css ?? "";
    const key = `${element.tagName} ${element.id} ${element.className} ${!!element.$parent} ${inline}`;
    if (matched.get(element)?.key !== key) {
      const own = rules.filter(({ selector }) => [...document.querySelectorAll(selector)].includes(element));
      matched.set(element, { key, said: new Map([...own.flatMap(({ said }) => said), ...parse(inline)]) });
    }
    return matched.get(element)?.said.get(property);
  };

  dom.showPaper = () => {
    const behind = new Set(dom.surface ? [dom.surface] : []);
    for (const element of behind) behind.add(element.$parent ?? document.body);
    const shows = (/** @type {any} */ it) => host.api.$paper(it.style.$background ?? valueOf(it, "background") ?? it.bgcolor ?? "");
    if (behind.size) [...behind, document.documentElement].some(shows);
  };

  /** Margins, borders and padding are left out. @type {(element: any, side: "width" | "height", depth?: number) => number | undefined} */
  const sizeOf = (element, side, depth = 0) => {
    const [, number, unit] = /^\s*([\d.]+)(px|%|vw|vh)\s*$/.exec(element.style[side] || valueOf(element, side) || "") ?? [];
    const around = () => {
      if (element === document.documentElement || depth > 20) return side === "width" ? innerWidth : innerHeight;
      const parent = element === document.body ? document.documentElement : (element.$parent ?? document.body);
      return sizeOf(parent, side, depth + 1);
    };
    if (unit === "px") return Number(number);
    // A block is as wide as what is around it, and as high as what it holds.
    if (!unit) return side === "width" && !["CANVAS", ""].includes(element.tagName) ? around() : undefined;
    const whole = unit === "%" ? around() : unit === "vw" ? innerWidth : innerHeight;
    return whole && Math.round((whole * Number(number)) / 100);
  };
  dom.sizeOf = sizeOf;
});
