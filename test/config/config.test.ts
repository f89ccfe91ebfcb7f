import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkText, folderWith, usher } from "../support/usher.ts";

const BAD_NAME = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: Bad\n";
const FLOW_SCHEMA =
  "apiVersion: flowcontrol.apiserver.k8s.io/v1beta3\nkind: PriorityLevelConfiguration\nmetadata: {name: a}\n";

/** Checks a folder that holds `usher.yaml` and the files. */
async function checkWith(config: string | Uint8Array, files = { "app/a.yaml": BAD_NAME }, ...args: string[]) {
  const folder = folderWith({ "usher.yaml": config, ...files });
  const ran = await usher([
    "check",
    join(folder, "app"),
    "--config",
    join(folder, "usher.yaml"),
    "-o",
    "json",
    ...args,
  ]);
  const { results, summary } = JSON.parse(ran.stdout);
  return { ...ran, results, summary, findings: results.flatMap(({ findings }) => findings) };
}

describe("usher.yaml", () => {
  test.each([
    ["a rule that is off", "rules: {metadata/name: off}", { allowed: 1, silenced: 1 }],
    ["a pack that only warns", "rules: {metadata/*: warning}", { allowed: 1, warnings: 1 }],
    ["a rule's own entry over its pack's", "rules: {metadata/name: error, metadata/*: off}", { denied: 1 }],
    ["an override for the path", "overrides: [{paths: [app/], rules: {metadata/name: warning}}]", { warnings: 1 }],
    ["an override for another path", "overrides: [{paths: [lib/], rules: {metadata/name: off}}]", { denied: 1 }],
    ["an override for its own folder", "overrides: [{paths: [./], rules: {metadata/name: off}}]", { allowed: 1 }],
    ["an override for a bare dot", "overrides: [{paths: [.], rules: {metadata/name: off}}]", { allowed: 1 }],
    ["an ignored path", "ignore: ['**/a.yaml']", { objects: 0 }],
    ["a skipped kind", "skipKinds: [v1/ConfigMap]", { skipped: 1, errors: 0 }],
    ["a rejected kind", "rejectKinds: [ConfigMap]", { denied: 1, errors: 2 }],
  ])("applies %s", async (_, settings, summary) => {
    expect((await checkWith(`version: 1\n${settings}`)).summary).toMatchObject(summary);
  });

  test("does not fail on a kind that it skips", async () => {
    expect((await checkWith("version: 1\nskipKinds: [ConfigMap]", undefined, "--fail-on", "skipped")).status).toBe(0);
  });

  test("reads a bare 1.30 as that release, and a flag wins", async () => {
    const run = (...args) => checkWith("version: 1\nkubernetesVersion: 1.30", { "app/a.yaml": FLOW_SCHEMA }, ...args);
    expect([(await run()).status, (await run("--kubernetes-version", "1.32")).status]).toEqual([0, 1]);
  });

  test("has paths that start at its own folder", async () => {
    const sound = BAD_NAME.replace("Bad", "a");
    const { results } = await checkWith("version: 1\nexisting: [live]", { "app/a.yaml": sound, "live/a.yaml": sound });
    expect(results[0].operation).toBe("UPDATE");
  });

  test("is found from the working directory upward, unless that is switched off", async () => {
    const folder = folderWith({ "usher.yaml": "version: 1\nrules: {metadata/name: off}", "app/a.yaml": BAD_NAME });
    const before = process.cwd();
    process.chdir(join(folder, "app"));
    onTestFinished(() => process.chdir(before));
    const file = join(folder, "app/a.yaml");
    expect([(await usher(["check", file])).status, (await usher(["check", file, "--no-config"])).status]).toEqual([
      0, 1,
    ]);
  });

  test.each([
    ["an unknown key", "version: 1\n\nignores: []", 3, "ignore"],
    ["a wrong type", "version: 1\ncrds: crds/", 2, "list"],
    ["a wrong severity", "version: 1\nrules:\n  metadata/name: warn", 3, "warning"],
    ["a wrong release", "version: 1\nkubernetesVersion: latest", 2, "1.NN"],
    ["no version", "ignore: []", 1, "version: 1"],
    ["a newer version", "version: 2\nnewer: true", 1, "upgrade"],
    ["nothing", "", 1, "version: 1"],
    ["a list", "- version: 1", 1, "map"],
    ["two documents", "version: 1\n---\nignore: []", 3, "one document"],
    ["a tab", "version: 1\nrules:\n\ta: off", 3, "tab"],
  ])("with %s is a finding at its line, and nothing is checked", async (_, config, line, words) => {
    const { status, results, findings } = await checkWith(config);
    expect([status, results.length, findings.length, findings[0].line]).toEqual([2, 1, 1, line]);
    expect(`${findings[0].message} ${findings[0].help}`).toContain(words);
  });

  test("with an unknown rule is a warning, and the run goes on", async () => {
    const { status, findings } = await checkWith("version: 1\nrules:\n  metadata/nmae: off");
    expect(findings).toMatchObject([
      { rule: "config/unknown-rule", line: 3, help: "did you mean `metadata/name`?" },
      {},
    ]);
    expect(status).toBe(1);
  });

  test.each([
    ["featureGates: {ImageVolumes: true}", "`ImageVolume`"],
    ["apiVersions: [resources.k8s.io/v1beta2]", "`resource.k8s.io`"],
    ["apiVersions: [resource.k8s.io]", "v1beta2"],
  ])("with %s warns of the slip", async (setting, help) => {
    const { findings } = await checkWith(`version: 1\n${setting}`);
    expect(findings[0]).toMatchObject({ severity: "warning", line: 2, help: expect.stringContaining(help) });
  });

  test.each([
    "featureGates: {ImageVolume: true, GracefulNodeShutdown: true, PreferSameTrafficDistribution: true}",
    "apiVersions: [resource.k8s.io/v1beta2/DeviceClass, monitoring.coreos.com/v1, v1]",
  ])("with %s is sound", async (setting) => {
    expect((await checkWith(`version: 1\n${setting}`)).findings).toMatchObject([{ rule: "metadata/name" }]);
  });

  test.each(["skipKinds: [configmaps]", "rejectKinds: [v1/configmap]"])(
    "with %s warns that it is no kind",
    async (setting) => {
      const { findings } = await checkWith(`version: 1\n${setting}`);
      expect(findings).toMatchObject([
        { rule: "config/invalid", severity: "warning", line: 2 },
        { rule: "metadata/name" },
      ]);
    },
  );

  const clean = "version: 1\nkubernetesVersion: 1.30\nrules:\n  metadata/name: off\n";
  test.each([
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["a byte order mark", `\ufeff${clean}`],
    ["UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le")],
    ["blank documents", `---\n---\n${clean}---\n`],
    ["trailing spaces", clean.replaceAll("\n", "  \n")],
  ])("means the same with %s", async (_, config) => {
    expect((await checkWith(config)).summary).toMatchObject({ objects: 1, allowed: 1, silenced: 1 });
  });
});

