// For a comment on a pull request, or a job's summary: the findings, and then what the change does.
import { repositoryPath } from "../annotations.ts";
import type { ClusterChanges, ObjectChange } from "../changes.ts";
import { asXml } from "../markup.ts";
import type { Reporter, ReportOptions } from "../reporter.ts";
import { describeObject, describeRoots, type ReportedFinding, type Result } from "../result.ts";
import type { Summary } from "../summary.ts";
import { painter, plural } from "../terminal.ts";
import { summaryLine, unjudgedLines } from "../text.ts";
import { diffLines } from "./diff.ts";
import { code, codeBlock, prose } from "./escape.ts";

/** GitHub takes 65,536 characters in a comment. The rest is left for headings, and for whoever posts it. */
const MAX_BYTES = 60_000;
const MAX_TEXT_LENGTH = 600;
const MAX_CLUSTERS = 30;

const short = (text: string) => (text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text);

/** What is left of a comment's size. */
class Room {
  left: number;

  constructor(bytes: number) {
    this.left = bytes;
  }

  /** The first of the texts that fit, within a share of what is left. */
  take(texts: Iterable<string>, share = 1): string[] {
    const floor = this.left * (1 - share);
    const taken: string[] = [];
    for (const text of texts) {
      if (!this.spend(Buffer.byteLength(text) + 1, floor)) break;
      taken.push(text);
    }
    return taken;
  }

  spend(bytes: number, floor = 0): boolean {
    const fits = this.left - bytes >= floor;
    if (fits) this.left -= bytes;
    return fits;
  }
}

function findingItem(result: Result, finding: ReportedFinding): string {
  const { severity, line, rule, field, message, help } = finding;
  const subject = [describeObject(result), field].filter(Boolean).join(": ");
  const roots = describeRoots(result, finding);
  const details = [
    subject && code(short(subject)),
    roots && `In ${code(short(roots))}`,
    help && `Help: ${prose(short(help))}`,
  ];
  const place = code(short(`${repositoryPath(result, finding)}:${line}`));
  const heading = `- **${severity}** at ${place}: ${prose(short(message))} (${code(short(rule))})`;
  return [heading, ...details.filter(Boolean)].join("\n  - ");
}

function verbOf({ before, after, isPruned }: ObjectChange): string {
  if (after) return before ? "changed" : "created";
  return isPruned ? "deleted" : "removed, but not pruned";
}

const VERBS = ["deleted", "removed, but not pruned", "changed", "created"];

const asCode = (text: string) => `<code>${asXml(short(text))}</code>`;

const titleOf = (change: ObjectChange) =>
  `${verbOf(change)}: ${asCode(describeObject(change))} in ${asCode(change.source)}`;

/** HTML, in which Markdown reads nothing up to the next empty line. */
const withoutDiff = (change: ObjectChange) => `<p>${titleOf(change)}</p>`;

const withDiff = (change: ObjectChange) =>
  `<details><summary>${titleOf(change)}</summary>\n\n${codeBlock("diff", diffLines(change))}\n\n</details>`;

/** Every object is named before any gets its diff, and what is lost comes first. */
function clusterSection({ cluster, objects }: ClusterChanges, room: Room): string[] {
  const byVerb = VERBS.map((verb) => [verb, objects.filter((change) => verbOf(change) === verb)] as const);
  const counts = byVerb.flatMap(([verb, { length }]) => (length > 0 ? `${length} ${verb}` : []));
  const ordered = byVerb.flatMap(([, changes]) => changes);
  const heading = `### Changes${cluster === undefined ? "" : ` in ${code(cluster.slice(0, 80))}`}: ${counts.join("; ")}`;
  room.left -= Buffer.byteLength(heading);
  const items = room.take(ordered.map(withoutDiff), 0.5);
  let diffs = 0;
  for (const [index, change] of ordered.slice(0, items.length).entries()) {
    const item = withDiff(change);
    if (!room.spend(Buffer.byteLength(item) - Buffer.byteLength(withoutDiff(change)))) break;
    items[index] = item;
    diffs++;
  }
  const leftOut = [
    ...(diffs < items.length ? [plural(items.length - diffs, "diff")] : []),
    ...(items.length < ordered.length ? [plural(ordered.length - items.length, "more object")] : []),
  ];
  return [heading, items.join("\n"), leftOut.length > 0 ? `There is no room for ${leftOut.join(" and ")}.` : ""];
}

function changeSections(all: readonly ClusterChanges[], room: Room): string[] {
  const changed = all.filter(({ objects }) => objects.length > 0);
  if (changed.length === 0) return ["### Changes", "No object changes."];
  const shown = changed.slice(0, MAX_CLUSTERS);
  const sections = shown.flatMap((changes, index) => {
    const share = room.left / (shown.length - index);
    const own = new Room(share);
    const section = clusterSection(changes, own);
    room.left -= share - own.left;
    return section;
  });
  const more = changed.length - shown.length;
  return more > 0 ? [...sections, `There is no room for ${plural(more, "more cluster")}.`] : sections;
}

function documentOf(items: readonly string[], total: number, summary: Summary): string {
  const room = new Room(MAX_BYTES);
  const changes = summary.changes?.();
  const skipped = room.take(unjudgedLines(summary).map(short), 0.1);
  const findings = room.take(items, changes ? 0.6 : 1);
  const sections = [
    `## usher: ${summaryLine(summary, painter(false))}`,
    skipped.length > 0 ? codeBlock("text", skipped) : "",
    findings.length > 0 ? `### Findings\n\n${findings.join("\n")}` : "",
    findings.length < total ? `There is no room for ${plural(total - findings.length, "more finding")}.` : "",
    ...(changes ? changeSections(changes, room) : []),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

export function markdownReporter({ write }: ReportOptions): Reporter {
  const kept = {
    error: { items: [] as string[], room: new Room(MAX_BYTES) },
    warning: { items: [] as string[], room: new Room(MAX_BYTES) },
  };
  let total = 0;
  return {
    add(result) {
      total += result.findings.length + (result.omitted?.errors ?? 0) + (result.omitted?.warnings ?? 0);
      for (const finding of result.findings) {
        const { items, room } = kept[finding.severity];
        items.push(...room.take([findingItem(result, finding)]));
      }
    },
    finish: (summary) => write(documentOf([...kept.error.items, ...kept.warning.items], total, summary)),
  };
}
