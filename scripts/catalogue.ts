// Writes the tables of the built-in CRDs. Each project is one line of scripts/catalogue/projects.tsv.
//   npm run catalogue -- [PROJECT...] [--from FOLDER] [--check]
// FOLDER is a checkout of the one project, or holds a List of CRDs as PROJECT.json for each. Without it, Git fetches them.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import type { Project } from "../src/catalogue/built-in/projects.ts";
import { crdsOf, readProjects } from "./catalogue/projects.ts";
import { writeGenerated } from "./generated.ts";
import { tableFromCrds } from "./tables/crds.ts";
import { formatTable } from "./tables/nodes.ts";

const INDEX = "tables/catalogue/index.json";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { from: { type: "string" }, check: { type: "boolean" } },
});
const listed = readProjects();
const unknown = positionals.find((name) => !listed.some((project) => project.name === name));
if (unknown) throw new Error(`scripts/catalogue/projects.tsv has no project ${unknown}`);

const known: Project[] = JSON.parse(readFileSync(INDEX, "utf8"));
const files: Record<string, string> = {};
const index = listed.map(({ paths, ...project }): Project | undefined => {
  if (positionals.length > 0 && !positionals.includes(project.name))
    return known.find(({ name }) => name === project.name);
  const crds = crdsOf({ ...project, paths }, values.from);
  files[`tables/catalogue/${project.name}.json`] = formatTable(tableFromCrds(crds));
  const kinds: Record<string, string[]> = {};
  const unserved: string[] = [];
  for (const { group, names, versions } of crds.map(({ spec }) => spec)) {
    kinds[group] = [...(kinds[group] ?? []), names.kind];
    unserved.push(...versions.filter(({ served }) => !served).map(({ name }) => `${group}/${name}/${names.kind}`));
  }
  return { ...project, kinds, unserved };
});
const rows = index.flatMap((project) => (project ? JSON.stringify(project) : []));
writeGenerated(
  { ...files, [INDEX]: `[\n${rows.join(",\n")}\n]\n` },
  { check: values.check, command: "npm run catalogue" },
);
