// Short runs of the differential test, on the oldest and the newest real server. docs/releases.md describes the method.
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Tally } from "../../scripts/differential/report.ts";
import { runTrials } from "../../scripts/differential/run.ts";
import { readSeeds } from "../../scripts/differential/seeds.ts";
import { itemOf, SENDERS } from "../../scripts/differential/senders.ts";
import { Server, succeeded } from "../../scripts/differential/server.ts";
import { DIFFERENCES } from "../packs/kubernetes/releases/differences.ts";
import { ROOT, startCluster } from "./cluster.ts";

const seeds = readSeeds(join(ROOT, "scripts/differential/seeds"));

describe.each([
  { minor: 30, apiServer: process.env.USHER_OLDEST_APISERVER, runs: [{ way: "whole", count: 400 }] },
  {
    minor: 34,
    apiServer: "kube-apiserver",
    runs: [
      { way: "whole", count: 600 },
      { way: "server-side", count: 300 },
      { way: "client-side", count: 40, kinds: ["Service", "Deployment"] },
    ],
  },
])("Kubernetes 1.$minor", ({ minor, apiServer, runs }) => {
  let cluster: Awaited<ReturnType<typeof startCluster>>;
  let server: Server;
  beforeAll(async () => {
    cluster = await startCluster({ apiServer });
    server = new Server(cluster.kubeconfig);
    expect(await server.minorRelease(), "run this through scripts/with-cluster-tools").toBe(minor);
  });
  afterAll(() => cluster?.stop());

  test.for(runs)("mutants that are sent $way raise no false error and no crash", async (run, { signal }) => {
    const tally = new Tally();
    await runTrials(server, { seeds, kinds: undefined, seed: 1, ...run }, tally, signal);

    expect([tally.count("crash"), tally.count("false error")], tally.format()).toEqual([0, 0]);
    // Only what the server admits can show a false error.
    expect(tally.totals.admitted).toBeGreaterThan(run.count / 6);
  });

  test("refuses just those manifests of the table of differences that are listed for it", async () => {
    const rows = DIFFERENCES.filter(({ releases }) => releases.includes(minor));
    const refused = [];
    for (const { name, object, stored: earlier } of rows) {
      const to = { collection: await server.collectionOf(object, "default"), namespace: "default" };
      const stored = earlier && (await SENDERS.whole.send(server, earlier, to, false)).body;
      const sent = stored ? { ...object, metadata: stored.metadata } : object;
      if (!succeeded(await SENDERS.whole.send(server, sent, { ...to, stored }, true))) refused.push(name);
      if (stored) await server.remove(itemOf(to.collection, stored));
    }
    expect(refused).toEqual(rows.filter(({ isRefusedBy }) => isRefusedBy(minor)).map(({ name }) => name));
  });
});
