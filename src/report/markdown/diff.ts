import { structuredPatch } from "diff";
import { DEFAULT_SCHEMA, dump, Type } from "js-yaml";
import type { Json } from "../../util/json.ts";
import type { ObjectChange } from "../changes.ts";
import { masked } from "../secrets.ts";

const CONTEXT_LINES = 3;
const MAX_LINES = 150;
const MAX_LINE_LENGTH = 300;
/** Comparing takes time that grows with the square of this. */
const MAX_EDITS = 2000;

const largeInteger = new Type("!bigint", {
  kind: "scalar",
  resolve: () => false,
  predicate: (value) => typeof value === "bigint",
  represent: String,
});

function yamlOf(object: Json | undefined): string {
  const schema = DEFAULT_SCHEMA.extend({ implicit: [largeInteger] });
  return object ? dump(object, { schema, sortKeys: true, lineWidth: -1, noRefs: true }) : "";
}

function changedLines(before: string, after: string): string[] {
  if (before === "")
    return after
      .trimEnd()
      .split("\n")
      .map((line) => `+${line}`);
  if (after === "")
    return before
      .trimEnd()
      .split("\n")
      .map((line) => `-${line}`);
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_EDITS };
  const patch = structuredPatch("", "", before, after, undefined, undefined, options);
  return patch?.hunks.flatMap(({ lines }) => ["@@", ...lines]) ?? ["@@ too many lines differ to show them"];
}

/** The lines of a unified diff, without any secret value, and cut to what a person will read. */
export function diffLines({ before, after }: ObjectChange): string[] {
  const lines = changedLines(yamlOf(before && masked(before)), yamlOf(after && masked(after, before)));
  const shown = lines
    .slice(0, MAX_LINES)
    .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line));
  return lines.length > MAX_LINES ? [...shown, `@@ and ${lines.length - MAX_LINES} more lines`] : shown;
}
