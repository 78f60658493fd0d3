// three.js and WebGL in the workbench, and the libraries that the site fetches for them.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { startSite } from "./support/site.js";

const LAPTOP = { viewport: { width: 1366, height: 640 }, painted: false };
let site;

before(async () => (site = await startSite("webgl2")));
after(() => site.close());

async function openStarter(name, dialect) {
  const bench = await site.open("#/playground", LAPTOP);
  await (await bench.drawer()).getByText(name, { exact: true }).and(bench.page.locator("a, button")).click();
  await bench.until(({ trace }) => trace.dialect === dialect);
  return bench;
}

for (const [name, dialect, part, joint] of [["three.js", "three", "knuckle", "shoulder"], ["WebGL", "shader", "forearm", "elbow"]]) {
  test(`the starter for ${name} opens, its slider moves its parts, and it comes back after a reload`, async () => {
    const bench = await openStarter(name, dialect);
    const last = async () => (await bench.state()).trace.steps.findLast((step) => step.kind === "draw").matrix;
    const [atRest, slider] = [await last(), await bench.call("locate", joint)];
    await bench.page.mouse.click(slider.x + 0.8 * slider.width, slider.y + slider.height / 2);
    await bench.settle();
    assert.notDeepEqual(await last(), atRest);
    assert.ok((await bench.state()).parts.some((it) => it.name === part));
    await bench.page.reload();
    await bench.page.waitForFunction(() => window.hingebook);
    await bench.until(({ trace }) => trace.dialect === dialect && trace.joints.length > 1);
    assert.deepEqual([(await bench.state()).trace.diagnostics, bench.faults], [[], []]);
  });
}
