// Sends mutated manifests to a real kube-apiserver as dry runs, and lists where usher disagrees with it.
// docs/releases.md describes the method.
import { parseArgs } from "node:util";
import { runChainTrials } from "./differential/chain/run.ts";
import { Tally } from "./differential/report.ts";
import { runTrials } from "./differential/run.ts";
import { readSeeds } from "./differential/seeds.ts";
import { isWay } from "./differential/senders.ts";
import { Server } from "./differential/server.ts";

const USAGE =
  "npm run differential -- --kubeconfig FILE [--seed N] [--count N] [--kinds KIND,KIND] [--seeds FOLDER] [--way whole|server-side|client-side] [--chain]";

const { values } = parseArgs({
  options: {
    kubeconfig: { type: "string" },
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "2000" },
    way: { type: "string", default: "whole" },
    chain: { type: "boolean" },
    kinds: { type: "string" },
    seeds: { type: "string", default: "scripts/differential/seeds" },
  },
});
const [seed, count] = [Number(values.seed), Number(values.count)];
const { way } = values;
if (
  values.kubeconfig === undefined ||
  !isWay(way) ||
  !Number.isInteger(seed) ||
  !Number.isInteger(count) ||
  count < 1
) {
  console.error(`usage: ${USAGE}`);
  process.exit(2);
}

const interrupted = new AbortController();
process.once("SIGINT", () => interrupted.abort());

const tally = new Tally();
try {
  const server = new Server(values.kubeconfig);
  const plan = { seeds: readSeeds(values.seeds), kinds: values.kinds?.split(","), seed, count, way };
  await (values.chain ? runChainTrials : runTrials)(server, plan, tally, interrupted.signal);
  console.log(tally.format());
  process.exitCode = tally.passes ? 0 : 1;
} catch (fault) {
  console.error(`differential: ${fault instanceof Error ? fault.message : fault}`);
  process.exitCode = 2;
}
