import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { Engine } from "../../src/admission/engine.ts";
import { clusterQueue, startServing } from "../support/reviews.ts";
import { clusterWith, crd, groveConfig, KUEUE, object, podCliqueSet, podCliqueSets, widgets } from "./objects.ts";

const flavors = crd(KUEUE, "ResourceFlavor");
const flavor = (name: string) => object(KUEUE, "ResourceFlavor", name);
const soon = (attempt) => vi.waitFor(attempt, { timeout: 30_000, interval: 25 });

async function serveLive(api, files = {}) {
  const options = (folder: string) => ({
    live: true,
    kubeconfig: api.kubeconfig,
    config: "usher.yaml" in files && join(folder, "usher.yaml"),
  });
  const served = await startServing(options, files);
  return {
    ...served,
    missesFlavor: async () => /missing-flavor/.test((await served.ask("/validate", clusterQueue())).warnings ?? ""),
    allows: async (scheduler: string) => (await served.ask("/validate", podCliqueSet(scheduler))).allowed,
    metrics: async () => (await served.send("/metrics")).text,
    lists: () => api.requests.filter((path) => path.includes("resourceflavors?limit")).length,
  };
}

it("watches only what rules read and the cluster has, and follows each change", async () => {
  const api = await clusterWith([flavors, widgets]);
  const { missesFlavor } = await serveLive(api);
  const watched = api.requests.filter((path) => path.includes("watch=")).map((path) => path.split("?")[0]);
  expect(watched.sort()).toEqual([
    "/api/v1/namespaces",
    "/api/v1/namespaces/kueue-system/configmaps",
    "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
    "/apis/apps/v1/namespaces/kueue-system/deployments",
    "/apis/kueue.x-k8s.io/v1beta2/resourceflavors",
  ]);
  expect(await missesFlavor()).toBe(true);
  api.put(flavor("spot"));
  await soon(async () => expect(await missesFlavor()).toBe(false));
  api.remove(flavor("spot"));
  await soon(async () => expect(await missesFlavor()).toBe(true));
});

it("takes up a kind whose CRD comes later, and lets it go with it", async () => {
  const api = await clusterWith();
  const { missesFlavor, metrics } = await serveLive(api);
  expect(await missesFlavor()).toBe(false);
  api.put(flavors);
  await soon(async () => expect(await missesFlavor()).toBe(true));
  api.remove(flavors);
  await soon(async () => expect(await metrics()).not.toContain('usher_watch_up{resource="resourceflavors'));
  expect(await missesFlavor()).toBe(false);
});

it("goes on from a bookmark without a list, and lists again after a 410", async () => {
  const api = await clusterWith([flavors, flavor("spot")]);
  const { missesFlavor, lists } = await serveLive(api);
  api.put(object("v1", "Pod", "noise"));
  api.compact();
  api.bookmark();
  api.endWatches();
  await soon(() => expect(api.requests.filter((path) => path.includes("resourceflavors?watch"))).toHaveLength(2));
  expect(lists()).toBe(1);

  api.endWatches();
  api.remove(flavor("spot"));
  api.compact();
  await soon(async () => expect(await missesFlavor()).toBe(true));
  expect(lists()).toBe(2);
});

it("says nothing of a kind while its watch is down, and shows that in a metric", async () => {
  const api = await clusterWith([flavors]);
  const { missesFlavor, metrics } = await serveLive(api);
  const mend = api.fail({ match: /resourceflavors\?watch/, answer: 403 });
  api.endWatches("destroy");
  await soon(async () =>
    expect(await metrics()).toContain('usher_watch_up{resource="resourceflavors.kueue.x-k8s.io"} 0'),
  );
  expect(await missesFlavor()).toBe(false);
  mend();
  await soon(async () => expect(await missesFlavor()).toBe(true));
});

it("is ready when the cluster cannot be read, and catches up when it can", async () => {
  const api = await clusterWith([flavors]);
  const mend = api.fail({ match: /./, answer: 403 });
  const { send, missesFlavor } = await serveLive(api);
  expect([(await send("/readyz")).status, await missesFlavor()]).toEqual([200, false]);
  mend();
  await soon(async () => expect(await missesFlavor()).toBe(true));
});

it("follows an operator's configuration, and keeps the last one while its watch is down", async () => {
  const api = await clusterWith([podCliqueSets, groveConfig("kai-scheduler")]);
  const { allows, metrics, logs } = await serveLive(api);
  expect(await allows("lpx-scheduler")).toBe(false);
  api.put(groveConfig("lpx-scheduler", { creationTimestamp: "2026-02-01T00:00:00Z" }));
  api.remove(groveConfig("kai-scheduler"));
  api.fail({ match: /configmaps/, answer: 403 });
  api.endWatches();
  await soon(async () => expect(await metrics()).toContain('usher_watch_up{resource="grove-system/configmaps"} 0'));
  expect([await allows("lpx-scheduler"), await allows("kai-scheduler")]).toEqual([true, false]);
  expect(JSON.stringify(logs)).not.toContain("profiles");
});

it("denies nothing on the strength of a configuration that it never read", async () => {
  const api = await clusterWith([podCliqueSets]);
  api.fail({ match: /configmaps/, answer: 403 });
  expect(await (await serveLive(api)).allows("lpx-scheduler")).toBe(true);
});

it("keeps the state over a reload, and watches what a new pack reads", async () => {
  const api = await clusterWith([flavors]);
  const pack = `const kind = { group: "", version: "v1", kind: "Service" };
    const rule = { id: "team/x", summary: "X.", effect: "harms", kind, reads: [kind], check: () => [] };
    module.exports = { name: "team", rules: [rule] };`;
  const { folder, logs, missesFlavor, lists } = await serveLive(api, { "usher.yaml": "version: 1", "pack.cjs": pack });
  async function reload(text: string) {
    const loads = () => logs.filter(({ what, message }) => what === "configuration" && message === "loaded").length;
    const before = loads();
    writeFileSync(join(folder, "usher.yaml"), `version: 1\n${text}`);
    await soon(() => expect(loads()).toBeGreaterThan(before));
  }
  await reload("skipKinds: [Pod]");
  expect([await missesFlavor(), lists()]).toEqual([true, 1]);
  await reload("packs: [pack.cjs]");
  expect([await missesFlavor(), api.requests.some((path) => path.includes("services?watch"))]).toEqual([true, true]);
  api.put(flavor("spot"));
  await soon(async () => expect(await missesFlavor()).toBe(false));
});

it("gives the engine a burst of changed counters as one, and no managed fields", async () => {
  const queue = (pendingWorkloads: number) => ({
    ...clusterQueue({}, { metadata: { managedFields: [{ manager: "kueue" }] } }),
    status: { pendingWorkloads },
  });
  const api = await clusterWith([crd(KUEUE, "ClusterQueue"), queue(0)]);
  await serveLive(api);
  const store = vi.spyOn(Engine.prototype, "store");
  onTestFinished(() => store.mockRestore());
  for (let pending = 1; pending <= 50; pending++) api.put(queue(pending));
  await soon(() => expect(store.mock.lastCall?.[0].status).toEqual({ pendingWorkloads: 50 }));
  expect(store.mock.calls.length).toBeLessThan(10);
  expect(store.mock.lastCall[0].metadata).not.toHaveProperty("managedFields");
});
