import { parseIntegerJson } from "../../field/go-json.ts";
import type { Path } from "../../field/path.ts";
import { TypedDecoder } from "../../schema/decode-typed.ts";
import type { KindId } from "../../schema/definition.ts";
import { type Node, nodeOf } from "../../schema/node.ts";
import { isObject, type Json, nestsDeeperThan } from "../../util/json.ts";
import { kubernetesTable } from "./table.ts";

const MAX_DEPTH = 20;

/** Go matches a key whatever its case, and the API's own keys start in lower case. */
function recased(value: unknown): Json {
  if (Array.isArray(value)) return value.map(recased);
  if (!isObject(value)) return value as Json;
  const keyOf = (key: string) => (key.includes("/") ? key : key.charAt(0).toLowerCase() + key.slice(1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [keyOf(key), recased(item)]));
}

/** The JSON in an annotation; `undefined` if it does not parse. */
export function parseAnnotation(text: string): Json | undefined {
  const value = parseIntegerJson(text);
  return value === undefined || nestsDeeperThan(value, MAX_DEPTH) ? undefined : recased(value);
}

/** A value as the field of a built-in kind would hold it, without unknown keys; `undefined` if Go refuses a type. */
export function decodeAs(value: Json, { group, version, kind }: KindId, path: Path): Json | undefined {
  const entry = kubernetesTable
    .kinds()
    .find((one) => one.kind === kind && one.group === group && one.version === version);
  const root = entry && nodeOf(kubernetesTable.schemaOf(entry));
  const node = path.reduce<Node | undefined>((parent, step) => parent?.child(step), root);
  if (!node) return undefined;
  const decoder = new TypedDecoder({ schema: node.schema });
  const decoded = decoder.read(value, node) ?? node.zero();
  return decoder.findings.every(({ reason }) => reason === "UnknownField") ? decoded : undefined;
}
