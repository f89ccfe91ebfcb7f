import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Contender, interleave, medianOf, printTable, ratio, USHER, wallsOf } from "./measure.ts";
import { policies } from "./shapes.ts";
import type { Workbench } from "./workbench.ts";

const OBJECTS = 5000;
const ROUNDS = 3;

/** What admission policies add to a run. */
export async function benchPolicies({ scratch }: Workbench): Promise<void> {
  const corpus = join(scratch, "corpus");
  execFileSync(process.execPath, ["bench/corpus.js", corpus, String(OBJECTS)]);
  const contenders = [0, 1, 10, 100].map((count): Contender => {
    const file = join(scratch, `${count}.yaml`);
    writeFileSync(file, policies(count));
    return {
      name: String(count),
      command: [...USHER, "check", "--no-config", corpus, ...(count > 0 ? ["--existing", file] : [])],
      expect: new RegExp(`^${OBJECTS} objects: ${OBJECTS} allowed`, "m"),
    };
  });
  const costs = await interleave(contenders, ROUNDS);
  const rows = costs.map((own, i) => [
    contenders[i]?.name ?? "",
    ...(["wall", "cpu", "megabytes"] as const).map((key) => medianOf(own, key)),
    i === 0 ? "" : ratio(wallsOf(own), wallsOf(costs[0] ?? [])),
  ]);
  printTable([`policies for pods, over ${OBJECTS} objects`, "wall, ms", "CPU, ms", "peak, MB", "over none"], rows);
}
