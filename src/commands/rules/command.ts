import type { Command } from "commander";
import { allRules, configSource, type SetupFlags, setUp } from "../../config/setup.ts";
import { quote } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { examplesOf, rulePageUrl } from "../../report/rule-pages.ts";
import { describeUpstream, factsOf, type RuleFacts, WHY_IT_MATTERS } from "../../report/rules.ts";
import { type Paint, painter, printable } from "../../report/terminal.ts";
import { UsageError } from "../../util/errors.ts";
import type { Io } from "../io.ts";
import { addConfigOptions, outputOption, packOption } from "../options.ts";

const forTerminal = (markdown: string, paint: Paint) =>
  markdown
    .replace(/^`(.+)`:\n\n/gm, (_, file) => `  ${paint("dim", `# ${file}`)}\n`)
    .replace(/^```+\w*\n([\s\S]*?)^```+\n/gm, (_, code: string) => code.replace(/^(?=.)/gm, "  "))
    .replace(/^## (Wrong|Right)$/gm, (_, heading) => paint("bold", heading));

function explanation(rule: RuleFacts, paint: Paint): string {
  const rows = [
    ["severity", rule.severity],
    ["kinds", rule.kinds.join(", ") || "any"],
    ["on", rule.operations.join(", ").toLowerCase()],
    ["looks up", rule.reads.join(", ")],
    ["restates", describeUpstream(rule)],
    ["page", rulePageUrl(rule.id)],
  ];
  const lines = rows.flatMap(([name = "", text]) =>
    text ? `  ${paint("dim", name.padEnd(9))} ${printable(text)}\n` : [],
  );
  const why = `  ${printable(rule.summary)}\n  ${WHY_IT_MATTERS[rule.effect]}\n`;
  const parts = [
    `${paint("bold", printable(rule.id))}\n`,
    why,
    lines.join(""),
    forTerminal(examplesOf(rule.id), paint),
  ];
  return parts.filter(Boolean).join("\n");
}

function table(rules: readonly RuleFacts[], paint: Paint): string {
  const width = Math.max(...rules.map(({ id }) => id.length));
  const row = ({ id, severity, summary }: RuleFacts) =>
    `${printable(id.padEnd(width))}  ${paint(severity === "error" ? "red" : "yellow", severity.padEnd(7))}  ${printable(summary)}\n`;
  return rules.map(row).join("");
}

async function showRules(wanted: string | undefined, flags: SetupFlags & { output: string }, io: Io): Promise<void> {
  const all = allRules((await setUp(flags, configSource(flags))).packs).map(factsOf);
  const chosen = all.filter(({ id }) => wanted === undefined || id === wanted || id.startsWith(`${wanted}/`));
  const [first] = chosen;
  if (!first) {
    const hint = didYouMean(
      wanted ?? "",
      all.filter(({ id }) => id[0] === wanted?.[0]).map(({ id }) => id),
    );
    throw new UsageError(`there is no rule or pack ${quote(wanted)}; ${hint ?? "`usher rules` lists them"}`);
  }
  if (flags.output === "json") io.write(`${JSON.stringify({ rules: chosen }, undefined, 2)}\n`);
  else io.write(first.id === wanted ? explanation(first, painter(io.colour)) : table(chosen, painter(io.colour)));
}

export function addRulesCommand(program: Command, io: Io): void {
  addConfigOptions(program.command("rules").addOption(packOption()))
    .description("list the rules, or explain one")
    .argument("[id]", "a rule's id, or the part before its slash")
    .addOption(outputOption())
    .action((id, flags) => showRules(id, flags, io));
}
