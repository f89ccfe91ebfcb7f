import type { Path } from "../field/path.ts";
import { type Finding, invalid, quote, required, typeInvalid } from "../field/problem.ts";
import { reportedBy } from "../field/rule-info.ts";
import { nearest } from "../field/suggest.ts";
import { isObject, type Json, type JsonObject, own } from "../util/json.ts";
import type { Document } from "./document.ts";
import { ReadError } from "./fault.ts";
import { locate } from "./locate.ts";
import { type Content, type Piece, splitPieces } from "./pieces.ts";
import { limit, lostText, notAnObject, repeatedKey, syntax } from "./rules.ts";
import { shift, skipBlanks } from "./text.ts";

export interface ReadOptions {
  /** Pieces of the text that it refuses are not parsed. */
  readonly wanted?: ((piece: string) => boolean) | undefined;
}

const WHOLE = { path: [] };

/** The objects of a file as kubectl reads them, one piece at a time. A faulty piece does not stop the others. */
export function* readDocuments(text: string, { wanted }: ReadOptions = {}): Iterable<Document> {
  for (const piece of splitPieces(text)) {
    if (wanted !== undefined && !wanted(piece.text)) continue;
    const content = piece.read();
    if (content instanceof ReadError) yield unreadable(piece, content);
    else if (isObject(content.json) && isList(content.json)) yield* itemsOf(piece, content, content.json);
    else if (content.json !== null || content.unread !== undefined) {
      const findings = [...identify(content.json), ...content.repeated.map(repeated), ...lost(piece, content)];
      yield documentAt(piece, content, [], content.json, findings);
    }
  }
}

/** The value of each piece that parses, for files that need not hold objects. */
export function readQuietly(text: string): Json[] {
  return [...splitPieces(text)].flatMap((piece) => {
    const content = piece.read();
    return content instanceof ReadError || content.json === null ? [] : [content.json];
  });
}

function unreadable(piece: Piece, { offset, message, help, isLimit }: ReadError): Document {
  const span = { offset: piece.offset + Math.min(offset, piece.text.trimEnd().length), length: 1 };
  return {
    object: undefined,
    findings: [reportedBy(isLimit ? limit : syntax, invalid(WHOLE, message, { help, within: span }))],
    piece: { offset: piece.offset, length: piece.text.length },
    template: templateOf(piece.text),
    start: () => span.offset,
    locate: () => ({ span }),
  };
}

function documentAt(piece: Piece, content: Content, prefix: Path, json: Json, findings: Finding[]): Document {
  const firstWord = () => ({ offset: piece.offset + skipBlanks(piece.text, 0), length: 1 });
  const find: Document["locate"] = (path, within) => {
    if (path.length === 0 && within !== undefined) return { span: within };
    const root = content.root();
    return root === undefined ? { span: firstWord() } : locate(piece, root, [...prefix, ...path], within);
  };
  return {
    object: isObject(json) ? json : undefined,
    findings,
    piece: { offset: piece.offset, length: piece.text.length },
    template: templateOf(piece.text),
    start: () => (prefix.length === 0 ? firstWord() : find([]).span).offset,
    locate: find,
  };
}

const templateOf = (text: string) => /^# Source: (.+)/.exec(text)?.[1]?.trimEnd();

/** kubectl takes any object that has `items` for a List, whatever its kind. */
const isList = (object: JsonObject) =>
  (object.items === null || Array.isArray(object.items)) && identify(object).length === 0;

function* itemsOf(piece: Piece, content: Content, list: JsonObject): Iterable<Document> {
  const kind = String(list.kind).replace(/List$/, "");
  const warnings = new Map<unknown, Finding[]>([[0, lost(piece, content)]]);
  for (const [field, index = 0, ...path] of content.repeated) {
    if (field !== "items") continue;
    const found = warnings.get(index) ?? [];
    warnings.set(index, found);
    found.push(path.length > 0 ? repeated(path) : repeatedItems(piece, content));
  }
  for (const [index, item] of (Array.isArray(list.items) ? list.items : []).entries()) {
    if (isObject(item) && kind !== "" && !item.kind && !item.apiVersion) {
      Object.assign(item, { apiVersion: list.apiVersion, kind });
    }
    const faults = identify(item ?? {});
    if (isObject(item) && Array.isArray(item.items)) faults.push(nestedList());
    yield documentAt(piece, content, ["items", index], item, [...faults, ...(warnings.get(index) ?? [])]);
  }
}

/** The List itself is no result, so its first item bears the warning. */
function repeatedItems(piece: Piece, content: Content): Finding {
  const root = content.root();
  return { ...repeated(["items"]), path: [], within: root && locate(piece, root, ["items"]).span };
}

const nestedList = () =>
  reportedBy(notAnObject, invalid({ path: ["items"] }, "a List cannot hold a List", { help: "move its items up" }));

/** Why a value is no Kubernetes object. */
function identify(json: Json): Finding[] {
  if (json === null) return [];
  if (!isObject(json)) {
    const isBare = Array.isArray(json);
    const message = `the document is ${isBare ? "a list" : "a single value"}, not a map with \`apiVersion\` and \`kind\``;
    const help = isBare ? "separate objects with `---`, or make them the `items` of a `v1` `List`" : undefined;
    return [reportedBy(notAnObject, typeInvalid(WHOLE, message, { help }))];
  }
  const findings: Finding[] = [];
  for (const name of ["apiVersion", "kind"]) {
    const value = own(json, name) ?? "";
    if (typeof value === "string" && value !== "") continue;
    const meant = nearest(name, Object.keys(json));
    const help = meant === undefined ? undefined : `write \`${name}\` in place of ${quote(meant)}`;
    const problem =
      value === ""
        ? required({ path: [name] }, `the object has no \`${name}\``, { help })
        : typeInvalid({ path: [name] }, `\`${name}\` must be a string`);
    findings.push(reportedBy(notAnObject, problem));
  }
  if (findings.length > 0 || json.items === undefined || Array.isArray(json.items)) return findings;
  if (json.items !== null) {
    const message = "kubectl takes an object that has `items` for a List, so `items` must be a list";
    findings.push(reportedBy(notAnObject, typeInvalid({ path: ["items"] }, message)));
  } else if (json.apiVersion === "v1" && json.kind === "List") {
    const problem = typeInvalid({ path: ["items"] }, "the `items` of a List cannot be null", { help: "write `[]`" });
    findings.push(reportedBy(notAnObject, problem));
  }
  return findings;
}

function repeated(path: Path): Finding {
  const startsObject = path.length === 1 && (path[0] === "apiVersion" || path[0] === "kind");
  return reportedBy(repeatedKey, {
    path,
    reason: "DuplicateField",
    message: `the key ${quote(path.at(-1))} is repeated, and only its last value counts`,
    help: startsObject ? "if another object starts here, put `---` before it" : "remove one, or join their values",
  });
}

function lost(piece: Piece, { unread }: Content): Finding[] {
  if (unread === undefined) return [];
  const advice = {
    help: "put `---` before it, and end lines with LF or CRLF, not a lone CR",
    within: shift(unread, piece.offset),
  };
  return [reportedBy(lostText, invalid(WHOLE, "kubectl drops this text, which follows the end of a document", advice))];
}
