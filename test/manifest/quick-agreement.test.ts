// The quick reader against js-yaml's tree, on manifests as people and generators write them.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { splitPieces } from "../../src/manifest/pieces.ts";
import { readQuickly } from "../../src/manifest/quick/reader.ts";
import { parseTree, ReadError } from "../../src/manifest/tree.ts";
import { toValue } from "../../src/manifest/values.ts";
import { stringify } from "../../src/util/json.ts";

const ROOT = join(import.meta.dirname, "../..");
/** Other projects' CRDs and examples, or any folder that `MANIFESTS` names. */
const OUTSIDE = process.env.MANIFESTS ?? join(ROOT, "../shared/upstream");

function agrees(text: string, quick): boolean {
  const tree = parseTree(text);
  if (tree instanceof ReadError || tree.unread) return false;
  const { json, repeated } = toValue(tree.root);
  return repeated.length === 0 && stringify(json) === stringify(quick);
}

/** A file of recorded cases holds its manifests between lines of its own. */
const CASE_MARKERS = /^(?:== .*|-- \w+ --)$/gm;

function expectAgreement(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.(?:ya?ml|cases)$/.test(entry.name))
    .map(({ parentPath, name }) => join(parentPath, name));
  const seen = new Set<string>();
  const differing = [];
  for (const file of files) {
    for (const { text, offset } of splitPieces(readFileSync(file, "utf8").replace(CASE_MARKERS, "---"))) {
      const quick = seen.has(text) ? undefined : readQuickly(text);
      if (quick === undefined) continue;
      seen.add(text);
      if (!agrees(text, quick)) differing.push(`${file} at ${offset}`);
    }
  }
  expect(differing).toEqual([]);
  expect(seen.size).toBeGreaterThan(0);
  if (process.env.MANIFESTS) console.log(`${seen.size} distinct documents agree in ${folder}`);
}

test.each(["deploy", "examples", "scripts", "test"])("both read the YAML in %s alike", (folder) =>
  expectAgreement(join(ROOT, folder)),
);

test("both read other projects' manifests alike", { timeout: 600_000 }, ({ skip }) => {
  if (existsSync(OUTSIDE)) return expectAgreement(OUTSIDE);
  console.warn(`Left out, because ${OUTSIDE} is missing: the quick reader on other projects' manifests.`);
  skip();
});
