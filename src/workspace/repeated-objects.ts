import { groupKind, kindOf } from "../admission/kind.ts";
import { metadataText } from "../admission/metadata.ts";
import { textAt } from "../field/path.ts";
import { duplicate, quote } from "../field/problem.ts";
import { reportedBy } from "../field/rule-info.ts";
import { repeatedObject } from "../manifest/rules.ts";
import type { Manifest } from "../sources/source.ts";

/** Gives a reader of one source's manifests, which adds a warning to each that repeats the identity of an earlier one. */
export function markingRepeats(): (manifest: Manifest) => Manifest {
  const seen = new Set<string>();
  return (manifest) => {
    const { object = {} } = manifest;
    const name = metadataText(object, "name");
    // Helm applies a hook by itself, and may delete it before it applies the rest.
    if (name === "" || textAt(object, "metadata", "annotations", "helm.sh/hook")) return manifest;
    const id = kindOf(object);
    if (seen.size < seen.add(`${groupKind(id)} ${metadataText(object, "namespace")} ${name}`).size) return manifest;
    const message = `an earlier document is also the ${id.kind} ${quote(name)}, and this one replaces it`;
    const problem = duplicate({ path: ["metadata", "name"] }, message, {
      help: "rename one of them, or merge the two",
    });
    return { ...manifest, findings: [...manifest.findings, reportedBy(repeatedObject, problem)] };
  };
}
