import type { Field } from "../../field/field.ts";
import { invalid } from "../../field/problem.ts";
import { ReadError } from "../../manifest/fault.ts";
import { splitPieces } from "../../manifest/pieces.ts";
import { isObject } from "../../util/json.ts";
import { NONE, nameOf, type Problems } from "../kubernetes/checks.ts";

/** A field whose text KubeRay reads as the YAML of a mapping. It may be empty. */
export function checkYamlMapping(field: Field<string>): Problems {
  const [piece] = splitPieces(field.value ?? "");
  const content = piece?.read();
  if (content instanceof ReadError) {
    const within = { offset: (piece?.offset ?? 0) + content.offset, length: 1 };
    return [invalid(field, `${nameOf(field)} is not valid YAML: ${content.message}`, { within })];
  }
  if (!content || content.json === null || isObject(content.json)) return NONE;
  return [invalid(field, `${nameOf(field)} must hold the YAML of a mapping`)];
}
