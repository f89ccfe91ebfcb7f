// What Flux reads from the cluster's ConfigMaps and Secrets.
import { decodeText } from "../../util/bytes.ts";
import type { Written } from "../build/written.ts";

/** A value that SOPS has encrypted, or a text that holds one. */
export const isEncrypted = (text: string) => text.includes("ENC[");

/** The values of a ConfigMap or a Secret, by key. */
export function dataOf(object: Written): Map<string, Written> {
  const isSecret = object.get("kind").text === "Secret";
  const decoded = (value: Written) =>
    isSecret && !isEncrypted(value.text) ? value.derive(decodeText(Buffer.from(value.text, "base64"))) : value;
  const data = object.get("data").entries.map(([key, value]) => [key, decoded(value)] as const);
  return new Map([...data, ...object.get("stringData").entries]);
}
