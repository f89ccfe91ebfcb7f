import { groupBy } from "../util/collections.ts";
import { stringify } from "../util/json.ts";
import type { Reporter, ReportOptions } from "./reporter.ts";
import { describeObject, describeRoots, fileOf, type ReportedFinding, type Result } from "./result.ts";
import type { Summary } from "./summary.ts";
import { type Paint, painter, plural, printable } from "./terminal.ts";

const MAX_ROOTS_NAMED = 3;
const MAX_GROUPS_NAMED = 10;

function excerptLines({ excerpt, line, column, endColumn, severity }: ReportedFinding, paint: Paint): string[] {
  if (!excerpt) return [];
  const carets = "^".repeat(Math.max(1, Math.min(endColumn, excerpt.column + excerpt.text.length) - column));
  const indent = " ".repeat(column - excerpt.column);
  return [
    `${paint("dim", `${line} |`)} ${printable(excerpt.text)}`,
    `${paint("dim", `${" ".repeat(String(line).length)} |`)} ${indent}${paint(severity === "error" ? "red" : "yellow", carets)}`,
  ];
}

function findingText(result: Result, finding: ReportedFinding, paint: Paint): string {
  const { severity, message, rule, field, help } = finding;
  const place = paint("bold", `${printable(fileOf(result, finding))}:${finding.line}:${finding.column}:`);
  const label = paint(severity === "error" ? "red" : "yellow", `${severity}:`);
  const subject = [describeObject(result), field].filter(Boolean).join(": ");
  const roots = describeRoots(result, finding);
  const details = [
    printable(result.template ? `${subject} (from ${result.template})` : subject),
    roots && printable(`in ${roots}`),
    ...excerptLines(finding, paint),
    help && `${paint("cyan", "help:")} ${printable(help)}`,
  ];
  const heading = `${place} ${label} ${printable(message)} ${paint("dim", `[${printable(rule)}]`)}`;
  return `${[heading, ...details.filter(Boolean)].join("\n  ")}\n\n`;
}

function objectText(result: Result): string {
  const lines = stringify(result.object, 2).split("\n").map(printable);
  return `${printable(`${result.file}:${result.line}: ${describeObject(result)}`)} would be stored as\n${lines.join("\n")}\n\n`;
}

function skipLines({ unknownGroups, encrypted }: Summary): string[] {
  const groups = [...unknownGroups].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
  const lines = groups.slice(0, MAX_GROUPS_NAMED).map(([group, count]) => `  ${count} of ${printable(group)}`);
  if (groups.length > MAX_GROUPS_NAMED) lines.push(`  and ${plural(groups.length - lines.length, "more group")}`);
  if (groups.length > 0) {
    lines.unshift("Skipped, because their CRDs are not at hand:");
    lines.push(
      "Only their metadata was checked. To judge them by your cluster's CRDs, add `--live`.",
      "To do so offline, run `usher crds pull crds/` once, and add `--crds crds/`.",
    );
  }
  if (encrypted > 0) lines.push(`Skipped ${plural(encrypted, "document")} that SOPS has encrypted.`);
  return lines;
}

function notBuiltLines({ notBuilt }: Summary): string[] {
  const lines = [...groupBy(notBuilt, ({ because }) => because)].map(([because, roots]) => {
    const names = [...new Set(roots.map(({ root }) => root))].slice(0, MAX_ROOTS_NAMED);
    const more = roots.length > names.length ? ` and ${roots.length - names.length} more` : "";
    const cause = `${plural(roots.length, "root")}, because ${roots.length > 1 ? "each" : "it"} ${because}`;
    return printable(`  ${cause}: ${names.join(", ")}${more}`);
  });
  return lines.length > 0 ? ["Not built, or only in part:", ...lines] : [];
}

/** What the run did not judge, and why. */
export const unjudgedLines = (summary: Summary) => [...skipLines(summary), ...notBuiltLines(summary)];

export function summaryLine(summary: Summary, paint: Paint): string {
  const { objects, allowed, denied, skipped, errors, warnings, silenced, passedOver, preexisting } = summary;
  const verdicts = [
    paint(denied === 0 ? "green" : "dim", `${allowed} allowed`),
    paint(denied > 0 ? "red" : "dim", `${denied} denied`),
    ...(skipped > 0 ? [paint("yellow", `${skipped} skipped`)] : []),
  ];
  const parts = [
    `${plural(objects, "object")}: ${verdicts.join(", ")}`,
    ...(errors + warnings > 0 ? [`${plural(errors, "error")}, ${plural(warnings, "warning")}`] : []),
    ...(silenced > 0 ? [`${plural(silenced, "finding")} silenced`] : []),
    ...(preexisting ? [`left out ${plural(preexisting, "finding")} that the base has too`] : []),
    ...(passedOver > 0 ? [`passed over ${plural(passedOver, "non-manifest")}`] : []),
    ...(summary.notBuilt.length > 0 ? [`${plural(summary.notBuilt.length, "root")} not built`] : []),
  ];
  return parts.join("; ");
}

export function textReporter({ write, colour }: ReportOptions): Reporter {
  const paint = painter(colour);
  return {
    add(result) {
      for (const finding of result.findings) write(findingText(result, finding, paint));
      if (result.omitted) {
        const more = plural(result.omitted.errors + result.omitted.warnings, "more finding");
        write(`${printable(`${result.file}:${result.line}: ${describeObject(result)}`)} has ${more}\n\n`);
      }
      if (result.object) write(objectText(result));
    },
    finish(summary) {
      write(`${[...unjudgedLines(summary), summaryLine(summary, paint)].join("\n")}\n`);
    },
  };
}
