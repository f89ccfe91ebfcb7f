import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { claim, configMap, repository } from "../support/repository.ts";
import { folderWith, usher } from "../support/usher.ts";

async function markdownOf(committed, changes) {
  const { folder } = repository(committed, changes);
  const { stdout } = await usher(["check", folder, "--base=HEAD", "--output=markdown"]);
  return stdout.replaceAll(`${folder}/`, "");
}

test("it gives the findings, and then what the change does", async () => {
  const markdown = await markdownOf(
    { "a.yaml": configMap("a", "port: http"), "b.yaml": configMap("b"), "same.yaml": configMap("same") },
    { "a.yaml": configMap("a", "port: 9007199254740993"), "b.yaml": undefined, "c.yaml": claim("1Gi") },
  );
  expect(markdown).toMatchInlineSnapshot(`
    "## usher: 3 objects: 2 allowed, 1 denied; 1 error, 0 warnings

    ### Findings

    - **error** at \`a.yaml:4\`: \`port\` must be a string, not the number \`9007199254740993\` (\`schema/type\`)
      - \`ConfigMap a: data.port\`
      - Help: put it in quotes

    ### Changes: 1 removed, but not pruned; 1 changed; 1 created

    <details><summary>removed, but not pruned: <code>ConfigMap b</code> in <code>b.yaml</code></summary>

    \`\`\`diff
    -apiVersion: v1
    -data:
    -  a: b
    -kind: ConfigMap
    -metadata:
    -  name: b
    \`\`\`

    </details>
    <details><summary>changed: <code>ConfigMap a</code> in <code>a.yaml</code></summary>

    \`\`\`diff
    @@
     apiVersion: v1
     data:
    -  port: http
    +  port: 9007199254740993
     kind: ConfigMap
     metadata:
       name: a
    \`\`\`

    </details>
    <details><summary>created: <code>PersistentVolumeClaim data</code> in <code>c.yaml</code></summary>

    \`\`\`diff
    +apiVersion: v1
    +kind: PersistentVolumeClaim
    +metadata:
    +  name: data
    +spec:
    +  accessModes:
    +    - ReadWriteOnce
    +  resources:
    +    requests:
    +      storage: 1Gi
    \`\`\`

    </details>
    "
  `);
});

const secret = (value, more = {}) => ({
  apiVersion: "v1",
  kind: "Secret",
  metadata: { name: "a", annotations: { copy: value } },
  stringData: { password: value, user: "MARKER-same" },
  ...more,
});
const holding = (spec) => ({ apiVersion: "example.com/v1", kind: "Release", metadata: { name: "a" }, spec });

test.each([
  ["a Secret", secret],
  ["a misspelt one", (value) => secret(value, { kind: "secret" })],
  ["one inside another object", (value) => holding({ extra: [secret(value)] })],
  ["one in a patch", (value) => holding({ patch: `kind: Secret\nstringData:\n  password: ${value}` })],
])("no value of %s is shown", async (_, make) => {
  const [before, after] = ["MARKER-old", "MARKER-new"].map((value) => JSON.stringify(make(value)));
  const markdown = await markdownOf({ "a.yaml": before }, { "a.yaml": after });
  expect(markdown).toContain("(hidden, and changed)");
  expect(markdown).not.toContain("MARKER");
});

test("a report fits into a comment, and says what it leaves out", async () => {
  const maps = Array.from({ length: 600 }, (_, i) => configMap(`map-${i}`, `port: 80, text: ${"é".repeat(400)}`));
  const markdown = await markdownOf({ "README.md": "" }, { "a.yaml": maps.join("---\n") });
  expect(Buffer.byteLength(markdown)).toBeLessThan(65_000);
  expect(markdown).toMatch(
    /no room for \d+ more findings.*600 created.*```diff.*no room for \d+ diffs and \d+ more objects/s,
  );
});

test("--summary-file adds it to a file, beside the report that was asked for", async () => {
  const file = join(folderWith({ "summary.md": "earlier\n" }), "summary.md");
  const { stdout } = await usher(["check", "-", "--output=github", "--summary-file", file], { stdin: configMap("A") });
  expect(stdout).toMatch(/^::error /);
  expect(readFileSync(file, "utf8")).toMatch(/^earlier\n## usher: 1 object.*\*\*error\*\*/s);
});
