// LeaderWorkerSet's defaulting webhook. It sees a set before the schema does.
import { type Draft, defineMutation } from "../../admission/rule.ts";
import type { GoTypes } from "../../schema/round-trip.ts";
import { POD_WHEN_ABSENT } from "../kubernetes/pod/encoding.ts";
import { applyDefaults, type Fill } from "../operators/defaulting.ts";
import { LeaderWorkerSet, type LeaderWorkerSetSpec } from "./kinds.generated.ts";

const TEMPLATE = { metadata: {}, spec: {} };
const GO_TYPES: GoTypes = {
  whenAbsent: {
    ...POD_WHEN_ABSENT,
    leaderTemplate: TEMPLATE,
    workerTemplate: TEMPLATE,
    volumeClaimTemplates: TEMPLATE,
  },
};

function fillSpec(spec: Draft<LeaderWorkerSetSpec>, fill: Fill): void {
  const group = fill(spec, "leaderWorkerTemplate", {});
  const isFormerName = group.restartPolicy === "Default";
  if (isFormerName) delete group.restartPolicy;
  fill(group, "restartPolicy", isFormerName ? "None" : "RecreateGroupOnPodRestart");
  const rollout = fill(spec, "rolloutStrategy", {});
  if (fill(rollout, "type", "RollingUpdate") === "RollingUpdate") {
    fill(rollout, "rollingUpdateConfiguration", { maxUnavailable: 1, maxSurge: 0, partition: 0 });
  }
  const network = fill(spec, "networkConfig", {});
  if (network.subdomainPolicy === undefined) fill(network, "subdomainPolicy", "Shared");
}

export const defaults = defineMutation({
  id: "lws/defaults",
  kind: LeaderWorkerSet,
  stage: "webhook",
  effect: "refused",
  upstream: { function: "LeaderWorkerSetWebhook.Default" },
  summary: "The webhook fills in a set's defaults and rewrites it, which turns some absent fields into refused nulls.",
  apply: (set, context) => applyDefaults(set, context, GO_TYPES, (fill) => fillSpec(fill(set, "spec", {}), fill)),
});
