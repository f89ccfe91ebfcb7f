// Writes what is derived from the source: the rule reference, and the JSON Schema of usher.yaml.
//   npm run docs [-- --check]
import { configSchema } from "../src/config/schema.ts";
import { allRules } from "../src/config/setup.ts";
import { builtInPacks } from "../src/packs/index.ts";
import { factsOf, type RuleFacts } from "../src/report/rules.ts";
import { writeGenerated } from "./generated.ts";

const MAX_KINDS_NAMED = 4;

function row({ id, severity, effect, kinds, summary }: RuleFacts): string {
  const named =
    kinds.length > MAX_KINDS_NAMED ? `${kinds.slice(0, 2).join(", ")} and ${kinds.length - 2} more` : kinds.join(", ");
  const weight = effect === "crashes" ? "error, crash" : severity;
  return `| \`${id}\` | ${weight} | ${named} | ${summary.replaceAll("|", "\\|")} |\n`;
}

function ruleReference(): string {
  const rules = allRules(builtInPacks).map(factsOf);
  const packOf = ({ id }: RuleFacts) => id.slice(0, id.indexOf("/"));
  const sections = [...new Set(rules.map(packOf))].map((pack) => {
    const rows = rules.filter((rule) => packOf(rule) === pack).map(row);
    return `## ${pack}\n\n| id | severity | kinds | rule |\n| --- | --- | --- | --- |\n${rows.join("")}`;
  });
  return `# Rules

\`npm run docs\` writes this page from the ${rules.length} rules, and \`usher rules ID\` explains one. An **error** is what the
cluster refuses, or with *crash* what a component fails on. A **warning** is admitted, and then does not do what its
author meant. A rule for errors gives a warning where the outcome is not certain.

${sections.join("\n")}`;
}

/** A structural schema is closed without saying so; JSON Schema must say it. */
function closed(_key: string, node: unknown): unknown {
  const isOpen = typeof node === "object" && node !== null && "type" in node && "properties" in node;
  return isOpen ? { ...node, additionalProperties: false } : node;
}

const release = (key: string) => ({ ...configSchema.properties?.[key], type: ["string", "number"] });
const jsonSchema = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "usher.yaml",
  ...configSchema,
  // An editor reads a bare 1.33 as a number.
  properties: {
    ...configSchema.properties,
    kubernetesVersion: release("kubernetesVersion"),
    volcanoVersion: release("volcanoVersion"),
  },
};

writeGenerated(
  { "docs/rules.md": ruleReference(), "schemas/usher.schema.json": `${JSON.stringify(jsonSchema, closed, 2)}\n` },
  { check: process.argv.includes("--check"), command: "npm run docs" },
);
