import { isEncrypted, type Outcome } from "../admission/engine.ts";
import type { Crash } from "../admission/ledger.ts";
import { metadataText } from "../admission/metadata.ts";
import { type Finding, fieldName, type Span } from "../field/problem.ts";
import { isError } from "../field/rule-info.ts";
import type { Document } from "../manifest/document.ts";
import { endOf, indexLines, type Lines, textOf } from "../manifest/text.ts";
import type { ReportedFinding, Result, SkipReason } from "../report/result.ts";
import { mayHoldSecret, withoutSecrets } from "../report/secrets.ts";
import { describeError } from "../util/errors.ts";
import type { JsonObject } from "../util/json.ts";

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

function skipReasonOf(outcome: Outcome | undefined, unread = false): SkipReason | undefined {
  if (!outcome) return "configured";
  if (outcome.crashes.length > 0) return "internal-fault";
  if (isEncrypted(outcome.object)) return "encrypted";
  if (unread) return "unread";
  return outcome.definition ? undefined : "no-schema";
}

/** What has been found about one document. */
export interface Judgement {
  readonly identity: ReturnType<typeof identify>;
  /** All that count: those of reading, and those of the outcome. */
  readonly findings: readonly Finding[];
  /** Absent if the engine was not asked. */
  readonly outcome?: Outcome | undefined;
  /** The cluster withheld something that the verdict needs. */
  readonly unread?: boolean | undefined;
  readonly silenced?: number | undefined;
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

/** Turns what is found about the documents of one text into results, with lines and excerpts. */
export class ResultWriter {
  private readonly file: string;
  private readonly text: string;
  readonly lines: Lines;
  /** The items of a List share a piece, which is searched once. */
  private lastPiece = { offset: -1, secret: false };

  constructor(file: string, text: string) {
    this.file = file;
    this.text = text;
    this.lines = indexLines(text);
  }

  write(document: Document, { identity, findings, outcome, unread, silenced }: Judgement, showObject = false): Result {
    const { definition, crashes = [] } = outcome ?? {};
    const { shown, omitted } = cut([...crashes.map(crashFinding), ...findings]);
    const secret = shown.length > 0 && (definition?.secretPaths !== undefined || this.isSecret(document, outcome));
    const denied = findings.some(isError);
    const skipReason = denied ? undefined : skipReasonOf(outcome, unread);
    const judged = outcome && definition && crashes.length === 0;
    return {
      file: this.file,
      line: this.lines.position(document.start()).line,
      template: document.template,
      apiVersion: identity.apiVersion,
      kind: identity.kind,
      namespace: definition?.namespaced === false ? null : identity.namespace,
      name: identity.name,
      operation: outcome?.operation ?? "CREATE",
      verdict: denied ? "denied" : skipReason ? "skipped" : "allowed",
      skipReason,
      findings: shown
        .map((finding) => this.place(finding, document, secret))
        .sort((a, b) => a.line - b.line || a.column - b.column),
      omitted,
      silenced: silenced || undefined,
      object: showObject && judged ? withoutSecrets(outcome.object, definition) : undefined,
    };
  }

  private isSecret({ piece }: Document, outcome: Outcome | undefined): boolean {
    if (this.lastPiece.offset !== piece.offset) {
      this.lastPiece = {
        offset: piece.offset,
        secret: mayHoldSecret(textOf(this.text, piece), outcome?.definition !== undefined),
      };
    }
    return this.lastPiece.secret;
  }

  private place(finding: Finding, document: Document, secret: boolean): ReportedFinding {
    const { severity, rule, path, reason, message, help, within } = finding;
    const { span } = document.locate(path, within);
    const { line, column } = this.lines.position(span.offset);
    const text = this.lines.text(line);
    const endColumn = Math.max(column + 1, Math.min(column + span.length, text.length + 1));
    const excerpt = secret ? undefined : excerptOf(text, column, span, document.piece);
    return { severity, rule, field: fieldName(finding), reason, message, help, line, column, endColumn, excerpt };
  }
}

/** The part of the line around the span. It stays inside the piece: JSON can put a Secret on the same line. */
function excerptOf(line: string, column: number, span: Span, piece: Span): ReportedFinding["excerpt"] {
  const lineOffset = span.offset - (column - 1);
  const near = line.length > MAX_EXCERPT_LENGTH ? column - 1 - MAX_EXCERPT_LENGTH / 4 : 0;
  const start = Math.min(column - 1, Math.max(0, near, piece.offset - lineOffset));
  const text = line.slice(start, Math.min(start + MAX_EXCERPT_LENGTH, endOf(piece) - lineOffset));
  return text.trim() === "" ? undefined : { text, column: start + 1 };
}
