// tsx scripts/flux-build.ts REPOSITORY: compares each Flux Kustomization, as usher builds it, with `flux build --dry-run`.
import { compareWithFlux } from "./flux-build/compare.ts";

const { roots, objects, skipped, differences } = await compareWithFlux(process.argv[2] ?? ".");
for (const line of [...skipped.map((root) => `${root}: not built`), ...differences]) console.log(line);
console.log(`${roots} roots, ${objects} objects, ${differences.length} that differ`);
process.exitCode = roots > 0 && differences.length === 0 ? 0 : 1;
