// An object in the version for which a policy is written.
import type { Scheme } from "../../../admission/scheme.ts";
import { textAt } from "../../../field/path.ts";
import { apiVersionOf, type KindDefinition } from "../../../schema/definition.ts";
import { type Node, nodeOf } from "../../../schema/node.ts";
import { clone, type JsonObject, put } from "../../../util/json.ts";
import { encodeAsGo } from "../../kubernetes/api/go-encoding.ts";
import { isMap, PERHAPS, type Seen, type SeenMap } from "./seen.ts";

/** Whether only `apiVersion` tells the two apart, as for a CRD with no conversion webhook. */
export const isRenaming = (from: KindDefinition, to: KindDefinition) =>
  from.version === to.version ||
  (from.supplied !== undefined && textAt(from.supplied, "spec", "conversion", "strategy") !== "Webhook");

/** What a value would be under another schema, as far as the two agree. */
function whereAlike(value: Seen, from: Node | undefined, to: Node | undefined): Seen {
  if (from?.type !== to?.type) return PERHAPS;
  if (!from || !to) return value;
  if (Array.isArray(value)) return value.map((item) => whereAlike(item, from.items, to.items));
  if (!isMap(value)) return value;
  const converted: SeenMap = {};
  for (const key in to.schema.properties) if (!from.property(key)) converted[key] = PERHAPS;
  for (const [key, item] of Object.entries(value)) {
    if (to.child(key) || !from.child(key)) put(converted, key, whereAlike(item, from.child(key), to.child(key)));
  }
  return converted;
}

/** A copy as the API server would write it in the version `to`. */
export function inVersion(object: JsonObject, from: KindDefinition, to: KindDefinition, scheme: Scheme): SeenMap {
  const apiVersion = apiVersionOf(to);
  if (isRenaming(from, to)) return { ...encodeAsGo(object, from), apiVersion };
  const converted = scheme.convert(clone(object), to);
  if (converted) return { ...encodeAsGo(converted, to), status: PERHAPS };
  const alike = whereAlike(encodeAsGo(object, from), nodeOf(from.schema), nodeOf(to.schema));
  return { ...(isMap(alike) && alike), apiVersion };
}
