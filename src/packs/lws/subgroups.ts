import { defineRule } from "../../admission/rule.ts";
import { invalid, required } from "../../field/problem.ts";
import { positive } from "../kubernetes/checks.ts";
import { annotation } from "../operators/metadata.ts";
import { LeaderWorkerSet } from "./kinds.generated.ts";
import { SUBGROUP_EXCLUSIVE_TOPOLOGY, sizeOf, subGroupPolicyOf } from "./parts.ts";

const POLICY = "spec.leaderWorkerTemplate.subGroupPolicy";
const RECREATE = "delete the LeaderWorkerSet and create it anew";
const PANICS = "LeaderWorkerSet's webhook panics";
const upstream = { function: "validateUpdateSubGroupPolicy" };

const panic = defineRule({
  id: "lws/subgroup-panic",
  kind: LeaderWorkerSet,
  effect: "crashes",
  when: [POLICY],
  upstream,
  summary: "A `subGroupPolicy` has a size other than 0, and had one when it was stored: the webhook panics otherwise.",
  *check(set, { old }) {
    const policy = subGroupPolicyOf(set);
    const [size, stored] = [policy.get("subGroupSize"), old && subGroupPolicyOf(old).value];
    if (!policy.present) return;
    if (!size.present) {
      const help = stored && stored.subGroupSize === undefined ? RECREATE : "give it, or remove `subGroupPolicy`";
      yield required(size, `\`subGroupSize\` is required: ${PANICS} without it`, { help });
    } else if (size.value === 0) {
      yield invalid(size, `\`subGroupSize\` must be at least 1: ${PANICS} when it divides by 0`);
    } else if (stored && stored.subGroupSize === undefined) {
      yield invalid(size, `the stored set has no \`subGroupSize\`, so ${PANICS} on every update`, { help: RECREATE });
    }
  },
});

const size = defineRule({
  id: "lws/subgroup-size",
  kind: LeaderWorkerSet,
  effect: "refused",
  when: [POLICY],
  upstream,
  summary: "Subgroups divide a group's pods, or its workers, evenly.",
  *check(set) {
    const policy = subGroupPolicyOf(set);
    const [field, pods] = [policy.get("subGroupSize"), sizeOf(set)];
    const { value } = field;
    if (!value) return;
    if (value < 0) return yield* positive(field);
    if (value > pods)
      return yield invalid(field, `\`subGroupSize\` is ${value}, above the group's \`size\` of ${pods}`);
    if ((pods - 1) % value === 0) return;
    if (policy.value?.subGroupPolicyType === "LeaderExcluded") {
      yield invalid(field, `under \`LeaderExcluded\`, subgroups of ${value} must divide the ${pods - 1} workers`);
    } else if (pods % value !== 0) {
      yield invalid(field, `subgroups of ${value} divide neither the group's ${pods} pods nor its ${pods - 1} workers`);
    }
  },
});

const topology = defineRule({
  id: "lws/subgroup-topology",
  kind: LeaderWorkerSet,
  effect: "refused",
  when: [`metadata.annotations[${SUBGROUP_EXCLUSIVE_TOPOLOGY}]`],
  upstream: { function: "generalValidate" },
  summary: "Only a set with a `subGroupPolicy` can give its subgroups a topology of their own.",
  *check(set) {
    const field = annotation(set, SUBGROUP_EXCLUSIVE_TOPOLOGY);
    if (field.present && !subGroupPolicyOf(set).present)
      yield invalid(field, "this annotation needs a `subGroupPolicy`");
  },
});

const change = defineRule({
  id: "lws/subgroup-change",
  kind: LeaderWorkerSet,
  effect: "refused",
  operations: ["UPDATE"],
  when: [POLICY],
  upstream: { function: "LeaderWorkerSetWebhook.ValidateUpdate" },
  summary: "A `subGroupPolicy` is not added or removed, and its size does not change.",
  *check(set, { old = set }) {
    const [policy, stored] = [subGroupPolicyOf(set), subGroupPolicyOf(old)];
    const [field, before] = [policy.get("subGroupSize"), stored.value?.subGroupSize];
    if (policy.present !== stored.present) {
      yield invalid(field, `subgroups cannot be ${policy.present ? "added" : "removed"}`, { help: RECREATE });
    } else if (field.value && before !== undefined && field.value !== before) {
      yield invalid(field, `\`subGroupSize\` cannot change from ${before}`, { help: RECREATE });
    }
  },
});

export const subgroupRules = [panic, size, topology, change];
