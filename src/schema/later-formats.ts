// The formats that the API server enforces on a custom resource only in releases after 1.34.
import { dns1123LabelFault, dns1123SubdomainFault, type NameValidator } from "../field/names.ts";
import type { Json } from "../util/json.ts";
import { isInt32, isNumber, type Node } from "./node.ts";

const NAME_FORMATS = new Map([
  ["k8sshortname", dns1123LabelFault],
  ["k8slongname", dns1123SubdomainFault],
]);
const MAX_FLOAT32 = 3.4028234663852886e38;

export const nameFormOf = (format: string): NameValidator | undefined => NAME_FORMATS.get(format.replaceAll("-", ""));

export function lacksNameFormat(value: Json, { format = "" }: Node, release: number): boolean {
  return release >= 35 && typeof value === "string" && nameFormOf(format)?.(value) !== undefined;
}

/** The type that a number is too large for. An integer beyond 64 bits is no integer in any release. */
export function overflowOf(value: Json, { type, format }: Node, release: number): string | undefined {
  if (release < 36 || !isNumber(value)) return undefined;
  if (type === "integer" && format === "int32" && !isInt32(value)) return "a 32-bit integer";
  return type === "number" && format === "float" && Math.abs(Number(value)) > MAX_FLOAT32
    ? "a 32-bit float"
    : undefined;
}
