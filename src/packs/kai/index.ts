import { definePack } from "../../admission/pack.ts";
import { defineRule } from "../../admission/rule.ts";
import { resolveFrom } from "../../admission/served.ts";
import { openTable } from "../../schema/table.ts";
import { decoderOf } from "../operators/decoding.ts";
import { sharingRules } from "./gpu-sharing.ts";
import { PodGroup, Queue, Topology } from "./kinds.generated.ts";
import { neverFits } from "./never-fits.ts";
import { podGroupRules } from "./pod-group.ts";
import { queueRules } from "./queue.ts";
import { shareMutation } from "./share-mutation.ts";
import { topologyRules } from "./topology.ts";

const DURATIONS = ["preemptMinRuntime", "reclaimMinRuntime", "preemptionDelay", "stalenessGracePeriod"];

const resolve = resolveFrom(openTable("kai"), [Queue.group, Topology.group]);

const decodable = defineRule<unknown>({
  id: "kai/decodable",
  kind: [Queue, PodGroup],
  effect: "refused",
  summary: "KAI's webhooks refuse an integer that is too wide for its field, and a duration that does not parse.",
  check: decoderOf(resolve, { isDuration: (key) => DURATIONS.includes(key) }),
});

export const kai = definePack({
  name: "kai",
  upstream: { project: "kai-scheduler/KAI-Scheduler", release: "v0.17.0" },
  resolve,
  mutations: [shareMutation],
  rules: [decodable, ...queueRules, ...podGroupRules, ...topologyRules, ...sharingRules, neverFits],
});
