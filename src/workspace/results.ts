import { isEncrypted, type Outcome } from "../admission/decision.ts";
import type { Crash } from "../admission/ledger.ts";
import { metadataText } from "../admission/metadata.ts";
import type { Settled } from "../admission/settle.ts";
import { type Finding, fieldName, type Span } from "../field/problem.ts";
import { isError } from "../field/rule-info.ts";
import { endOf, textOf } from "../manifest/text.ts";
import type { ReportedFinding, Result, SkipReason } from "../report/result.ts";
import { mayHoldSecret, withoutSecrets } from "../report/secrets.ts";
import type { FileLocation, Manifest, TextFile } from "../sources/source.ts";
import { describeError } from "../util/errors.ts";
import { shownName } from "../util/files.ts";
import type { JsonObject } from "../util/json.ts";
import { memoize } from "../util/lazy.ts";

const MAX_FINDINGS_SHOWN = 200;
const MAX_EXCERPT_LENGTH = 160;

function crashFinding({ rule, cause }: Crash): Finding {
  return {
    rule,
    severity: "error",
    path: [],
    reason: "InternalError",
    message: `internal fault in \`${rule}\`, which could not judge this object: ${describeError(cause)}`,
    help: "this is a bug in the rule, not in the manifest; please report it",
  };
}

function skipReasonOf({ identity, outcome, unread }: Judgement): SkipReason | undefined {
  if (!outcome) return identity.kind === null ? "not-applied" : "configured";
  if (outcome.crashes.length > 0) return "internal-fault";
  if (isEncrypted(outcome.object)) return "encrypted";
  if (unread) return "unread";
  return outcome.definition ? undefined : "no-schema";
}

/** What has been found about one manifest. */
export interface Judgement extends Settled {
  readonly identity: ReturnType<typeof identify>;
  /** Absent if the engine was not asked. */
  readonly outcome?: Outcome | undefined;
  /** The cluster withheld something that the verdict needs. */
  readonly unread?: boolean | undefined;
}

/** To be taken before the engine edits the object. */
export function identify(object: JsonObject = {}): Pick<Result, "apiVersion" | "kind" | "namespace" | "name"> {
  return {
    apiVersion: typeof object.apiVersion === "string" ? object.apiVersion : null,
    kind: typeof object.kind === "string" ? object.kind : null,
    namespace: metadataText(object, "namespace") || null,
    name: metadataText(object, "name") || metadataText(object, "generateName") || null,
  };
}

/** Errors before warnings, if there are too many to show. */
function cut(findings: readonly Finding[]): { shown: readonly Finding[]; omitted?: Result["omitted"] } {
  if (findings.length <= MAX_FINDINGS_SHOWN) return { shown: findings };
  const ranked = [...findings.filter(isError), ...findings.filter((finding) => !isError(finding))];
  const rest = ranked.splice(MAX_FINDINGS_SHOWN);
  const errors = rest.filter(isError).length;
  return { shown: ranked, omitted: { errors, warnings: rest.length - errors } };
}

/** The items of a List share a piece, which is searched once. */
const secretPieces = memoize((_: TextFile) => new Map<number, boolean>());

function mayShow({ file, piece }: FileLocation, definition: Outcome["definition"]): boolean {
  if (definition?.secretPaths !== undefined) return false;
  const searched = secretPieces(file);
  const secret = searched.get(piece.offset) ?? mayHoldSecret(textOf(file.text, piece), definition !== undefined);
  searched.set(piece.offset, secret);
  return !secret;
}

function place(finding: Finding, manifest: Manifest, home: TextFile, outcome: Outcome | undefined): ReportedFinding {
  const { severity, rule, path, reason, message, help, within } = finding;
  const location = manifest.locate(path, within);
  const {
    span,
    piece,
    file: { name, lines },
  } = location;
  const { line, column } = lines.position(span.offset);
  const text = lines.text(line);
  const endColumn = Math.max(column + 1, Math.min(column + span.length, text.length + 1));
  const excerpt = mayShow(location, outcome?.definition) ? excerptOf(text, column, span, piece) : undefined;
  const file = name === home.name ? undefined : shownName(name);
  return { severity, rule, field: fieldName(finding), reason, message, help, file, line, column, endColumn, excerpt };
}

const inFileOrder = (a: ReportedFinding, b: ReportedFinding) =>
  (a.file ?? "").localeCompare(b.file ?? "") || a.line - b.line || a.column - b.column;

interface ResultOptions extends Pick<Result, "root" | "cluster"> {
  readonly showObject?: boolean | undefined;
}

/** What is found about a manifest, with lines and excerpts. */
export function resultOf(manifest: Manifest, judgement: Judgement, options: ResultOptions = {}): Result {
  const { identity, verdict, findings, outcome, silenced } = judgement;
  const { definition, crashes = [] } = outcome ?? {};
  const { shown, omitted } = cut([...crashes.map(crashFinding), ...findings]);
  const { file, offset } = manifest.start();
  const judged = outcome && definition && crashes.length === 0;
  return {
    file: shownName(file.name),
    line: file.lines.position(offset).line,
    template: manifest.template,
    root: options.root,
    cluster: options.cluster,
    apiVersion: identity.apiVersion,
    kind: identity.kind,
    namespace: definition?.namespaced === false ? null : identity.namespace,
    name: identity.name,
    operation: outcome?.operation ?? "CREATE",
    verdict,
    skipReason: verdict === "skipped" ? skipReasonOf(judgement) : undefined,
    findings: shown.map((finding) => place(finding, manifest, file, outcome)).sort(inFileOrder),
    omitted,
    silenced: silenced || undefined,
    object: options.showObject && judged ? withoutSecrets(outcome.object, definition) : undefined,
  };
}

/** The part of the line around the span. It stays inside the piece: JSON can put a Secret on the same line. */
function excerptOf(line: string, column: number, span: Span, piece: Span): ReportedFinding["excerpt"] {
  const lineOffset = span.offset - (column - 1);
  const near = line.length > MAX_EXCERPT_LENGTH ? column - 1 - MAX_EXCERPT_LENGTH / 4 : 0;
  const start = Math.min(column - 1, Math.max(0, near, piece.offset - lineOffset));
  const text = line.slice(start, Math.min(start + MAX_EXCERPT_LENGTH, endOf(piece) - lineOffset));
  return text.trim() === "" ? undefined : { text, column: start + 1 };
}
