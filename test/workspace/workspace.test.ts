import { join } from "node:path";
import { expect, test } from "vitest";
import { setUp } from "../../src/config/setup.ts";
import { diskFiles, withUnsaved } from "../../src/sources/files.ts";
import { gather } from "../../src/sources/gather.ts";
import { openWorkspace } from "../../src/workspace/open.ts";
import { boat, boatCrd, configMap, findingsOf, queue } from "../support/repository.ts";
import { folderWith } from "../support/usher.ts";

const [sized, named] = [boatCrd({ size: { type: "integer" } }), boatCrd({ name: { type: "string" } })];
const small = boat({ size: 1 });

test.each([
  [
    "the one beside it",
    { "a/crd.yaml": sized, "a/x.yaml": small, "b/crd.yaml": named, "b/x.yaml": small },
    ["b/x.yaml error schema/unknown-field"],
  ],
  ["the one of its cluster", { "a/crds/c.yaml": sized, "a/apps/x.yaml": small, "b/crds/c.yaml": named }, []],
  ["the one above it", { "crd.yaml": sized, "a/x.yaml": small, "old/crd.yaml": named }, []],
  [
    "neither, in a tie",
    { "a/crd.yaml": sized, "b/crd.yaml": named, "x.yaml": small },
    ["x.yaml warning api/unusable-crd"],
  ],
  [
    "either, if they are alike",
    { "a/crd.yaml": named, "b/crd.yaml": named, "x.yaml": small },
    ["x.yaml error schema/unknown-field"],
  ],
])("of two CRDs, an object meets %s", async (_, files, expected) => {
  expect((await findingsOf(folderWith(files))).found).toEqual(expected);
});

test("a finding names the file of the CRD that it rests on", async () => {
  const folder = folderWith({ "crds/boat.yaml": named, "x.yaml": small });
  expect((await findingsOf(folder)).results[1].findings[0].help).toContain(join(folder, "crds/boat.yaml"));
});

test("of two queues, each cluster's meets its own, also in what rules derive", async () => {
  const cycle = (cluster) => ({ [`${cluster}/a.yaml`]: queue("a", "b"), [`${cluster}/b.yaml`]: queue("b", "a") });
  const sound = (cluster) => ({ [`${cluster}/a.yaml`]: queue("a", "b"), [`${cluster}/b.yaml`]: queue("b") });
  const { found } = await findingsOf(folderWith({ ...sound("one"), ...cycle("three"), ...sound("two") }));
  expect(found).toEqual(["three/a.yaml error volcano/queue-parent", "three/b.yaml error volcano/queue-parent"]);
});

async function editor(files) {
  const [folder, texts, setup] = [folderWith(files), new Map(), await setUp({}, undefined)];
  const request = { paths: [folder], packs: setup.packs, clusters: [], ignores: () => false, note() {} };
  const units = await gather(request, withUnsaved(diskFiles, texts));
  const workspace = await openWorkspace(units, { setup, isEdited: true, note() {} });
  const verdictOf = (name) => [...workspace.judge(join(folder, name))][0].result.verdict;
  for (const name of Object.keys(files)) verdictOf(name);
  function edit(name, text) {
    texts.set(join(folder, name), text);
    const source = workspace.clusters[0].sources.find(({ id }) => id === join(folder, name));
    return workspace.update(source).map((id) => id.slice(folder.length + 1));
  }
  return { verdictOf, edit };
}

test("an edit says which sources to judge again, and they see it", async () => {
  const files = {
    "a.yaml": queue("a", "b"),
    "b.yaml": queue("b"),
    "crd.yaml": sized,
    "map.yaml": configMap("a"),
    "x.yaml": small,
  };
  const { verdictOf, edit } = await editor(files);
  expect(edit("map.yaml", configMap("b"))).toEqual(["map.yaml"]);
  expect(edit("b.yaml", `# a comment\n${queue("b")}`)).toEqual(["b.yaml"]);

  expect(edit("b.yaml", queue("b", "a"))).toEqual(["b.yaml", "a.yaml"]);
  expect(verdictOf("a.yaml")).toBe("denied");
  edit("b.yaml", queue("b"));
  expect(verdictOf("a.yaml")).toBe("allowed");

  expect(edit("crd.yaml", named)).toEqual(["crd.yaml", "x.yaml"]);
  expect(verdictOf("x.yaml")).toBe("denied");
  edit("crd.yaml", configMap("c"));
  expect(verdictOf("x.yaml")).toBe("skipped");
});
