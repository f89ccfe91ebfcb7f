// The admission chain of a server that runs all of its default plugins.
import { afterAll, beforeAll, expect, test } from "vitest";
import { runChainTrials } from "../../scripts/differential/chain/run.ts";
import { Tally } from "../../scripts/differential/report.ts";
import { Server } from "../../scripts/differential/server.ts";
import { deployment, namespace } from "../packs/admission-plugins/support.ts";
import { checkText, usher } from "../support/usher.ts";
import { startCluster } from "./cluster.ts";

let cluster: Awaited<ReturnType<typeof startCluster>>;
beforeAll(async () => {
  cluster = await startCluster({ allPlugins: true });
});
afterAll(() => cluster?.stop());

test("drawn policies and objects raise no false error and no crash", async ({ signal }) => {
  const tally = new Tally();
  await runChainTrials(new Server(cluster.kubeconfig), { seed: 1, count: 400 }, tally, signal);

  expect([tally.count("crash"), tally.count("false error")], tally.format()).toEqual([0, 0]);
  // Only what the server admits can show a false error, and only a policy that asks for the user may be missed.
  expect(tally.totals.admitted).toBeGreaterThan(40);
  expect(tally.count("missed denial"), tally.format()).toBeLessThan(tally.totals.denied / 20);
});

test("a label is tried on the stored workloads, and once it is set, on the inputs", async () => {
  const [agent, label] = [deployment({ hostPID: true }), JSON.stringify(namespace({ enforce: "baseline" }))];
  const live = ["--live", "--kubeconfig", cluster.kubeconfig];
  await cluster.must(["apply", "-f", "-"], JSON.stringify(agent));
  expect((await checkText([agent], { args: live })).findings).toEqual([]);

  const audit = await usher(["audit", ...live, "--to", cluster.save("label.json", label), "--output=json"]);
  expect(JSON.parse(audit.stdout).results.filter(({ verdict }) => verdict === "denied")).toMatchObject([
    { kind: "Deployment", name: "web", findings: [{ rule: "audit/next-pod", field: "spec.template.spec.hostPID" }] },
  ]);

  await cluster.must(["apply", "-f", "-"], label);
  expect(await checkText([agent], { args: live })).toMatchObject({
    status: 0,
    findings: [{ severity: "warning", rule: "admission-plugins/pod-security", field: "spec.template.spec.hostPID" }],
  });
});
