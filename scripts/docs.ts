// Writes what is derived from the source: the rules' pages, and the JSON Schema of usher.yaml.
//   npm run docs [-- --check]
import { configSchema } from "../src/config/schema.ts";
import { allRules } from "../src/config/setup.ts";
import { builtInPacks } from "../src/packs/index.ts";
import { factsOf } from "../src/report/rules.ts";
import { rulePages } from "./docs/rule-pages.ts";
import { writeGenerated } from "./generated.ts";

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
  {
    ...rulePages(allRules(builtInPacks).map(factsOf)),
    "schemas/usher.schema.json": `${JSON.stringify(jsonSchema, closed, 2)}\n`,
  },
  { check: process.argv.includes("--check"), command: "npm run docs" },
);
