import type { Hover } from "vscode-languageserver";
import { placeOf } from "../knowledge/place.ts";
import { describedSchema } from "../knowledge/trial.ts";
import { factsOf, typeName } from "./describe.ts";
import { type Question, rangeOf } from "./question.ts";

export function hover({ scalar, outline, cluster, lines }: Question): Hover | undefined {
  if (scalar.text === "") return undefined;
  const holder = placeOf(outline.object, scalar.path, cluster);
  // A key that has no colon yet.
  const isKey = scalar.role === "bare" && holder.schema?.properties !== undefined;
  const place = isKey ? placeOf(outline.object, [...scalar.path, scalar.text], cluster) : holder;
  const schema = describedSchema(place, cluster);
  const name = [...place.prefix, ...place.path].findLast((step) => typeof step === "string");
  if (!schema || name === undefined) return undefined;
  const heading = `${name}: ${typeName(schema)}${place.isRequired ? ", required" : ""}`;
  return {
    contents: { kind: "plaintext", value: [heading, ...factsOf(schema)].join("\n") },
    range: rangeOf(lines, scalar.span),
  };
}
