// A page for each rule, and their index. A page keeps its examples, which `npm run examples` takes from the tests.

import { examplesOf, pageOf } from "../../src/report/rule-pages.ts";
import type { RuleFacts } from "../../src/report/rules.ts";
import { describeUpstream, WHY_IT_MATTERS } from "../../src/report/rules.ts";

const packOf = ({ id }: RuleFacts) => id.slice(0, id.indexOf("/"));
const inCell = (text: string) => text.replaceAll("|", "\\|");

export function rulePage(rule: RuleFacts, examples = examplesOf(rule.id)): string {
  const facts = [
    ["Severity", rule.severity],
    ["Kinds", rule.kinds.join(", ") || "any"],
    ["Runs on", rule.operations.join(", ").toLowerCase()],
    ["Looks up", rule.reads.join(", ")],
    ["Restates", describeUpstream(rule)],
  ].flatMap(([name, value]) => (value ? `- ${name}: ${value}\n` : []));
  return [`# ${rule.id}\n`, `${rule.summary} ${WHY_IT_MATTERS[rule.effect]}\n`, facts.join(""), examples]
    .filter(Boolean)
    .join("\n");
}

function index(rules: readonly RuleFacts[]): string {
  const row = ({ id, severity, effect, summary }: RuleFacts) =>
    `| [${id}](rules/${id}.md) | ${effect === "crashes" ? "error, crash" : severity} | ${inCell(summary)} |\n`;
  const sections = [...new Set(rules.map(packOf))].map((pack) => {
    const rows = rules.filter((rule) => packOf(rule) === pack).map(row);
    return `## ${pack}\n\n| id | severity | rule |\n| --- | --- | --- |\n${rows.join("")}`;
  });
  return `# Rules

usher has ${rules.length} rules. Each has a page, which \`usher rules ID\` shows too, with a wrong and a right example
where a short one exists.

An **error** is something that the cluster refuses. With *crash*, it is something that takes a component down. A
**warning** is admitted, and then does not do what its author meant. A rule for errors gives a warning where the outcome
is not certain.

${sections.join("\n")}`;
}

export const rulePages = (rules: readonly RuleFacts[]): Record<string, string> => ({
  "docs/rules.md": index(rules),
  ...Object.fromEntries(rules.map((rule) => [pageOf(rule.id), rulePage(rule)])),
});
