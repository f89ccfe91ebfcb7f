import { resolve } from "node:path";
import { type Diagnostic, DiagnosticSeverity, type TextEdit } from "vscode-languageserver";
import { type Finding, fieldName } from "../../../field/problem.ts";
import type { ReportedFinding, Result } from "../../../report/result.ts";
import { rulePageUrl } from "../../../report/rule-pages.ts";
import type { Manifest } from "../../../sources/source.ts";
import { lazy } from "../../../util/lazy.ts";
import { rangeOf } from "./question.ts";
import { type QuickFix, quickFixesFor } from "./quick-fixes.ts";

/** A finding as an editor shows it, with the edits that mend or silence it. */
export interface Marker {
  /** Absolute. */
  readonly file: string;
  readonly diagnostic: Diagnostic;
  readonly fixes: readonly (Omit<QuickFix, "span" | "text"> & { readonly edit: TextEdit })[];
}

function diagnosticOf({ severity, rule, message, help, line, column, endColumn }: ReportedFinding): Diagnostic {
  const href = rulePageUrl(rule);
  return {
    range: { start: { line: line - 1, character: column - 1 }, end: { line: line - 1, character: endColumn - 1 } },
    severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: "usher",
    code: rule,
    codeDescription: href === undefined ? undefined : { href },
    message: help ? `${message}\n${help}` : message,
  };
}

function fixesOf(shown: ReportedFinding, candidates: readonly Finding[], manifest: Manifest): Marker["fixes"] {
  for (const finding of candidates) {
    const location = manifest.locate(finding.path, finding.within);
    const { lines } = location.file;
    const { line, column } = lines.position(location.span.offset);
    if (line !== shown.line || column !== shown.column) continue;
    return quickFixesFor(finding, manifest, location).map(({ span, text, ...fix }) => ({
      ...fix,
      edit: { range: rangeOf(lines, span), newText: text },
    }));
  }
  return [];
}

/** The findings that `check` would show, made at once, so that no text or tree has to be kept. */
export function markersOf(manifest: Manifest, findings: readonly Finding[], result: Result): Marker[] {
  const fields = lazy(() => findings.map(fieldName));
  return result.findings.map((shown) => {
    const candidates = findings.filter(({ rule }, index) => rule === shown.rule && fields()[index] === shown.field);
    return {
      file: resolve(shown.file ?? result.file),
      diagnostic: diagnosticOf(shown),
      fixes: fixesOf(shown, candidates, manifest),
    };
  });
}
