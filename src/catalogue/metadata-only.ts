import { schemaless } from "../admission/storage.ts";
import type { Caveat } from "../field/caveat.ts";
import { pathSegmentFault } from "../field/names.ts";
import type { Finding } from "../field/problem.ts";
import type { KindDefinition, KindId } from "../schema/definition.ts";
import { RULES } from "../schema/rules.ts";
import { isObject, type JsonObject } from "../util/json.ts";

/** Aggregated APIs that are common in repositories. Their names are freer than a custom resource's. */
const FREELY_NAMED = /(?:^|\.)(?:openshift\.io|projectcalico\.org)$/;

const MAY_BE_CLUSTER_SCOPED: Caveat = {
  because: "a cluster-scoped kind ignores its namespace",
  applies: ({ rule }) => rule === RULES.namespace.id,
};

/** Many tools borrow `apiVersion` and `kind` for their own files, and give `metadata` other fields. */
const MAY_BE_NO_MANIFEST: Caveat = {
  because: "the kind is unknown, so this may be a file of some tool",
  applies: ({ rule, reason, suggestion }) =>
    rule === RULES.unknownField.id ? !suggestion : rule === RULES.name.id && reason === "FieldValueRequired",
};

/** For a kind that has no schema: its object stays skipped, unless its metadata, which all kinds share, is at fault. */
export function metadataOnly(
  id: KindId,
  manifest: JsonObject,
  findings: Finding[] = [],
  caveats: readonly Caveat[] = [],
): KindDefinition {
  const dismisses = !isObject(manifest.metadata);
  return {
    ...schemaless(id, manifest),
    isStandIn: true,
    nameForm: FREELY_NAMED.test(id.group) ? pathSegmentFault : undefined,
    check: () => findings,
    caveats: () => [...caveats, MAY_BE_CLUSTER_SCOPED, { ...MAY_BE_NO_MANIFEST, dismisses }],
  };
}
