// Each prediction of an audit is compared with what a real API server does once the CRDs are really upgraded.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { formatPath } from "../../src/field/path.ts";
import { readQuietly } from "../../src/manifest/read.ts";
import { parseReport } from "../audit/support.ts";
import { usher } from "../support/usher.ts";
import { eventually, ROOT, startCluster, UPSTREAM } from "./cluster.ts";

const KUEUE = "kueue.x-k8s.io/v1beta1";
const crdsOf = (release: string) => join(UPSTREAM, "kueue", release);
const example = (path: string) => join(ROOT, "examples/audit", path);

let cluster: Awaited<ReturnType<typeof startCluster>>;
beforeAll(async () => {
  cluster = await startCluster();
  for (const name of ["shop", "docs"]) await cluster.must(["create", "namespace", name]);
});
afterAll(() => cluster?.stop());

async function audit(...args: string[]) {
  // Kueue's webhooks do not run here, so only what the API server itself does can be compared.
  const config = cluster.save("usher.yaml", "version: 1\nrules: {kueue/*: 'off'}");
  return parseReport(await usher(["audit", "--output=json", `--config=${config}`, ...args]));
}
const auditLive = (...args: string[]) => audit("--live", `--kubeconfig=${cluster.kubeconfig}`, ...args);

const urlOf = ({ apiVersion, kind, metadata: { name, namespace } }) =>
  `/apis/${apiVersion}${namespace ? `/namespaces/${namespace}` : ""}/${kind.toLowerCase()}s/${name}`;

const read = async (object) => (await cluster.api("GET", urlOf(object))).json;
const create = (objects: object[]) =>
  cluster.must(["create", "-f", "-"], objects.map((one) => JSON.stringify(one)).join("\n"));

/** The topmost fields below `spec` that `from` has, and `to` lacks. */
function missing(to, from, path = ["spec"]): string[] {
  if (typeof from !== "object") return [];
  return Object.entries(from).flatMap(([key, value]) => {
    const at = [...path, Array.isArray(from) ? Number(key) : key];
    return to[key] === undefined ? [formatPath(at)] : missing(to[key], value, at);
  });
}

function predicted({ results }, { kind, metadata }) {
  const { findings } = results.find((result) => result.kind === kind && result.name === metadata.name);
  const fields = (prefix: string) =>
    findings
      .filter(({ rule }) => rule.startsWith(prefix))
      .map(({ field }) => field)
      .sort();
  const frozen = fields("audit/frozen").length > 0;
  return {
    frozen,
    pruned: fields("audit/loses-data"),
    defaulted: fields("audit/new-default"),
    absent: fields("audit/not-defaulted"),
  };
}

const fieldAt = (object, field: string) => field.split(".").reduce((value, key) => value?.[key], object);

/** Audits, upgrades, writes to each object without changing it, and compares. It gives the predictions by name. */
async function upgradeAndCompare(objects, target: string, upgrade: () => Promise<unknown>) {
  const report = await auditLive("--to", target);
  const before = await Promise.all(objects.map(read));
  await upgrade();
  const predictions = {};
  for (const old of before) {
    const prediction = predicted(report, old);
    const shown = await read(old);
    const frozen = (await cluster.api("PUT", urlOf(old), shown)).status === 422;
    const written = await read(old);
    expect({ name: old.metadata.name, ...prediction }).toEqual({
      name: old.metadata.name,
      frozen,
      pruned: missing(written.spec, old.spec).sort(),
      defaulted: missing(old.spec, shown.spec).sort(),
      absent: prediction.absent.filter((field) => fieldAt(written, field) === undefined),
    });
    predictions[old.metadata.name] = prediction;
  }
  return { report, predictions };
}

/** The server takes a moment to drop the old schema: this waits until it takes an object that only the new one does. */
async function install(crds: string, probe: object) {
  await cluster.installCrds(crds);
  await eventually(() => cluster.must(["create", "--dry-run=server", "-f", "-"], JSON.stringify(probe)));
}

