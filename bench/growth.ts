import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { interleave, medianOf, printTable, ratio, USHER, wallsOf } from "./measure.ts";
import { BUILT_SHAPES, SHAPES, WHY_SHAPES } from "./shapes.ts";
import type { Workbench } from "./workbench.ts";

// A run that crashed, refused the file or gave up has measured nothing.
const check = (folder: string) => ({
  command: [...USHER, "check", "--no-config", folder],
  expect: /^(?![\s\S]*(internal fault|file\/|build\/))[\s\S]*allowed/,
});
const why = (folder: string) => ({
  command: [...USHER, "why", "--no-config", join(folder, "input.yaml"), "--existing", join(folder, "cluster.yaml")],
  expect: /^now/m,
});

function write(scratch: string, input: string | Record<string, string>): string {
  const folder = mkdtempSync(join(scratch, "shape-"));
  for (const [path, text] of Object.entries(typeof input === "string" ? { "input.yaml": input } : input)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** Each shape at its usual size and at ten times that. Linear growth is a ratio of ten at most. */
export async function benchGrowth({ scratch }: Workbench): Promise<void> {
  const canBuild = !spawnSync("kustomize", ["version"]).error;
  if (!canBuild) console.log("kustomize is not on PATH, and overlays are left out.\n");
  const works = [
    { shapes: [...SHAPES, ...(canBuild ? BUILT_SHAPES : [])], runOn: check },
    { shapes: WHY_SHAPES, runOn: why },
  ];
  const rows: (string | number)[][] = [];
  for (const { shapes, runOn } of works) {
    for (const [name, size, make] of shapes) {
      const contenders = [size, size * 10].map((count) => ({ name, ...runOn(write(scratch, make(count))) }));
      const [usual = [], tenfold = []] = await interleave(contenders, 3);
      const figures = [usual, tenfold].flatMap((costs) => [medianOf(costs, "wall"), medianOf(costs, "megabytes")]);
      rows.push([name, size, ...figures, ratio(wallsOf(tenfold), wallsOf(usual))]);
    }
  }
  printTable(["shape", "size", "ms", "MB", "ms at ten times", "MB at ten times", "time ratio"], rows);
}
