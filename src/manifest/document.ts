import type { Path } from "../field/path.ts";
import type { Finding, Span } from "../field/problem.ts";
import type { JsonObject } from "../util/json.ts";

/** Where a field is in the text. Spans count from the start of the whole text. */
export interface Location {
  /** What a report underlines: a map entry's key, a list item's start, or the stretch that `within` names. */
  readonly span: Span;
  /** The key and the scalar value as written, quotes included. Only where changing them changes this field alone. */
  readonly key?: Span | undefined;
  readonly value?: Span | undefined;
  /** Whether `span` holds, character for character, what `within` named. */
  readonly verbatim?: boolean | undefined;
}

/** One object of a file: a YAML document, a value of a JSON stream, or an item of a List. */
export interface Document {
  /** What was read, free of aliases and the caller's to edit; `undefined` if it does not parse or is no map. */
  readonly object: JsonObject | undefined;
  /** What reading found. One with an empty `path` has its place in `within`, counted from the start of the text. */
  readonly findings: readonly Finding[];
  /** The piece of the text that holds it. Items of one List share theirs. */
  readonly piece: Span;
  /** Where the object starts. */
  start(): number;
  /** The `# Source:` of `helm template` output. */
  readonly template?: string | undefined;
  /**
   * Finds a field, or its nearest ancestor that is written. `within` is a span of the field's string value.
   * The first call parses the text again, so only findings pay for positions.
   */
  locate(path: Path, within?: Span): Location;
}
