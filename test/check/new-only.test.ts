import { join } from "node:path";
import { expect, test } from "vitest";
import { install, KUSTOMIZE, sync } from "../build/support.ts";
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

const namespace = (level) =>
  `apiVersion: v1\nkind: Namespace\nmetadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: ${level}}}`;
const pod = (hostPID) =>
  `apiVersion: v1\nkind: Pod\nmetadata: {name: a${hostPID}, namespace: shop}\nspec: {hostPID: ${hostPID}, containers: [{name: a, image: a}]}`;
const boatIn = (spec) => boat(spec).replace('"name":"a"', '"name":"a","namespace":"shop"');
const [sized, long] = [boatCrd({ size: { type: "integer" } }), boatCrd({ length: { type: "integer" } })];

test.each([
  ["its Namespace", namespace("baseline"), pod(false), { app: pod(true) }, "admission-plugins/pod-security"],
  ["its CRD", sized, boatIn({ size: 1 }), { app: boatIn({ length: 1 }) }, "schema/unknown-field"],
  ["a changed CRD", sized, boatIn({ size: 1 }), { infra: long }, "schema/unknown-field"],
])("an object meets %s, which another root builds", async (_, infra, app, changes, rule) => {
  const roots = { infra, app };
  const filesOf = (texts) =>
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [`${name}/app.yaml`, text]));
  const { folder } = repository(
    {
      ...filesOf(roots),
      "cluster/roots.yaml": Object.keys(roots)
        .map((name) => sync({ path: `./${name}` }, name))
        .join(""),
    },
    filesOf(changes),
  );
  install({ kustomize: KUSTOMIZE, git: 'exec git "$@"' });
  const { results } = await findingsOf(folder, "--base=HEAD", "--new-only");
  expect(results.filter(({ verdict }) => verdict === "denied")).toMatchObject([
    { root: "Kustomization flux-system/app", findings: [{ rule }] },
  ]);
});

test("a broken reference of the base is looked for after the revision's files are gone", async () => {
  const service = (more) =>
    `apiVersion: v1\nkind: Service\nmetadata: {name: a}\nspec: {selector: {app: x}, ports: [{port: 80}]${more}}`;
  const others = { "unused/kustomization.yaml": "kind: Component\nresources: []" };
  const changes = {
    "a.yaml": service(", type: Wrong, sessionAffinity: None"),
    "b/kustomization.yaml": "resources: []",
  };
  expect((await brought({ ...others, "a.yaml": service(", type: Wrong") }, changes)).summary).toMatchObject({
    errors: 0,
    preexisting: 1,
  });
});