describe("queues that Kueue v0.5 stored", () => {
  const kueue = (kind: string, name: string, spec: object) => ({ apiVersion: KUEUE, kind, metadata: { name }, spec });
  const quota = (extra = {}) => [
    {
      coveredResources: ["cpu"],
      flavors: [{ name: "spot", resources: [{ name: "cpu", nominalQuota: "9", ...extra }] }],
    },
  ];
  const objects = [
    kueue("ClusterQueue", "preempts", { cohort: "research", preemption: {}, resourceGroups: quota() }),
    kueue("ClusterQueue", "bare", {}),
    kueue("ClusterQueue", "borrows", { resourceGroups: quota({ borrowingLimit: "1" }) }),
    kueue("ClusterQueue", "odd-cohort", { cohort: "Not_A_Name" }),
    kueue("ResourceFlavor", "spot", { nodeLabels: { pool: "spot" } }),
    kueue("ResourceFlavor", "no-operator", { tolerations: [{ effect: "NoSchedule" }] }),
    kueue("AdmissionCheck", "budget", { controllerName: "example.com/budget", retryDelayMinutes: 30 }),
    { ...kueue("LocalQueue", "", { clusterQueue: "preempts" }), metadata: { name: "main", namespace: "shop" } },
  ];
  const probe = (spec: object) => kueue("ClusterQueue", "probe", spec);

  /** Each upgrade starts from v0.5. */
  async function storeUnderV5() {
    await cluster.must(["delete", "--ignore-not-found", "-f", crdsOf("crds")]);
    await install(crdsOf("crds-v0.5"), probe({}));
    await create(objects);
  }

  test("under v0.6", async () => {
    await storeUnderV5();
    const target = crdsOf("crds-v0.6");
    const upgrade = () => install(target, probe({ preemption: { borrowWithinCohort: {} } }));
    const { predictions } = await upgradeAndCompare(objects, target, upgrade);
    expect(predictions.preempts.absent).toEqual(["spec.preemption.borrowWithinCohort"]);
  });

  test("under today's CRDs, with no conversion webhook", async () => {
    await storeUnderV5();
    const builtIn = await auditLive();
    const target = crdsOf("crds");
    const { report, predictions } = await upgradeAndCompare(objects, target, () =>
      install(target, probe({ fairSharing: {} })),
    );
    expect(predictions["no-operator"].frozen).toBe(true);
    expect(predictions.preempts).toMatchObject({
      pruned: ["spec.cohort"],
      absent: expect.arrayContaining(["spec.fairSharing"]),
    });
    expect(predictions.preempts.defaulted).toContain("spec.preemption.borrowWithinCohort");
    expect(report.found).toContain("warning audit/excused spec.cohort");
    expect(builtIn.found.filter((line) => line.includes("loses-data"))).toEqual([]);
  });

  test("are stranded by a release without v1beta1, until it is out of the stored versions", async () => {
    const [crd] = readQuietly(readFileSync(join(crdsOf("crds"), "kueue.x-k8s.io_clusterqueues.yaml"), "utf8"));
    crd.spec.versions = crd.spec.versions.filter(({ name }) => name !== "v1beta1");
    const target = cluster.save("next.json", JSON.stringify(crd));
    const outcomes = async () => [
      (await auditLive("--to", target)).onCrds.includes("error audit/stranded status.storedVersions[0]"),
      (await cluster.kubectl(["apply", "--server-side", "--dry-run=server", "-f", target])).stderr.includes(
        "storedVersions[0]",
      ),
    ];
    expect(await outcomes()).toEqual([true, true]);
    const patch = '{"status":{"storedVersions":["v1beta2"]}}';
    await cluster.must(["patch", "crd", crd.metadata.name, "--subresource=status", "--type=merge", "-p", patch]);
    expect(await outcomes()).toEqual([false, false]);
  });
});

