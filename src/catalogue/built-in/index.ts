// What judges an object for which the cluster, the inputs, the packs and the user's catalogues have no schema.
import { kindOf } from "../../admission/kind.ts";
import { noSuchVersion } from "../../admission/served.ts";
import type { BuiltInCrds } from "../../config/schema.ts";
import { apiVersionOf, type KindDefinition, type KindId } from "../../schema/definition.ts";
import { clone, type JsonObject } from "../../util/json.ts";
import { metadataOnly } from "../metadata-only.ts";
import { byAnotherRelease, caveatsOf } from "./caveats.ts";
import { slipsInType } from "./misspelt-type.ts";
import { type Project, projectsByGroup, tableOf } from "./projects.ts";

function inOtherVersion(id: KindId, manifest: JsonObject, project: Project, served: string[], isExact: boolean) {
  if (!isExact && !project.unserved.includes(`${apiVersionOf(id)}/${id.kind}`)) return metadataOnly(id, manifest);
  const finding = noSuchVersion(id, served);
  const doubt = { because: byAnotherRelease(project), applies: (error: unknown) => error === finding };
  return metadataOnly(id, manifest, [finding], isExact ? [] : [doubt]);
}

/** The built-in CRD of the manifest's kind, or else a definition that judges its metadata alone. */
export function builtInDefinition(manifest: JsonObject, trust: BuiltInCrds = "on"): KindDefinition {
  const id = kindOf(manifest);
  const project = trust === "off" ? undefined : projectsByGroup().get(id.group)?.get(id.kind);
  if (!project) return metadataOnly(id, manifest, slipsInType(id));
  const table = tableOf(project);
  const versions = table.kinds().filter(({ group, kind }) => group === id.group && kind === id.kind);
  const found = versions.find(({ version }) => version === id.version);
  if (!found) {
    const served = versions.filter(({ deprecated }) => !deprecated).map(({ version }) => version);
    return inOtherVersion(id, manifest, project, served, trust === "exact");
  }
  const definition = table.definitionOf(found);
  if (trust === "exact") return definition;
  const written = clone(manifest);
  return { ...definition, caveats: (findings) => caveatsOf(project, definition.schema, written, findings) };
}
