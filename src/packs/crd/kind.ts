import { defineKind } from "../../admission/kind.ts";
import type { Schema } from "../../schema/schema.ts";
import type { JsonObject } from "../../util/json.ts";
import { lazy } from "../../util/lazy.ts";
import { CustomResourceDefinition } from "../kubernetes/kinds.generated.ts";
import { kubernetesTable } from "../kubernetes/table.ts";

export const Crd = CustomResourceDefinition;
export type Crd = CustomResourceDefinition;

/** The form that was served until 1.22. It has no schema here, so nothing in it can be trusted. */
export const LegacyCrd = defineKind<JsonObject>("apiextensions.k8s.io/v1beta1", Crd.kind);

export const crdSchema = lazy((): Schema => {
  const entry = kubernetesTable.kinds().find(({ group, version }) => group === Crd.group && version === Crd.version);
  return entry ? kubernetesTable.schemaOf(entry) : {};
});
