import { definePack } from "../../admission/pack.ts";
import { resolveFrom } from "../../admission/served.ts";
import { openTable } from "../../schema/table.ts";
import { decoderOf, webhookDecodingRules } from "../operators/decoding.ts";
import { controllers } from "./controllers.ts";
import { defaults } from "./defaults.ts";
import { disaggregatedRules } from "./disaggregated.ts";
import { hazards } from "./hazards.ts";
import { DisaggregatedSet, LeaderWorkerSet } from "./kinds.generated.ts";
import { setRules } from "./set.ts";
import { subgroupRules } from "./subgroups.ts";

const resolve = resolveFrom(openTable("lws"), [LeaderWorkerSet.group, DisaggregatedSet.group]);

export const lws = definePack({
  name: "lws",
  upstream: { project: "kubernetes-sigs/lws", release: "v0.10.0" },
  resolve,
  mutations: [defaults],
  controllers,
  rules: [
    ...webhookDecodingRules("lws", [LeaderWorkerSet, DisaggregatedSet], decoderOf(resolve)),
    ...setRules,
    ...subgroupRules,
    ...disaggregatedRules,
    ...hazards,
  ],
});
