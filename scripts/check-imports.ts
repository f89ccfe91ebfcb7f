// Fails if an import points the wrong way. docs/architecture.md gives the reasons.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

const VALUES = ["util", "field"];
const CORE = [...VALUES, "cel", "schema", "manifest", "admission"];
const FRONTS = ["net", "config", "report", "cluster", "sources", "catalogue", "workspace", "commands", "library"];
const MAY_IMPORT: Readonly<Record<string, readonly string[]>> = {
  util: [],
  field: ["util"],
  cel: VALUES,
  schema: [...VALUES, "cel"],
  manifest: VALUES,
  settings: [...VALUES, "manifest"],
  admission: [...VALUES, "cel", "schema", "manifest"],
  scheduling: [...VALUES, "admission", "packs/kubernetes"],
};

/** Any pack may use these. */
const SHARED_PACKS = ["kubernetes", "operators"];
/** The packs whose operators import another's API, as they do upstream. */
const BUILDS_ON: Readonly<Record<string, readonly string[]>> = {
  "packs/volcano": ["volcano-scheduler"],
  "packs/kai": ["jobset", "kubeflow", "kuberay", "lws", "trainer"],
  "packs/trainer": ["jobset"],
  "packs/kueue": ["appwrapper", "jobset", "kubeflow", "kuberay", "lws", "trainer"],
};

/** `schema`, or `packs/kueue`. */
const moduleOf = (file: string) => file.split("/", file.startsWith("packs/") ? 2 : 1).join("/");

function allowed(from: string, to: string): boolean {
  if (from === to || from === "index.ts" || to === "tables.ts") return true;
  if (/^packs\/.*\.ts$/.test(from)) return to === "admission" || to === "scheduling" || to.startsWith("packs/");
  if (from.startsWith("packs/")) {
    const packs = [...SHARED_PACKS, ...(BUILDS_ON[from] ?? [])].map((name) => `packs/${name}`);
    return [...CORE, "settings", ...packs].includes(to) || (to === "scheduling" && from !== "packs/kubernetes");
  }
  // A front may use everything below the fronts, and the fronts that are listed before it.
  if (FRONTS.includes(from)) return FRONTS.indexOf(to) < FRONTS.indexOf(from);
  return MAY_IMPORT[from]?.includes(to) ?? false;
}

const files = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
for (const file of files) {
  const text = readFileSync(join("src", file), "utf8");
  for (const [, specifier = ""] of text.matchAll(/(?:from |import\()"(\.[^"]*\.ts)"/g)) {
    const [from, to] = [moduleOf(file), moduleOf(relative(".", join(dirname(file), specifier)))];
    if (allowed(from, to)) continue;
    console.error(`src/${file}: ${from} may not import ${to}`);
    process.exitCode = 1;
  }
}
