// Serves the built site from a nested path on loopback, and opens it in Chromium.

import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { launch } from "./chromium.js";
import { serve } from "./server.js";
import { Workbench } from "./workbench.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const DIST = process.env.HINGEBOOK_DIST ?? join(ROOT, "dist");
export const BIN = process.env.HINGEBOOK_BIN ?? join(ROOT, "target/debug/hingebook");
const BASE = "/courses/graphics%201/book/";

/** A pixel ratio that keeps the layout, and leaves a software GPU a quarter of the pixels to fill. */
export const COARSE = 0.5;

/** Most of a test's time goes on the software GPU, which one that never looks at the pixels can leave idle. */
function skipPainting() {
  for (const name of Object.keys(WebGL2RenderingContext.prototype)) {
    if (/^(draw(Arrays|Elements)|clear(Buffer|$)|blit)/.test(name)) WebGL2RenderingContext.prototype[name] = () => {};
  }
}

export async function startSite(backend = "webgl2", ratio = 1, folder = DIST) {
  const server = await serve({ [BASE]: folder });
  const url = server.origin + BASE;
  const browser = await launch(backend, ratio);
  const usual = { viewport: { width: 1440, height: 900 }, deviceScaleFactor: ratio, reducedMotion: "reduce", serviceWorkers: "block" };

  return {
    url,
    /** Pages that are opened with the same `profile` are tabs that share their storage. */
    profile: () => browser.newContext(usual),
    /** A new page that has not gone anywhere yet. Its faults and stray requests are collected. */
    async blank({ profile, painted = true, ...options } = {}) {
      const page = await (profile?.newPage() ?? browser.newPage({ ...usual, ...options }));
      if (!painted) await page.addInitScript(skipPainting);
      page.setDefaultTimeout(Number(process.env.HINGEBOOK_PATIENCE ?? 120) * 1000);
      const bench = new Workbench(page);
      page.on("pageerror", (error) => bench.faults.push(String(error)));
      page.on("console", (message) => message.type() === "error" && bench.faults.push(message.text()));
      page.on("request", (request) => request.url().startsWith(url) || bench.faults.push(`left the site: ${request.url()}`));
      return bench;
    },
    async open(fragment = "", options = {}) {
      const bench = await this.blank(options);
      await bench.visit(url + fragment);
      return bench;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
