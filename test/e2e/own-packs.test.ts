// A pack far from any `node_modules`: in a folder of its own, and as the chart mounts it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { objectsIn } from "../support/cases.ts";
import { mountedVolume } from "../support/mounted-volume.ts";
import { folderWith } from "../support/usher.ts";
import { execute } from "./cluster.ts";

const PACK = readFileSync("examples/pack/gpu-rules.js", "utf8");
const check = (...flags) =>
  execute(process.execPath, ["bin/usher.js", "check", "examples/pack/training-job.yaml", ...flags]);
const DENIED = { status: 1, stderr: "", stdout: expect.stringContaining("[gpu/needs-deadline]") };

test.each([
  ["an ES module", { "pack.js": PACK }],
  ["one that imports another", { "pack.js": 'export { default } from "./rules/gpu.mjs";', "rules/gpu.mjs": PACK }],
  [
    "CommonJS",
    {
      "pack.js": PACK.replace(/import (\{[^}]*\}) from ("kube-usher")/, "const $1 = require($2)")
        .replaceAll("export const", "const")
        .replace("export default", "module.exports ="),
    },
  ],
])("%s finds kube-usher wherever it lies", async (_, files) => {
  expect(await check("--pack", join(folderWith(files), "pack.js"))).toMatchObject(DENIED);
});

test("the chart mounts packs, passes arguments and volumes on, and registers further kinds", async () => {
  const rules = [{ apiGroups: ["batch"], apiVersions: ["v1"], resources: ["jobs"], operations: ["CREATE"] }];
  const values = {
    packs: { "gpu.js": 'export { default } from "./_rules.js";', "_rules.js": PACK },
    extraWebhooks: { guard: [{ name: "jobs", rules }], shield: [{ name: "jobs", rules, failurePolicy: "Fail" }] },
    extraArgs: ["--existing=/state"],
    extraVolumes: [{ name: "state", emptyDir: {} }],
    extraVolumeMounts: [{ name: "state", mountPath: "/state" }],
    live: true,
    extraRbacRules: [{ apiGroups: [""], resources: ["nodes"], verbs: ["list", "watch"] }],
    monitoring: { enabled: true },
  };
  const { stdout: rendered } = await execute(
    "helm",
    ["template", "usher", "deploy/chart", "--values=-"],
    JSON.stringify(values),
  );
  const strict = ["bin/usher.js", "check", "-", "--fail-on=warning", "--fail-on=skipped"];
  expect(await execute(process.execPath, strict, rendered)).toMatchObject({ status: 0 });

  const objects = objectsIn(rendered);
  const extra = objects.flatMap(({ webhooks = [] }) => webhooks).filter(({ name }) => name.startsWith("jobs."));
  expect(extra.toSorted((a, b) => a.name.localeCompare(b.name))).toMatchObject([
    { rules, failurePolicy: "Ignore", clientConfig: { service: { path: "/validate" } } },
    { rules, failurePolicy: "Fail", clientConfig: { service: { path: "/mutate" } } },
  ]);
  const { containers, volumes } = objects.find(({ kind }) => kind === "Deployment").spec.template.spec;
  const [{ args, volumeMounts }] = containers;
  expect([args.slice(-2), volumeMounts.at(-1), volumes.at(-1)]).toEqual([
    ["--pack=/packs/gpu.js", ...values.extraArgs],
    ...values.extraVolumeMounts,
    ...values.extraVolumes,
  ]);
  const { data } = objects.find(
    ({ metadata }) => metadata.name === volumes.find(({ name }) => name === "packs").configMap.name,
  );
  expect(await check("--pack", mountedVolume(data).path("gpu.js"))).toMatchObject(DENIED);
});
