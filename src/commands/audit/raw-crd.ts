import { groupKind, kindOf } from "../../admission/kind.ts";
import { Field } from "../../field/field.ts";
import { valueAt } from "../../field/path.ts";
import { definer } from "../../packs/crd/definer.ts";
import { Crd, crdSchema } from "../../packs/crd/kind.ts";
import { conform } from "../../schema/conform.ts";
import type { KindDefinition } from "../../schema/definition.ts";
import { isObject, type Json, type JsonObject } from "../../util/json.ts";

export const isCrd = (object: JsonObject) => groupKind(kindOf(object)) === groupKind(Crd);

const crdView = (object: JsonObject) => new Field<Crd>(conform(object, crdSchema()));

export const versionsOf = (crd: JsonObject) => crdView(crd).value?.spec?.versions ?? [];

export const hasConversionWebhook = (crd: JsonObject) => crdView(crd).value?.spec?.conversion?.strategy === "Webhook";

export const kindDefinedBy = (object: JsonObject) => (isCrd(object) ? definer.defines(object) : undefined);

export function crdsByKind(objects: readonly JsonObject[]): Map<string, JsonObject> {
  const crds = new Map<string, JsonObject>();
  for (const object of objects) {
    const defined = kindDefinedBy(object);
    if (defined) crds.set(groupKind(defined), object);
  }
  return crds;
}

export const withVersions = (crd: JsonObject, versions: Json[]): JsonObject => ({
  ...crd,
  spec: { ...(isObject(crd.spec) && crd.spec), versions },
});

/** The storage version need not be served, and then the catalogue has no definition of it. */
export function storageDefinition(crd: JsonObject): KindDefinition | undefined {
  const version = valueAt(crd, ["spec", "versions", versionsOf(crd).findIndex(({ storage }) => storage)]);
  if (!isObject(version)) return undefined;
  const definitions = definer.define(withVersions(crd, [{ ...version, served: true }]));
  return definitions.faults ? undefined : definitions.versions[0]?.definition;
}
