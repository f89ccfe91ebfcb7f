// An AppWrapper holds whole objects of any kind, which Kueue admits together.
import { defineKind } from "../../admission/kind.ts";
import type { Resolution } from "../../admission/pack.ts";
import type { KindId } from "../../schema/definition.ts";
import type { Schema } from "../../schema/schema.ts";
import type { JsonObject } from "../../util/json.ts";
import { lazy } from "../../util/lazy.ts";
import type { ObjectMeta } from "../kubernetes/kinds.generated.ts";

export interface Component {
  readonly template?: JsonObject;
  /** Where its pod templates are. The operator works them out for the kinds that it knows. */
  readonly podSets?: readonly { readonly path?: string; readonly replicas?: number }[];
}

export interface AppWrapper {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: { readonly components?: readonly Component[]; readonly managedBy?: string };
}

export const AppWrapper = defineKind<AppWrapper>("workload.codeflare.dev/v1beta2", "AppWrapper");

export const APPWRAPPER_CONTROLLER = "workload.codeflare.dev/appwrapper-controller";

const schema = lazy((): Schema => {
  const string = { type: "string" };
  const open = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const annotations = { type: "object", additionalProperties: string };
  const list = (items: Schema) => ({ type: "array", items });
  const object = (properties: Record<string, Schema>, ...required: string[]) => ({
    type: "object",
    properties,
    required,
  });
  const podSet = object({ annotations, path: string, replicas: { type: "integer", format: "int32" } }, "path");
  const template = { ...open, "x-kubernetes-embedded-resource": true };
  const component = object({ annotations, podSetInfos: list(open), podSets: list(podSet), template }, "template");
  const spec = object({ components: list(component), managedBy: string, suspend: { type: "boolean" } }, "components");
  return object({ apiVersion: string, kind: string, metadata: { type: "object" }, spec, status: open });
});

/** The former version was another project's, and is left unknown. */
export function resolveAppWrapper(id: KindId): Resolution | undefined {
  if (id.kind !== AppWrapper.kind || id.group !== AppWrapper.group || id.version !== AppWrapper.version)
    return undefined;
  const facts = { plural: "appwrappers", namespaced: true, statusSubresource: true };
  return { definition: { ...id, ...facts, style: "custom", schema: schema() } };
}
