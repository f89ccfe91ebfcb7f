// npm run bench -- [check] [change] [build] [policies] [serve] [editor] [growth] [audit] [why] [admission] [--shared DIR] [--kubeconfig FILE]
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { benchAdmission } from "./admission.ts";
import { benchAudit } from "./audit.ts";
import { benchBuild } from "./build.ts";
import { benchChange } from "./change.ts";
import { benchCheck } from "./check.ts";
import { benchEditor } from "./editor.ts";
import { benchGrowth } from "./growth.ts";
import { benchPolicies } from "./policies.ts";
import { benchServe } from "./serve.ts";
import { benchWhy } from "./why.ts";

const BENCHMARKS = new Map([
  ["check", benchCheck],
  ["change", benchChange],
  ["build", benchBuild],
  ["policies", benchPolicies],
  ["serve", benchServe],
  ["editor", benchEditor],
  ["growth", benchGrowth],
  ["audit", benchAudit],
  ["why", benchWhy],
  ["admission", benchAdmission],
]);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { shared: { type: "string", default: "../shared" }, kubeconfig: { type: "string" } },
});

function fromShared(path: string, work: string): string | undefined {
  const file = join(values.shared, path);
  if (existsSync(file)) return file;
  console.log(`Left out, because ${file} is missing: ${work}.\n`);
  return undefined;
}

console.log(`Node ${process.version}, ${availableParallelism()} cores\n`);
for (const name of positionals.length > 0 ? positionals : BENCHMARKS.keys()) {
  const benchmark = BENCHMARKS.get(name);
  if (!benchmark) throw new Error(`there is no benchmark ${name}; there are ${[...BENCHMARKS.keys()].join(", ")}`);
  const scratch = mkdtempSync(join(tmpdir(), "usher-bench-"));
  try {
    await benchmark({ fromShared, scratch, kubeconfig: values.kubeconfig });
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
