// From a field that a chart rendered back to the value that supplied it, or else to its template.

import { type Path, valueAt } from "../../field/path.ts";
import type { Span } from "../../field/problem.ts";
import { endOfLine, startOfLine } from "../../manifest/text.ts";
import { equal, type Json, type JsonObject, scalarText } from "../../util/json.ts";
import { memoize } from "../../util/lazy.ts";
import { escapeRegExp } from "../../util/regexp.ts";
import { isPartOf } from "../build/trace.ts";
import type { TreeFile } from "../build/tree.ts";
import { descendantsOf, spanOf, type Written } from "../build/written.ts";
import type { Chart } from "./chart.ts";

/** `shop/charts/db/templates/a.yaml`, as Helm names a template. A subchart's folder may have another name. */
export function templateNamed({ files }: Chart, name: string): TreeFile | undefined {
  const path = name.slice(name.indexOf("/") + 1);
  const inner = path.replace(/^.*charts\/[^/]+\//, "/");
  return files.get(path) ?? (inner === path ? undefined : [...files].find(([other]) => other.endsWith(inner))?.[1]);
}

/** The deepest key of a path that a template spells out, each sought after the one before. */
function keyIn(template: string, kind: string, path: Path): { span: Span; isExact: boolean } {
  const find = (pattern: string, from: number) => {
    const key = new RegExp(`(?<=^[ \\t-]*|[{,] *)${pattern}`, "gm");
    key.lastIndex = from;
    return key.exec(template);
  };
  const kindAt = find(`kind: *["']?${escapeRegExp(kind)}\\b`, 0)?.index ?? 0;
  let span = { offset: kindAt, length: 1 };
  let from = Math.max(0, template.lastIndexOf("\n---", kindAt));
  for (const step of path.filter((step) => typeof step === "string")) {
    const found = find(`["']?${escapeRegExp(step)}["']?(?= *:)`, from);
    if (!found) return { span, isExact: false };
    span = { offset: found.index, length: found[0].length };
    from = found.index + found[0].length;
  }
  return { span, isExact: true };
}

const allIn = memoize(descendantsOf);

const isScalar = (value: Json | undefined) => value !== undefined && typeof value !== "object";
const isSame = (written: Json | undefined, built: Json | undefined) =>
  isScalar(built) ? isScalar(written) && String(written) === String(built) : equal(written, built);

/** How many keys at the end of two paths are the same. */
function sharedEnding(left: Path, right: Path): number {
  const [ours = [], theirs = []] = [left, right].map((path) => path.filter((step) => typeof step === "string"));
  const first = ours.toReversed().findIndex((key, back) => key !== theirs.at(-1 - back));
  return first < 0 ? ours.length : first;
}

/** A value that `toYaml` or a helper passed through keeps its key. Later layers win. */
export function passedThrough(layers: readonly Written[], path: Path, built: Json | undefined): Written | undefined {
  const same = layers.flatMap(allIn).filter(({ value }) => isSame(value, built));
  const shared = (one: Written) => sharedEnding(one.path, path);
  const best = same.reduce<Written | undefined>(
    (top, one) => (top && shared(top) > shared(one) ? top : one),
    undefined,
  );
  if (best && shared(best) > 0) return best;
  // With another key, only a value that is written once and is no everyday word tells where it came from.
  return same.length === 1 && isScalar(built) && String(built).length >= 4 && typeof built !== "boolean"
    ? best
    : undefined;
}

/** The values that a line of a template names, each as the last layer that sets it. */
function namedOn(line: string, layers: readonly Written[]): Written[] {
  return [...line.matchAll(/\.Values((?:\.\w+)+)/g)].flatMap(([, keys = ""]) => {
    const steps = keys.slice(1).split(".");
    return layers.map((layer) => layer.get(...steps)).findLast(({ value }) => value !== undefined) ?? [];
  });
}

export interface RenderedFrom {
  /** Its text. That of a downloaded chart leads to the release. */
  readonly template: Written;
  /** The chart's defaults first. */
  readonly values: readonly Written[];
}

/** The value that supplied a field, where that can be told. */
export function valueBehind({ template, values }: RenderedFrom, object: JsonObject, path: Path): Written | undefined {
  const { text } = template;
  const built = valueAt(object, path);
  const { span, isExact } = keyIn(text, scalarText(object.kind), path);
  const line = text.slice(startOfLine(text, span.offset), endOfLine(text, span.offset));
  if (isExact && isScalar(built)) {
    const rest = text.slice(span.offset + span.length, endOfLine(text, span.offset));
    if (/^ *: *["']?([^"',}]*)/.exec(rest)?.[1]?.trim() === scalarText(built)) return undefined;
  }
  const named = isExact ? namedOn(line, values) : [];
  const supplied =
    named.find(({ value }) => isSame(value, built) || (built !== undefined && isPartOf(built, value))) ??
    named.findLast(({ value }) => isScalar(value) && isScalar(built) && String(built).includes(String(value)));
  if (supplied || path.length === 0) return supplied;
  if (built !== undefined) return passedThrough(values, path, built);
  // A field is missing from a block that the values supplied whole.
  return isExact ? undefined : passedThrough(values, path.slice(0, -1), valueAt(object, path.slice(0, -1)));
}

export const lineInTemplate = (template: Written, kind: string, path: Path) =>
  spanOf(template, keyIn(template.text, kind, path).span);
