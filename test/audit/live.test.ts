import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startApiServer } from "../support/api-server.ts";
import { folderWith, usher } from "../support/usher.ts";
import { crd, crdWith, objectSchema, parseReport, stored, version, widget } from "./support.ts";

const SIZE = { size: { type: "integer" } };
const WIDGETS = Array.from({ length: 1200 }, (_, size) => widget({ size }, {}, `w${size}`));
const configMap = (namespace: string) => stored("v1", "ConfigMap", `in-${namespace}`, { metadata: { namespace } });

async function cluster(options) {
  const server = await startApiServer(options);
  onTestFinished(server.stop);
  const run = (args: string[]) => usher(["audit", "--live", `--kubeconfig=${server.kubeconfig}`, ...args]);
  return { ...server, run, audit: async (...args: string[]) => parseReport(await run(["-o", "json", ...args])) };
}

const fileWith = (content: object) => join(folderWith({ file: JSON.stringify(content) }), "file");
const unread = ({ results }) =>
  results
    .filter(({ findings }) => findings[0]?.rule === "audit/not-audited")
    .map(({ kind, apiVersion }) => kind ?? apiVersion);

test("survives 410 and 429 in the middle of a list, and counts each object once", async () => {
  const server = await cluster({ objects: [crd(SIZE), ...WIDGETS] });
  server.fail({ match: /widgets.*continue=500/, answer: 429, retryAfter: 0, times: 2 });
  server.fail({ match: /widgets.*continue=1000/, answer: 410, times: 1 });
  const ran = await server.audit("--to", fileWith(crd({ size: { type: "integer", maximum: 99 } })));
  expect(server.requests.filter((url) => url.includes("/widgets"))).toHaveLength(8);
  expect(ran).toMatchObject({ status: 0, summary: { objects: 1201 } });
  expect(ran.crdFindings[0].message).toContain("hits 1100 of 1200");
});

test("a list that never holds one snapshot is audited, and named", async () => {
  const server = await cluster({ objects: [crd(SIZE), ...WIDGETS] });
  server.fail({ match: /widgets.*continue=500$/, answer: 410 });
  const ran = await server.audit();
  expect([ran.status, ran.summary.allowed, unread(ran)]).toEqual([1, 1201, ["Widget"]]);
});

test("what is forbidden, stale or not converted is not audited, whatever the settings say", async () => {
  const server = await cluster({ objects: [crd(SIZE), configMap("a")], stale: ["metrics.k8s.io/v1beta1"] });
  server.fail({ match: /\/pods/, answer: 403 });
  server.fail({ match: /\/widgets/, answer: 500, message: "conversion webhook for widgets failed" });
  const config = ["--config", fileWith({ version: 1, rules: { "*": "off" } })];
  const ran = await server.audit(...config);
  expect([ran.status, ran.summary.allowed, unread(ran)]).toEqual([1, 2, ["Pod", "Widget", "metrics.k8s.io/v1beta1"]]);
  expect((await server.run(config)).stdout).toMatch(/`pods` is not audited.*The audit is incomplete/s);
});

test("never asks for Secrets, for skipped kinds, or for the objects of a CRD with a reference", async () => {
  const secret = stored("v1", "Secret", "a", { metadata: { namespace: "a" } });
  const server = await cluster({ objects: [secret, crd({ part: { $ref: "#/part" } })] });
  const ran = await server.audit("--config", fileWith({ version: 1, skipKinds: ["Pod"] }));
  expect(server.requests.filter((url) => /secrets|pods|\/widgets/.test(url))).toEqual([]);
  expect([unread(ran), ran.crdFindings[0].rule]).toEqual([["Widget"], "audit/unservable"]);
});

test("lists a kind once, in its storage version", async () => {
  const versions = [version("v2", objectSchema(SIZE), { storage: false }), version("v1", objectSchema(SIZE))];
  const server = await cluster({ objects: [crdWith(versions), WIDGETS[0]] });
  await server.audit();
  expect(server.requests.filter((url) => url.includes("/widgets"))).toEqual([expect.stringContaining("/v1/widgets")]);
});

test("--namespace leaves the other namespaces out, live and in a dump", async () => {
  const objects = [crd(SIZE), configMap("a"), configMap("b")];
  const dump = fileWith({ apiVersion: "v1", kind: "List", items: objects });
  const runs = [
    await (await cluster({ objects })).audit("-n", "a"),
    parseReport(await usher(["audit", dump, "-na", "-ojson"])),
  ];
  for (const { results } of runs) expect(results.map(({ name }) => name)).toEqual(["in-a", "widgets.demo.example.com"]);
});

test("a reference is missing if its kind was listed, and unknown if it could not be", async () => {
  const kueue = (kind: string) => ({ apiVersion: "kueue.x-k8s.io/v1beta2", kind, plural: `${kind.toLowerCase()}s` });
  const queue = stored("kueue.x-k8s.io/v1beta2", "LocalQueue", "a", {
    metadata: { namespace: "a" },
    spec: { clusterQueue: "gone", stopPolicy: "None" },
  });
  const server = await cluster({ objects: [queue], resources: [kueue("ClusterQueue"), kueue("LocalQueue")] });
  expect((await server.audit()).found).toEqual(["warning kueue/unusable-cluster-queue spec.clusterQueue"]);
  server.fail({ match: /clusterqueues/, answer: 403 });
  expect((await server.audit()).found).toEqual(["error audit/not-audited "]);
});

test("Workloads, which may be very many, are not gathered for the rules about a queue's change", async () => {
  const resources = [{ apiVersion: "kueue.x-k8s.io/v1beta2", kind: "Workload", plural: "workloads", namespaced: true }];
  const server = await cluster({ objects: [crd(SIZE)], resources });
  const listsOf = async (...args: string[]) => {
    server.requests.length = 0;
    await server.audit(...args);
    return server.requests.filter((url) => url.includes("/workloads")).length;
  };
  expect([await listsOf(), await listsOf("--config", fileWith({ version: 1, skipKinds: ["Workload"] }))]).toEqual([
    1, 0,
  ]);
});
