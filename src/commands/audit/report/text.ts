import type { Reporter, ReportOptions } from "../../../report/reporter.ts";
import { type Paint, painter, plural, printable } from "../../../report/terminal.ts";
import { textReporter } from "../../../report/text.ts";
import { type Example, type Group, Groups, inParts } from "./groups.ts";
import { verdictOf } from "./verdict.ts";

const MAX_EXAMPLES = 3;
const COLOURS = { bad: "red", doubtful: "yellow", good: "green" } as const;

function exampleLines({ object, faults }: Example, group: Group, paint: Paint): string[] {
  return faults.map(({ place, field, message }) => {
    const subject = faults.length > 1 && group.field ? `${object}: ${field}` : object;
    const where = place && ` ${paint("dim", `(${printable(place)})`)}`;
    return `  ${printable(subject)}${where}${message === group.message ? "" : `: ${printable(message)}`}`;
  });
}

function groupText(group: Group, paint: Paint): string {
  const { severity, message, rule, count, unit, field, examples, help } = group;
  const label = paint(severity === "error" ? "red" : "yellow", `${severity}:`);
  const lines = [
    `${label} ${printable(message)} ${paint("dim", `[${printable(rule)}]`)}`,
    `${paint("bold", plural(count, unit))}${field && `, at ${printable(field)}`}`,
    ...examples.flatMap((example) => exampleLines(example, group, paint)),
    ...(count > examples.length ? [`  and ${count - examples.length} more, which \`--output json\` lists`] : []),
    ...(help ? [`${paint("cyan", "help:")} ${printable(help)}`] : []),
  ];
  return `${lines.join("\n  ")}\n\n`;
}

/** Alike findings together, and the verdict last, where a terminal shows it. */
export function groupedReporter(options: ReportOptions): Reporter {
  const paint = painter(options.colour);
  const groups = new Groups(MAX_EXAMPLES);
  return {
    add: (result) => groups.add(result),
    finish(summary) {
      const sorted = groups.sorted();
      for (const { heading, members } of inParts(sorted)) {
        options.write(`${paint("bold", `${heading}\n${"=".repeat(heading.length)}`)}\n\n`);
        for (const group of members) options.write(groupText(group, paint));
      }
      textReporter(options).finish(summary);
      const { tone, headline, detail } = verdictOf(summary, sorted);
      options.write(`${paint(COLOURS[tone], `${headline}:`)} ${detail}.\n`);
    },
  };
}
