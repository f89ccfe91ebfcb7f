// Sets that are admitted, and then do not run as written, for reasons that no StatefulSet shows.
import { defineRule } from "../../admission/rule.ts";
import { Field } from "../../field/field.ts";
import { qualifiedNameFault } from "../../field/names.ts";
import { invalid, quote } from "../../field/problem.ts";
import { isSet, nameOf } from "../kubernetes/checks.ts";
import { difference } from "../kubernetes/immutable.ts";
import { annotation } from "../operators/metadata.ts";
import { claimOf, KEPT_OF_CLAIM } from "./controllers.ts";
import { LeaderWorkerSet } from "./kinds.generated.ts";
import { EXCLUSIVE_TOPOLOGY, groupOf, SUBGROUP_EXCLUSIVE_TOPOLOGY } from "./parts.ts";

const CLAIMS = "spec.leaderWorkerTemplate.volumeClaimTemplates";
const TOPOLOGIES = [EXCLUSIVE_TOPOLOGY, SUBGROUP_EXCLUSIVE_TOPOLOGY];

const claimsOf = (set: Field<LeaderWorkerSet>) => groupOf(set).get("volumeClaimTemplates");

const topologyKey = defineRule({
  id: "lws/topology-key",
  kind: LeaderWorkerSet,
  effect: "harms",
  when: TOPOLOGIES.map((key) => `metadata.annotations[${key}]`),
  summary: "The pods are refused if an exclusive topology is not the key of a node label.",
  *check(set) {
    for (const field of TOPOLOGIES.map((key) => annotation(set, key))) {
      const fault = field.value && qualifiedNameFault(field.value);
      if (!fault) continue;
      yield invalid(field, `the pods will be refused, since the topology key ${quote(field.value)} ${fault}`);
    }
  },
});

const droppedClaimFields = defineRule({
  id: "lws/dropped-claim-field",
  kind: LeaderWorkerSet,
  effect: "harms",
  when: [CLAIMS],
  upstream: { function: "GetPVCApplyConfiguration" },
  summary: "Of a claim template, the controller keeps only its name, access modes, class, mode and resources.",
  *check(set) {
    for (const claim of claimsOf(set).items()) {
      const spec = new Field<Readonly<Record<string, unknown>>>({ ...claim.value?.spec }, claim, "spec");
      const dropped = [
        ...(["labels", "annotations"] as const).map((key) => claim.get("metadata").get(key)),
        ...spec.entries().flatMap(([key, field]) => (KEPT_OF_CLAIM.includes(key) ? [] : field)),
      ];
      for (const field of dropped.filter(isSet)) {
        yield invalid(field, `the controller drops ${nameOf(field)} from a claim template without a word`);
      }
    }
  },
});

const claimsChange = defineRule({
  id: "lws/claims-change",
  kind: LeaderWorkerSet,
  effect: "harms",
  operations: ["UPDATE"],
  when: [CLAIMS],
  summary: "The StatefulSets refuse a change of the claim templates, and with it every later change.",
  *check(set, { old = set }) {
    const [now, before] = [set, old].map((each) => claimsOf(each).value?.map(claimOf));
    if (!difference(now, before)) return;
    yield invalid(claimsOf(set), "the StatefulSets will refuse this change of their claims, and every later change", {
      help: "resize the claims themselves, or delete the LeaderWorkerSet and create it anew",
    });
  },
});

export const hazards = [topologyKey, droppedClaimFields, claimsChange];
