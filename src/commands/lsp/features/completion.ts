import { type CompletionItem, CompletionItemKind, type TextEdit } from "vscode-languageserver";
import { textAt, valueAt } from "../../../field/path.ts";
import type { Span } from "../../../field/problem.ts";
import { resolvePlain } from "../../../manifest/scalars.ts";
import { between, endOf, startOfLine } from "../../../manifest/text.ts";
import { apiVersionOf } from "../../../schema/definition.ts";
import type { Schema } from "../../../schema/schema.ts";
import { isObject, type Json } from "../../../util/json.ts";
import { type Place, placeOf } from "../knowledge/place.ts";
import { describedSchema } from "../knowledge/trial.ts";
import { factsOf, typeName } from "./describe.ts";
import { type Question, rangeOf } from "./question.ts";

/** An entry, and the text that replaces the scalar at the cursor. */
type Offer = CompletionItem & { readonly text: string; readonly span?: Span };

/** A word as it must be written to be read as text. */
export const asText = (word: string) =>
  /^\w[\w./-]*$/.test(word) && resolvePlain(word).type === "string" ? word : JSON.stringify(word);

function word(value: Json, { scalar }: Question, rest: Partial<CompletionItem> = {}): Offer {
  const label = String(value);
  const text = typeof value === "string" && !scalar.isQuoted ? asText(value) : label;
  return { label, text, kind: CompletionItemKind.EnumMember, ...rest };
}

function existsIn({ definition }: Place, schema: Schema): boolean {
  const minor = definition?.release?.minor;
  return (
    minor === undefined || (minor >= (schema["x-usher-since"] ?? 0) && minor <= (schema["x-usher-until"] ?? minor))
  );
}

/** The fields that a map may have, and has not. The required ones come first. */
function fields(place: Place, { scalar }: Question, before = ""): Offer[] {
  const { properties = {}, required = [] } = place.schema ?? {};
  const written = valueAt(place.object, place.path);
  const isKey = scalar.role === "key";
  const isTaken = (name: string) =>
    isObject(written) && Object.hasOwn(written, name) && !(isKey && name === scalar.text);
  return Object.entries(properties)
    .filter(([name, schema]) => !isTaken(name) && existsIn(place, schema))
    .map(([name, schema]) => ({
      label: name,
      text:
        isKey || scalar.isQuoted ? name : `${before}${asText(name)}:${schema.properties || schema.items ? "" : " "}`,
      kind: CompletionItemKind.Field,
      detail: typeName(schema),
      documentation: factsOf(schema).join("\n").trim() || undefined,
      sortText: `${required.includes(name) ? 0 : 1}${name}`,
    }));
}

/** A kind brings its `apiVersion`, if the document has none yet. */
function kinds({ object }: Place, question: Question): Offer[] {
  const { text, lines, scalar } = question;
  const apiVersion = textAt(object, "apiVersion");
  const start = startOfLine(text, scalar.span.offset);
  const canAdd = !("apiVersion" in object) && text.startsWith("kind", start);
  const adding = (line: string): TextEdit[] => [{ range: rangeOf(lines, between(start, start)), newText: line }];
  return question
    .kinds()
    .filter((id) => apiVersion === "" || apiVersionOf(id) === apiVersion)
    .map((id) =>
      word(id.kind, question, {
        kind: CompletionItemKind.Class,
        detail: apiVersionOf(id),
        additionalTextEdits: canAdd ? adding(`apiVersion: ${apiVersionOf(id)}\n`) : undefined,
      }),
    );
}

function apiVersions({ object }: Place, question: Question): Offer[] {
  const all = question.kinds();
  const ofKind = all.filter(({ kind }) => kind === object.kind);
  return (ofKind.length > 0 ? ofKind : all).map((id) =>
    word(apiVersionOf(id), question, { kind: CompletionItemKind.Module }),
  );
}

/** For a string that holds a list: the item at the cursor, which commas and blanks end. */
function listedWords(choices: readonly Json[], { scalar, text, offset }: Question): Offer[] {
  const typed = text.slice(scalar.span.offset, offset).split(/[\s,]/).at(-1) ?? "";
  const [rest = ""] = text.slice(offset, endOf(scalar.span)).split(/[\s,]/, 1);
  const span = between(offset - typed.length, offset + rest.length);
  return choices.map(String).map((label) => ({ label, text: label, span, kind: CompletionItemKind.EnumMember }));
}

async function values(place: Place, question: Question): Promise<Offer[]> {
  const [only] = place.path.length === 1 ? place.path : [];
  if (only === "kind") return kinds(place, question);
  if (only === "apiVersion") return apiVersions(place, question);
  const schema = describedSchema(place, question.cluster);
  if (schema?.type === "string" && schema.items?.enum) return listedWords(schema.items.enum, question);
  const choices = schema?.enum ?? (schema?.type === "boolean" ? [true, false] : []);
  const asWritten = (name: string) => (schema?.type !== "string" && /^\d+$/.test(name) ? Number(name) : name);
  return [
    ...choices.filter((choice) => typeof choice !== "object").map((choice) => word(choice, question)),
    ...(await question.targetsAt(place)).map(({ name, detail }) =>
      word(asWritten(name), question, { kind: CompletionItemKind.Reference, detail }),
    ),
  ];
}

function offers(question: Question): Offer[] | Promise<Offer[]> {
  const { scalar, outline, cluster } = question;
  const { role, path } = scalar;
  const place = placeOf(outline.object, role === "key" ? path.slice(0, -1) : path, cluster);
  if (role === "value") return values(place, question);
  if (role === "key" || place.schema?.properties) return fields(place, question);
  const isEmptyList = place.schema?.type === "array" && valueAt(outline.object, path) == null;
  return isEmptyList ? fields(placeOf(outline.object, [...path, 0], cluster), question, "- ") : values(place, question);
}

export async function complete(question: Question): Promise<CompletionItem[]> {
  const distinct = new Map((await offers(question)).map((offer) => [`${offer.label} ${offer.detail}`, offer]));
  return Array.from(distinct.values(), ({ text, span = question.scalar.span, ...item }) => ({
    ...item,
    textEdit: { range: rangeOf(question.lines, span), newText: text },
  }));
}
