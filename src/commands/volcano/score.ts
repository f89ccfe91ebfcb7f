import { fateOf } from "../../packs/volcano-scheduler/analysis.ts";
import type { Candidate, Host } from "../../packs/volcano-scheduler/score/placement.ts";
import { type RankedNode, type Ranking, rankNodes } from "../../packs/volcano-scheduler/score/rank.ts";
import { type Paint, plural, printable, type Style } from "../../report/terminal.ts";
import { type ConfigurationFile, findingLines } from "./configuration-file.ts";

interface Scores extends Ranking, Pick<ConfigurationFile, "file" | "findings"> {
  readonly outcome: ReturnType<typeof fateOf>;
}

/** A configuration that the scheduler cannot run with ranks no node. */
export function score({ file, analysis, findings }: ConfigurationFile, pod: Candidate, hosts: readonly Host[]): Scores {
  const outcome = fateOf(analysis);
  return { file, outcome, ...rankNodes(analysis.tiers.flat(), pod, outcome === "runs" ? hosts : []), findings };
}

const BAR_WIDTH = 40;
const MAX_EXCLUDED_NAMED = 5;
/** One for each plugin that is modelled. The shades tell them apart where there is no colour. */
const INKS: readonly (readonly [shade: string, style: Style])[] = [
  ["█", "cyan"],
  ["▒", "green"],
  ["░", "yellow"],
];

function ink(index: number, length: number, paint: Paint): string {
  const [shade = " ", style = "dim"] = INKS[index] ?? [];
  return paint(style, shade.repeat(length));
}

/** A negative share has no length. */
const lengthsOf = ({ shares }: RankedNode) => Object.values(shares).map((share) => Math.max(0, share));
const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

function table({ plugins, ranked }: Ranking, paint: Paint): string[] {
  const longest = ranked.reduce((most, node) => Math.max(most, sum(lengthsOf(node))), 0) || 1;
  const header = ["#", "node", "score", ...plugins];
  const cells = ranked.map(({ node, score, shares }, index) => [
    index > 0 && score === ranked[index - 1]?.score ? "=" : String(index + 1),
    printable(node),
    ...[score, ...Object.values(shares)].map((value) => value.toFixed(1)),
  ]);
  const widths = header.map((title, column) =>
    cells.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), title.length),
  );
  const line = (row: readonly string[]) =>
    row.map((cell, column) => cell[column === 1 ? "padEnd" : "padStart"](widths[column] ?? 0)).join("  ");
  const bar = (node: RankedNode) =>
    lengthsOf(node)
      .map((length, index) => ink(index, Math.round((length / longest) * BAR_WIDTH), paint))
      .join("");
  return [
    paint("bold", line(header)),
    ...ranked.map((node, index) => `${line(cells[index] ?? [])}  ${bar(node)}`.trimEnd()),
    "",
    plugins.length > 0
      ? plugins.map((name, index) => `${ink(index, 1, paint)} ${name}`).join("   ")
      : "The configuration has none of binpack, resource-strategy-fit and nodeorder.",
  ];
}

function exclusions({ excluded }: Ranking): string[] {
  const byReason = new Map<string, string[]>();
  for (const { node, reason } of excluded) {
    const nodes = byReason.get(reason) ?? [];
    nodes.push(node);
    byReason.set(reason, nodes);
  }
  return [...byReason].map(([reason, nodes]) => {
    const more = nodes.length - MAX_EXCLUDED_NAMED;
    const names = nodes.slice(0, MAX_EXCLUDED_NAMED).join(", ") + (more > 0 ? ` and ${plural(more, "other")}` : "");
    return printable(`Does not fit on ${names}: ${reason}.`);
  });
}

function rankingLines(ranking: Ranking, paint: Paint): string[] {
  const { ranked, notModelled, irrelevant } = ranking;
  const note = (title: string, names: readonly string[]) =>
    names.length > 0 ? [paint("dim", printable(`${title}: ${names.join(", ")}.`))] : [];
  return [
    ...(ranked.length > 0 ? table(ranking, paint) : ["The pod fits on no node."]),
    "",
    ...exclusions(ranking),
    ...note("Not modelled, and may score or filter nodes too", notModelled),
    ...note("Not modelled, and have no say in the choice of a node", irrelevant),
  ];
}

export function scoresText(scores: Scores, paint: Paint): string {
  const body =
    scores.outcome === "runs"
      ? rankingLines(scores, paint)
      : ["No node is ranked: the scheduler cannot run with this file."];
  return `${[...findingLines(scores, paint), "", ...body].join("\n").replace(/^\n/, "").trimEnd()}\n`;
}
