// Sorts the samples of a CPU profile by stage. The bundle is minified, so a stage is known by the name of a method.
import { readFileSync } from "node:fs";
import type { Profiler } from "node:inspector";
import { basename, dirname } from "node:path";
import { printTable } from "./measure.ts";

const STAGES = new Map([
  ["document", "reading YAML"],
  ["decode", "decoding and defaults"],
  ["admitMutations", "mutations of plugins, policies and operators"],
  ["prepare", "decoding and defaults"],
  ["validate", "metadata and schemas"],
  ["runRules", "rules"],
  ["runChildren", "children"],
  ["reviewed", "metrics"],
  ["(garbage collector)", "collecting garbage"],
]);

/** The command, made to write a profile of its main thread when it ends. */
export const profiled = ([node = "", ...args]: readonly string[], file: string) => [
  ...[node, "--cpu-prof", "--cpu-prof-interval=500"],
  ...[`--cpu-prof-dir=${dirname(file)}`, `--cpu-prof-name=${basename(file)}`, ...args],
];

/** A sample belongs to the outermost stage on its stack, or else to `rest`. Waiting does not count. */
export function printProfile(file: string, rest: string): void {
  const { nodes, samples = [] }: Profiler.Profile = JSON.parse(readFileSync(file, "utf8"));
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const stageOf = new Map<number, string | undefined>();
  // A parent comes before its children.
  for (const { id, callFrame, children = [] } of nodes) {
    stageOf.set(id, stageOf.get(id) ?? STAGES.get(callFrame.functionName));
    for (const child of children) stageOf.set(child, stageOf.get(id));
  }
  const busy = samples.filter((id) => byId.get(id)?.callFrame.functionName !== "(idle)");
  const counts = new Map<string, number>();
  for (const stage of busy.map((id) => stageOf.get(id) ?? rest)) counts.set(stage, (counts.get(stage) ?? 0) + 1);
  printTable(
    ["stage", "share, %"],
    [...counts].sort(([, a], [, b]) => b - a).map(([stage, count]) => [stage, (100 * count) / busy.length]),
  );
}