describe("a finding is silenced", () => {
  test.each([
    ["by a comment on its line", "  name: Bad # usher-ignore: metadata/name", 1],
    [
      "by a comment above it, with a reason",
      "  # usher-ignore metadata/name, schema/type: renamed by CI\n  name: Bad",
      1,
    ],
    ["by an id as the report shows it", "  name: Bad # usher-ignore: [metadata/name]", 1],
    ["by an id that a reason follows", "  name: Bad # usher-ignore metadata/name: renamed by CI", 1],
    ["by a comment whose reason is a link", "  name: Bad # usher-ignore: see https://example.com/why", 1],
    ["by a comment that names no rule", "  name: Bad # usher-ignore", 1],
    ["by an annotation", "  name: Bad\n  annotations: {kube-usher/ignore: 'schema/type,metadata/*'}", 1],
    ["not by a comment for another rule", "  name: Bad # usher-ignore: schema/type", 0],
    ["not by the comment of the line before", "  namespace: a # usher-ignore\n  name: Bad", 0],
  ])("%s", async (_, metadata, silenced) => {
    const { summary, status } = await checkText(`apiVersion: v1\nkind: ConfigMap\nmetadata:\n${metadata}\n`);
    expect([summary.silenced, status]).toEqual([silenced, 1 - silenced]);
  });
});

describe("a user's pack", () => {
  const pack = (
    check: string,
  ) => `export default { name: "team", rules: [{ id: "team/no", summary: "No.", effect: "refused",
    kind: { group: "", version: "v1", kind: "ConfigMap" }, check: ${check} }] };`;
  const run = (source: string) =>
    checkText(BAD_NAME.replace("Bad", "a"), { args: ["--pack", join(folderWith({ "p.mjs": source }), "p.mjs")] });

  test("judges beside ours", async () => {
    const { findings } = await run(pack('() => [{ path: ["kind"], reason: "FieldValueInvalid", message: "no" }]'));
    expect(findings).toMatchObject([{ rule: "team/no", line: 2 }]);
  });

  test.each(["() => { throw new Error('boom') }", "() => ['just text']", "() => undefined"])(
    "exits 2 with the rule's id on %s",
    async (check) => {
      const { status, findings } = await run(pack(check));
      expect([status, findings[0].rule, findings[0].reason]).toEqual([2, "team/no", "InternalError"]);
    },
  );

  test.each([
    ["export default 1", "default export"],
    [pack("1"), "no `check` function"],
    [pack('() => [], operations: ["create"]'), "`operations`"],
    [pack("() => [], reads: [undefined]"), "`reads`"],
    ["export default {", "cannot load the pack"],
  ])("that is malformed is refused with the cause", async (source, cause) => {
    await expect(run(source)).rejects.toThrow(cause);
  });
});

test("--no-config-packs runs no pack of usher.yaml, says so, and takes its rule ids on trust", async () => {
  const folder = folderWith({
    "usher.yaml": "version: 1\npacks: [p.cjs]\nrules: {team/no: warning}",
    "p.cjs": 'throw new Error("it ran")',
    "a.yaml": "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}",
  });
  const check = (...flags) =>
    usher(["check", join(folder, "a.yaml"), "--config", join(folder, "usher.yaml"), "--fail-on=warning", ...flags]);
  expect(await check()).toMatchObject({ status: 2, stderr: expect.stringContaining("it ran") });
  expect(await check("--no-config-packs")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("p.cjs is not run"),
  });
});
