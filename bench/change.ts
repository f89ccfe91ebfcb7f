import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { kubeconformOn } from "./kubeconform.ts";
import { type Contender, interleave, medianOf, printTable, ratio, USHER, wallsOf } from "./measure.ts";
import type { Workbench } from "./workbench.ts";

const OBJECTS = 10_000;
const ROUNDS = 7;

/** A repository that holds the corpus, with a new image in one Deployment of its work tree. */
function changedRepository(folder: string): void {
  const git = (...args: string[]) =>
    execFileSync("git", ["-C", folder, "-c", "user.name=bench", "-c", "user.email=bench@example.com", ...args]);
  execFileSync(process.execPath, ["bench/corpus.js", folder, String(OBJECTS)]);
  git("init", "--quiet");
  git("add", ".");
  git("commit", "--quiet", "--no-gpg-sign", "--message=base");
  const files = String(git("grep", "--files-with-matches", "^kind: Deployment"))
    .trim()
    .split("\n");
  const file = join(folder, files.at(-1) ?? "");
  writeFileSync(file, readFileSync(file, "utf8").replace(/(kind: Deployment.*?image: "?[^\s"]+)/s, "$1-next"));
}

/** `--base --new-only` beside the runs that judge everything. */
export async function benchChange(bench: Workbench): Promise<void> {
  const folder = join(bench.scratch, "repository");
  changedRepository(folder);
  const check = (objects: number, ...flags: string[]): Contender => ({
    name: ["check", ...flags].join(" "),
    command: [...USHER, "check", "--no-config", folder, ...flags],
    expect: new RegExp(`^${objects} objects?: `, "m"),
  });
  const contenders = [
    check(1, "--base=HEAD", "--new-only"),
    check(OBJECTS, "--base=HEAD"),
    check(OBJECTS),
    ...kubeconformOn(bench)(folder, OBJECTS),
  ];
  const costs = await interleave(contenders, ROUNDS);
  const rows = costs.map((own, i) => [
    contenders[i]?.name ?? "",
    ...(["wall", "cpu", "megabytes"] as const).map((key) => medianOf(own, key)),
    i === 0 ? "" : ratio(wallsOf(costs[0] ?? []), wallsOf(own)),
  ]);
  printTable(["one changed file among 10,000 objects", "wall, ms", "CPU, ms", "peak, MB", "the first over it"], rows);
}
