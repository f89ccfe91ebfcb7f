// Each built-in rule has a page in docs/rules, which ships with the package. `npm run docs` writes them.
import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { packagedFile } from "../tables.ts";

/** A published package names its README on the web here. */
const { homepage } = manifest as { readonly homepage?: string };

const EXAMPLES_HEADING = "## Wrong";

export const pageOf = (id: string) => `docs/rules/${id}.md`;

/** The id of a user's rule may hold anything. */
const installedPage = (id: string) =>
  /^[a-z\d-]+\/[a-z\d-]+$/.test(id) && existsSync(packagedFile(pageOf(id))) ? packagedFile(pageOf(id)) : undefined;

/** `undefined` for a rule of a user's pack. */
export function rulePageUrl(id: string): string | undefined {
  const file = installedPage(id);
  return file && (homepage ? new URL(pageOf(id), homepage) : pathToFileURL(file)).href;
}

/** The page's wrong and right example, in Markdown; empty if it has none. */
export function examplesOf(id: string): string {
  const file = installedPage(id);
  const text = file ? readFileSync(file, "utf8") : "";
  return text.includes(EXAMPLES_HEADING) ? text.slice(text.indexOf(EXAMPLES_HEADING)) : "";
}
