import { analyse, fateOf } from "../../packs/volcano-scheduler/analysis.ts";
import {
  type ArgumentInForce,
  type ComponentInForce,
  type InForce,
  inForce,
  type Status,
} from "../../packs/volcano-scheduler/in-force.ts";
import { parseConfiguration } from "../../packs/volcano-scheduler/loader/parse.ts";
import { flowOf } from "../../packs/volcano-scheduler/rewrite.ts";
import { BUILT_IN_CONFIGURATION, type Scheduler } from "../../packs/volcano-scheduler/scheduler.ts";
import { type Paint, printable, type Style } from "../../report/terminal.ts";
import { writtenFrom } from "../../settings/written.ts";
import { type ConfigurationFile, findingLines } from "./configuration-file.ts";

interface Explanation extends InForce, Pick<ConfigurationFile, "file" | "findings"> {
  readonly release: string;
  readonly outcome: ReturnType<typeof fateOf>;
}

const STYLES: Readonly<Record<Status, Style>> = {
  written: "green",
  default: "dim",
  replaced: "yellow",
  ignored: "yellow",
  fatal: "red",
};
const OUTCOMES = {
  runs: "runs with this configuration",
  crashes: "loads this configuration, and goes down on what is marked fatal",
  refused: "refuses this file. It keeps what it has until it restarts, and then runs its built-in default, shown here",
};
const STATUS_WIDTH = "replaced".length;
/** A longer name runs over, instead of widening the column. */
const MAX_NAME_WIDTH = 52;

export function explain({ file, analysis, findings }: ConfigurationFile, scheduler: Scheduler): Explanation {
  const outcome = fateOf(analysis);
  const loaded = outcome === "refused" ? analyse(parseConfiguration(BUILT_IN_CONFIGURATION), scheduler) : analysis;
  return { file, release: `1.${scheduler.release}`, outcome, ...inForce(loaded), findings };
}

function show(value: unknown): string {
  if (value === null || value === "") return "-";
  return printable(typeof value === "object" ? flowOf(writtenFrom(value)) : String(value));
}

const rowsOf = ({ switches, arguments: args }: ComponentInForce): ArgumentInForce[] => [
  ...Object.entries(switches).map(([name, value]) => ({ name, value, status: "written" as const })),
  ...args,
];

export function explanationText(explanation: Explanation, paint: Paint): string {
  const { file, release, outcome, actions, configurations, tiers, metrics } = explanation;
  const all = [...[...configurations, ...tiers.flat()].flatMap(rowsOf), ...metrics];
  const width = all.reduce((most, { name }) => (name.length > MAX_NAME_WIDTH ? most : Math.max(most, name.length)), 0);

  const row = ({ name, value, status, written }: ArgumentInForce) => {
    const mark = paint(STYLES[status], status.padEnd(STATUS_WIDTH));
    const instead = written === undefined ? "" : paint("dim", `  (written: ${printable(written)})`);
    return `    ${printable(name).padEnd(width)}  ${mark}  ${show(value)}${instead}`;
  };
  const component = (each: ComponentInForce) => [
    `  ${printable(each.name)}${each.skipped ? paint("yellow", "  (not built in)") : ""}`,
    ...rowsOf(each).map(row),
  ];
  const blocks = [
    [paint(outcome === "runs" ? "bold" : "red", `${printable(file)}: Volcano v${release} ${OUTCOMES[outcome]}.`)],
    [
      `${paint("bold", "actions:")} ${actions.join(", ")}`,
      ...configurations.filter((each) => each.arguments.length > 0).flatMap(component),
    ],
    ...tiers.map((tier, index) => [paint("bold", `tier ${index + 1}`), ...tier.flatMap(component)]),
    metrics.length > 0 ? [paint("bold", "metrics"), ...metrics.map(row)] : [],
    findingLines(explanation, paint),
  ];
  return `${blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}
