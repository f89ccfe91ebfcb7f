import { join } from "node:path";
import { expect, test } from "vitest";
import { boat, boatCrd, configMap, findingsOf, queue, repository, selecting } from "../support/repository.ts";
import { usher } from "../support/usher.ts";

const faulty = configMap("a", "port: 80");

async function brought(committed, changes) {
  const { folder } = repository(committed, changes);
  return findingsOf(folder, "--base=HEAD", "--new-only", "--no-build");
}

test.each([
  ["no change", { "a.yaml": faulty }, {}, []],
  ["an old fault in another file", { "a.yaml": faulty }, { "b.yaml": configMap("b") }, []],
  ["an old fault that has moved down", { "a.yaml": faulty }, { "a.yaml": `\n${configMap("a", "x: z, port: 80")}` }, []],
  ["an old fault in a renamed file", { "a.yaml": faulty }, { "a.yaml": undefined, "b/c.yaml": faulty }, []],
  [
    "an old fault beside a changed kustomization",
    { "a.yaml": faulty },
    { "b/kustomization.yaml": "resources: []" },
    [],
  ],
  ["another wrong value", { "a.yaml": faulty }, { "a.yaml": configMap("a", "port: 81") }, ["a.yaml error schema/type"]],
  [
    "a second fault",
    { "a.yaml": faulty },
    { "a.yaml": configMap("a", "port: 80, b: 1") },
    ["a.yaml error schema/type"],
  ],
  ["a copy of a fault", { "a.yaml": faulty }, { "b.yaml": faulty }, ["b.yaml error schema/type"]],
  [
    "a fault that is no longer silenced",
    { "a.yaml": `${faulty.trimEnd()} # usher-ignore\n` },
    { "a.yaml": faulty },
    ["a.yaml error schema/type"],
  ],
  ["a broken file that stays as it is", { "a.yaml": `${faulty}[` }, { "kustomization.yml": "resources: []" }, []],
  [
    "a broken file that is edited",
    { "a.yaml": `${faulty}[` },
    { "a.yaml": `${faulty}[[` },
    ["a.yaml error file/syntax"],
  ],
  [
    "a queue whose parent the change turns into its child",
    { "a.yaml": queue("a", "b"), "b.yaml": queue("b") },
    { "b.yaml": queue("b", "a") },
    ["a.yaml warning volcano/queue-cycle", "b.yaml warning volcano/queue-cycle"],
  ],
])("%s", async (_, committed, changes, expected) => {
  const { found, status } = await brought(committed, changes);
  expect(found).toEqual(expected);
  expect(status).toBe(Number(expected.some((finding) => finding.includes(" error "))));
});

test("only what the change creates or edits is a result, and old findings are counted", async () => {
  const { results, summary } = await brought(
    { "a.yaml": `${faulty}---\n${selecting("x")}`, "b.yaml": configMap("b") },
    { "a.yaml": `${faulty}---\n${selecting("z")}`, "c.yaml": configMap("c") },
  );
  expect(results.map(({ kind, operation, verdict }) => `${kind} ${operation} ${verdict}`)).toEqual([
    "Deployment UPDATE denied",
    "ConfigMap CREATE allowed",
  ]);
  expect(summary).toMatchObject({ objects: 2, errors: 1, preexisting: 1 });
});

test("a CRD of --crds that loses a field is blamed on the objects that have it", async () => {
  const { folder } = repository(
    { "crds/boat.yaml": boatCrd({ size: { type: "integer" } }), "deploy/a.yaml": boat({ size: 1 }) },
    { "crds/boat.yaml": boatCrd({ length: { type: "integer" } }) },
  );
  const { found } = await findingsOf(
    join(folder, "deploy"),
    "--base=HEAD",
    "--new-only",
    "--crds",
    join(folder, "crds"),
  );
  expect(found).toEqual(["a.yaml error schema/unknown-field"]);
});

test("it needs a base", async () => {
  expect(await usher(["check", ".", "--new-only"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--base"),
  });
});