test("the example's backups: frozen, beyond repair and stuck", async () => {
  await cluster.installCrds(example("stored/crds.yaml"));
  const [{ items }] = readQuietly(readFileSync(example("stored/backups.yaml"), "utf8"));
  await eventually(() => create(items));
  await cluster.must(["delete", "backup", "scratch", "--namespace=docs", "--wait=false"]);
  const backups = items.filter(({ kind }) => kind === "Backup");
  const [orders, , wiki, scratch] = backups;
  const target = cluster.save(
    "backups.json",
    JSON.stringify(readQuietly(readFileSync(example("next/crds.yaml"), "utf8"))[0]),
  );
  const probe = { ...orders, metadata: { name: "probe" }, spec: { ...orders.spec, encryption: {} } };
  const { report, predictions } = await upgradeAndCompare(backups, target, () => install(target, probe));
  expect(predictions.ledger).toEqual({
    frozen: false,
    pruned: ["spec.notify"],
    defaulted: ["spec.compression"],
    absent: ["spec.encryption"],
  });

  const patched = async ({ metadata }, patch: object) =>
    (
      await cluster.kubectl([
        "patch",
        "backup",
        metadata.name,
        "-n",
        metadata.namespace,
        "--type=merge",
        "-p",
        JSON.stringify(patch),
      ])
    ).status === 0;
  const release = { metadata: { finalizers: null } };
  expect(report.found).toEqual(
    expect.arrayContaining([
      "error audit/frozen-beyond-repair spec.bucket",
      "error audit/frozen spec.copies",
      "error audit/stuck metadata.finalizers",
    ]),
  );
  expect(await patched(wiki, { spec: { bucket: "s3://wiki" } })).toBe(false);
  expect(await patched(scratch, release)).toBe(false);
  expect(await patched(scratch, { spec: { copies: 2 } })).toBe(true);
  expect(await patched(scratch, release)).toBe(true);
});

test("a dump of all built-in kinds has no false alarm, and agrees with --live", async () => {
  for (const command of [
    "create deployment web --image=nginx:1.27 --port=80",
    "expose deployment web --port=80",
    "autoscale deployment web --max=3",
    "create job once --image=busybox:1.36",
    "create cronjob nightly --image=busybox:1.36 --schedule=@daily",
    "run shell --image=busybox:1.36",
    "create secret generic login --from-literal=password=sesame",
    "create ingress web --rule=example.com/=web:80",
    "create quota small --hard=cpu=4",
  ]) {
    await cluster.must([...command.split(" "), "--namespace=shop"]);
  }
  const names = (await cluster.must(["api-resources", "--verbs=list,watch", "--output=name"])).trim().split("\n");
  const builtIn = names.filter((name) => !/kueue|vault|^events|^customresourcedefinitions/.test(name));
  const dump = await cluster.must([
    "get",
    builtIn.join(),
    "--all-namespaces",
    "--show-managed-fields",
    "--output=yaml",
  ]);
  const ran = await audit(cluster.save("dump.yaml", dump));
  expect(ran.found.filter((line) => !line.includes("api/deprecated-version"))).toEqual([]);
  expect(ran.summary).toMatchObject({ skipped: 0, denied: 0 });

  const kindsOf = ({ results }) =>
    new Set(results.filter(({ apiVersion }) => !/kueue|vault|apiext/.test(apiVersion)).map(({ kind }) => kind));
  expect(new Set([...kindsOf(await auditLive()), "Secret"])).toEqual(kindsOf(ran));
});

test("a user who may list only some kinds gets the rest named as not audited", async () => {
  await cluster.must(["create", "serviceaccount", "auditor", "--namespace=shop"]);
  await cluster.must([
    "create",
    "clusterrole",
    "auditor",
    "--verb=list",
    "--resource=customresourcedefinitions,restores",
  ]);
  await cluster.must([
    "create",
    "clusterrolebinding",
    "auditor",
    "--clusterrole=auditor",
    "--serviceaccount=shop:auditor",
  ]);
  const token = (await cluster.must(["create", "token", "auditor", "--namespace=shop"])).trim();
  const { status, results } = await audit("--live", `--kubeconfig=${cluster.kubeconfigFor("auditor", token)}`);
  const unread = results.filter(({ findings }) => findings[0]?.rule === "audit/not-audited").map(({ kind }) => kind);
  const audited = new Set(results.filter(({ name }) => name !== null).map(({ kind }) => kind));
  expect(status).toBe(1);
  expect(audited).toEqual(new Set(["CustomResourceDefinition", "Restore"]));
  expect(unread).toEqual(expect.arrayContaining(["Backup", "ClusterQueue", "ConfigMap", "Deployment", "Pod"]));
  expect(unread).not.toContain("Secret");
});
