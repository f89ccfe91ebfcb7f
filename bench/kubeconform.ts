import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import type { Contender } from "./measure.ts";
import type { Workbench } from "./workbench.ts";

/** Gives kubeconform's runs on a path that holds `count` objects; none if it or its schemas are missing. */
export function kubeconformOn({ fromShared, scratch }: Workbench): (path: string, count: number) => Contender[] {
  if (spawnSync("kubeconform", ["-v"]).error) {
    console.log("kubeconform is not on PATH, and is left out.\n");
    return () => [];
  }
  const writeSchemas = fromShared("bench/kubeconform-schemas.mjs", "kubeconform");
  if (!writeSchemas) return () => [];
  const schemas = join(scratch, "schemas");
  execFileSync(process.execPath, [writeSchemas, schemas]);
  const locations = [
    `${schemas}/{{ .ResourceKind }}{{ .KindSuffix }}.json`,
    `${schemas}/crds/{{ .ResourceKind }}_{{ .Group }}_{{ .ResourceAPIVersion }}.json`,
  ].flatMap((location) => ["-schema-location", location]);
  return (path, count) =>
    [[], ["-n", "2"]].map((workers) => ({
      name: ["kubeconform", ...workers].join(" "),
      command: ["kubeconform", "-strict", "-summary", ...workers, ...locations, path],
      expect: new RegExp(`Valid: ${count},`),
    }));
}
