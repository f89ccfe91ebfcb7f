import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { readDocuments } from "../../src/manifest/read.ts";

import { UPSTREAM } from "./upstream.ts";

function parseBlock(block: string) {
  const [head, ...rest] = block.split(/^-- (existing|input|expect) --\n/m);
  const [title, ...lines] = head.trim().split("\n");
  const headers = Object.fromEntries(lines.map((line) => /^([\w-]+):\s*(.*)$/.exec(line)?.slice(1) ?? []));
  const sections: Record<string, string> = {};
  for (let i = 0; i < rest.length; i += 2) sections[rest[i]] = rest[i + 1].replace(/\n+$/, "\n");
  return { id: title.replace(/^case /, ""), headers, sections };
}

const words = (text = "") => text.split(/\s+/).filter(Boolean);

function casesOfFile(file: string) {
  const blocks = readFileSync(file, "utf8")
    .split(/^== (?=common\s*$|case \S+\s*$)/m)
    .slice(1)
    .map(parseBlock);
  const common = blocks.find(({ id }) => id === "common");
  return blocks
    .filter((block) => block !== common)
    .map(({ id, sections, headers: own }) => {
      const headers = { ...common?.headers, ...own };
      const expected = JSON.parse(sections.expect);
      return {
        id,
        input: sections.input,
        existing: [common?.sections.existing, sections.existing].filter(Boolean).join("---\n"),
        crds: words(headers.crds).map((path) => join(UPSTREAM, "..", path)),
        deletes: headers.op === "delete",
        flags: words(headers.flags),
        expected: {
          ...expected,
          causes: [...(expected.causes ?? []), ...words(headers.at).map((field) => ({ field }))],
        },
      };
    });
}

/** The recorded cases of a file or a folder; test/conformance/README.md gives the format. */
export function readCases(path = join(import.meta.dirname, "../conformance/cases")) {
  const names = statSync(path).isDirectory() ? readdirSync(path, { recursive: true, encoding: "utf8" }) : undefined;
  const files = names?.filter((name) => name.endsWith(".cases")).map((name) => join(path, name)) ?? [path];
  const all = files.sort().flatMap(casesOfFile);
  const runnable = all.filter(({ crds }) => crds.every(existsSync));
  if (runnable.length < all.length)
    console.log(`Left out, for want of ${UPSTREAM}: ${all.length - runnable.length} cases`);
  return runnable;
}

export const objectsIn = (text: string) => [...readDocuments(text)].flatMap(({ object }) => (object ? [object] : []));

export const objectsUnder = (folder: string) =>
  readdirSync(folder).flatMap((name) => objectsIn(readFileSync(join(folder, name), "utf8")));
