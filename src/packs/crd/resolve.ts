import type { Resolution } from "../../admission/pack.ts";
import { noSuchKind, noSuchVersion } from "../../admission/served.ts";
import type { KindDefinition, KindId } from "../../schema/definition.ts";
import type { Schema } from "../../schema/schema.ts";
import { Crd, crdSchema, LegacyCrd } from "./kind.ts";
import { tooLargeToApply } from "./size.ts";

const ANYTHING: Schema = { "x-kubernetes-preserve-unknown-fields": true };

export function definitionOf(id: KindId): KindDefinition {
  const schema = id.version === Crd.version ? crdSchema() : ANYTHING;
  return {
    ...id,
    style: "built-in",
    schema,
    namespaced: false,
    plural: "customresourcedefinitions",
    statusSubresource: true,
    sizeRule: tooLargeToApply,
  };
}

export function resolve(id: KindId): Resolution | undefined {
  if (id.group !== Crd.group) return undefined;
  if (id.kind !== Crd.kind) return { findings: [noSuchKind(id, [Crd.kind])] };
  // A rule denies the old form, so that it is still searched for references, and one that is stored can be deleted.
  if (id.version === Crd.version || id.version === LegacyCrd.version) return { definition: definitionOf(id) };
  return { findings: [noSuchVersion(id, [Crd.version])] };
}
