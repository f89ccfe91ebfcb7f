// What ConfigMaps and Secrets have in common.
import { defineMutation, defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { forbidden, invalid, type Place, quote, tooLong } from "../../../field/problem.ts";
import { put } from "../../../util/json.ts";
import { dataKeyFault, NONE, type Problems } from "../checks.ts";
import { frozen } from "../immutable.ts";
import { ConfigMap, Secret } from "../kinds.generated.ts";

const MAX_BYTES = 1_048_576;

export function checkKey(place: Place, key: string): Problems {
  const fault = dataKeyFault(key);
  return fault ? [invalid(place, `the key ${quote(key)} ${fault}`)] : NONE;
}

export function checkSize(place: Place, bytes: number): Problems {
  if (bytes <= MAX_BYTES) return NONE;
  const help = "split it into several objects, or keep large files in a volume";
  return [tooLong(place, `the values hold ${bytes} bytes, and ${MAX_BYTES} is the most`, { help })];
}

export function bytesIn(map: Field<Readonly<Record<string, string>>>, encoding: "utf8" | "base64"): number {
  return Object.values(map.value ?? {}).reduce((sum, text) => sum + Buffer.byteLength(text, encoding), 0);
}

/** The same bytes then have the same text. */
export function reencode(map: Record<string, string> = {}): void {
  for (const [key, text] of Object.entries(map)) put(map, key, Buffer.from(text, "base64").toString("base64"));
}

export const configMapDefaults = defineMutation({
  id: "kubernetes/config-map-defaults",
  kind: ConfigMap,
  stage: "default",
  summary: "A ConfigMap's base64 is written in one way, with no line breaks.",
  apply: (configMap) => reencode(configMap.binaryData),
});

export const configMapData = defineRule({
  id: "kubernetes/config-map-data",
  upstream: { function: "ValidateConfigMap" },
  kind: ConfigMap,
  effect: "refused",
  summary: "A ConfigMap's keys are distinct file names, and its values total 1 MiB at most.",
  *check(configMap) {
    const [data, binaryData] = [configMap.get("data"), configMap.get("binaryData")];
    for (const [key, value] of data.entries()) {
      yield* checkKey(value, key);
      if (binaryData.entry(key).present) yield invalid(value, `the key ${quote(key)} is in \`binaryData\` too`);
    }
    for (const [key, value] of binaryData.entries()) yield* checkKey(value, key);
    yield* checkSize(data.present ? data : binaryData, bytesIn(data, "utf8") + bytesIn(binaryData, "base64"));
  },
});

export const immutableData = defineRule<ConfigMap>({
  id: "kubernetes/immutable-data",
  upstream: { function: "ValidateConfigMapUpdate" },
  kind: [ConfigMap, Secret],
  effect: "refused",
  operations: ["UPDATE"],
  summary: "A ConfigMap or Secret that is marked `immutable` keeps its data, and that mark.",
  *check(object, { old, definition }) {
    if (!old?.value?.immutable) return;
    const help = `the stored ${definition.kind} is marked \`immutable\`: give this one a new name, or delete that one first`;
    if (!object.value?.immutable) yield forbidden(object.get("immutable"), "`immutable` must stay `true`", { help });
    yield* frozen(object.get("data"), old.get("data"), help);
    yield* frozen(object.get("binaryData"), old.get("binaryData"), help);
  },
});
