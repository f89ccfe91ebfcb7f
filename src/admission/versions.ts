import { apiVersionOf } from "../schema/definition.ts";
import { clone, type JsonObject } from "../util/json.ts";
import { kindOf } from "./kind.ts";
import type { Conversion } from "./pack.ts";

/** A copy in another version. Without a conversion only `apiVersion` changes, as in the API server. */
export function copyInVersion(object: JsonObject, version: string, conversion: Conversion | undefined): JsonObject {
  const id = kindOf(object);
  if (id.version === version) return clone(object);
  return conversion?.convert(object, version) ?? { ...clone(object), apiVersion: apiVersionOf({ ...id, version }) };
}
