import { stringify } from "../util/json.ts";
import { formatPath, type Path } from "./path.ts";
import { didYouMean, type Help, type Suggestion } from "./suggest.ts";

/** The API server's vocabulary for why a field is refused. */
export type Reason =
  | "FieldValueInvalid"
  | "FieldValueRequired"
  | "FieldValueNotSupported"
  | "FieldValueDuplicate"
  | "FieldValueForbidden"
  | "FieldValueNotFound"
  | "FieldValueTooLong"
  | "FieldValueTooMany"
  | "FieldValueTypeInvalid"
  | "UnknownField"
  | "DuplicateField"
  | "InternalError";

export type Severity = "error" | "warning";

/** A stretch of text, in UTF-16 code units. */
export interface Span {
  readonly offset: number;
  readonly length: number;
}

/** A correction that is certain, for `--fix`. */
export interface Fix {
  /** The field's key, its value, or a span of the text that the field holds. */
  readonly replace: "key" | "value" | Span;
  /** YAML on one line; for a key or a value, it is valid JSON too. */
  readonly text: string;
}

/** What a field may hold, in the words of a schema. */
export interface Expected {
  readonly enum?: readonly string[];
  readonly minimum?: number;
  readonly maximum?: number;
}

export interface Advice {
  readonly help?: Help | undefined;
  readonly fix?: Fix | undefined;
  /** For an editor to offer and to show. */
  readonly expected?: Expected | undefined;
  /** Where in the field's text the fault is, if the field holds a document of its own. */
  readonly within?: Span | undefined;
  /** The wider field at which an earlier stage finds the same fault, such as a CRD's rule. That finding gives way. */
  readonly refines?: Path | undefined;
  /** Another field that brings this fault about. Where that one is in doubt, as a placeholder is, so is the fault. */
  readonly dueTo?: Path | undefined;
}

/** What a check yields. */
export interface Problem extends Advice {
  /** What to do about it. */
  readonly help?: string | undefined;
  /** The "did you mean" of `help`, as data. */
  readonly suggestion?: Suggestion | undefined;
  readonly path: Path;
  /** The field that the API server names, where it derives one from what is written at `path`. */
  readonly namedAs?: Path | undefined;
  readonly reason: Reason;
  /** One line that makes sense alone: lower case, names in backticks. */
  readonly message: string;
  /** Where a rule can find several faults at one field: which of them this is, whatever the message says. */
  readonly subject?: string | undefined;
  /** Lowers what would be an error, where the outcome is not certain. */
  readonly severity?: "warning" | undefined;
}

/** A problem, with the rule that found it and how much it matters. */
export interface Finding extends Omit<Problem, "severity"> {
  readonly rule: string;
  readonly severity: Severity;
}

/** A `Field`, or anything else that has a path. */
export interface Place {
  readonly path: Path;
}

/** Advice as a problem holds it. */
export function spellOut(advice: Advice = {}): Pick<Problem, keyof Advice | "suggestion"> {
  const { help } = advice;
  if (typeof help === "object") return { ...advice, help: String(help), suggestion: help };
  return { ...advice, help };
}

const problem =
  (reason: Reason) =>
  (place: Place, message: string, advice?: Advice): Problem => ({
    path: place.path,
    reason,
    message,
    ...spellOut(advice),
  });

export const invalid = problem("FieldValueInvalid");
export const required = problem("FieldValueRequired");
export const notSupported = problem("FieldValueNotSupported");
export const duplicate = problem("FieldValueDuplicate");
export const forbidden = problem("FieldValueForbidden");
export const notFound = problem("FieldValueNotFound");
export const tooLong = problem("FieldValueTooLong");
export const tooMany = problem("FieldValueTooMany");
export const typeInvalid = problem("FieldValueTypeInvalid");
export const unknownField = problem("UnknownField");

/** What a report calls the problem's field. */
export const fieldName = ({ path, namedAs }: Pick<Problem, "path" | "namedAs">) => formatPath(namedAs ?? path);

export const asWarning = <T extends Problem | Finding>(found: T): T => ({ ...found, severity: "warning" });

/** The problems of a check that the cluster makes only later, each ending in ", so `consequence`". */
export function withConsequence(problems: Iterable<Problem>, consequence: string): Problem[] {
  return Array.from(problems, (found) => ({ ...found, message: `${found.message}, so ${consequence}` }));
}

const MAX_QUOTE_LENGTH = 80;
const MAX_LISTED = 12;

/** A user's value, fit for a message: in backticks, on one line, and short. */
export function quote(value: unknown): string {
  const text = typeof value === "string" ? value : (stringify(value) ?? "nothing");
  if (text === "") return '`""`';
  const short = text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text;
  return `\`${short.replaceAll("\n", "\\n")}\``;
}

/** "`a`, `b` or `c`"; a long list is cut. */
export function listOf(values: readonly unknown[], conjunction: "or" | "and" = "or"): string {
  const words = values.slice(0, MAX_LISTED).map(quote);
  if (values.length > MAX_LISTED) words.push(`${values.length - MAX_LISTED} more`);
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}

/** A word that is outside a closed list, with the nearest one that is in it. */
export function notOneOf(place: Place, value: string, allowed: readonly string[]): Problem {
  return notSupported(place, `${quote(value)} is not one of ${listOf(allowed)}`, {
    help: didYouMean(value, allowed),
    expected: { enum: allowed },
  });
}
