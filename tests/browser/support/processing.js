// Runs a sketch in the real Processing 4, which `need_processing` in scripts/tools.sh installs.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

import { decode } from "./likeness.js";

const HOME = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "hingebook/processing/py5");

/** What Processing's own preprocessor does to the sketches here, and an ending after the first frame. */
function asJava(sketch) {
  const [size] = /size\(.*?\);/.exec(sketch);
  const body = sketch
    .replace(size, "")
    .replace(/(?<![\w.])\d+\.\d+(?![\w.])/g, "$&f")
    .replace("void setup(", "public void setup(")
    .replace("void draw(", "void frame(");
  return `import processing.core.*;
public class Sketch extends PApplet {
  ${body}
  public void settings() { ${size} pixelDensity(1); }
  public void draw() { frame(); if (frameCount == 2) { save(new java.io.File("real.png").getAbsolutePath()); Runtime.getRuntime().halt(0); } else println("FRAME"); }
  public static void main(String[] none) { PApplet.runSketch(new String[] {"Sketch"}, new Sketch()); }
}`;
}

/** What a sketch prints up to the end of its first frame, and the picture of its second. */
export function inProcessing(folder, name) {
  writeFileSync(join(folder, "Sketch.java"), asJava(readFileSync(join(folder, name), "utf8")));
  const java = ["java", "-XX:TieredStopAtLevel=1", `-Djava.library.path=${HOME}/natives/linux-amd64`, "-cp", `${HOME}/jars/*`, "Sketch.java"];
  const printed = execFileSync("xvfb-run", ["--auto-servernum", "--server-args=-screen 0 1280x1024x24", "timeout", "120", ...java], {
    cwd: folder,
    encoding: "utf8",
    env: { ...process.env, LIBGL_ALWAYS_SOFTWARE: "1" },
    stdio: "pipe",
  });
  return { printed: printed.split("FRAME\n")[0], picture: decode(readFileSync(join(folder, "real.png"))) };
}
