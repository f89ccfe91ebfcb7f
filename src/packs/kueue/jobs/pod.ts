import { dns1123SubdomainFault } from "../../../field/names.ts";
import { forbidden, invalid, quote, required } from "../../../field/problem.ts";
import { optionalName } from "../../kubernetes/checks.ts";
import { Pod } from "../../kubernetes/kinds.generated.ts";
import { annotation, label } from "../annotations.ts";
import { MANAGED, POD_GROUP, POD_GROUP_SIZE, PREBUILT_WORKLOAD, RETRIABLE_IN_GROUP } from "../keys.ts";
import { checkCount } from "../text-values.ts";
import { jobRule } from "./job.ts";
import { identifier } from "./labels.ts";

const managedLabel = jobRule({
  id: "kueue/pod-managed-label",
  upstream: { function: "validateManagedLabel" },
  kind: Pod,
  summary: "A Pod's `managed` label can only be `true`.",
  *check(pod) {
    const managed = label(pod, MANAGED);
    if (!managed.present || managed.value === "true") return;
    yield forbidden(managed, `the label \`${MANAGED}\` can only be \`"true"\`, but is ${quote(managed.value)}`, {
      help: "remove it: Kueue sets it on the Pods that it manages",
    });
  },
});

const group = jobRule({
  id: "kueue/pod-group",
  upstream: { function: "validatePodGroupMetadata" },
  kind: Pod,
  summary: "A pod group has a valid name and a total count above 0, and a prebuilt Workload has the group's name.",
  *check(pod, { settings }) {
    const [name, size] = [identifier(pod, POD_GROUP, settings), annotation(pod, POD_GROUP_SIZE)];
    if (!name.value) {
      if (size.present) yield required(name, `a Pod with a group's total count needs the label \`${POD_GROUP}\``);
      return;
    }
    yield* optionalName(name, dns1123SubdomainFault);
    if (!size.present) yield required(size, `a Pod in a group needs the annotation \`${POD_GROUP_SIZE}\``);
    yield* checkCount(size);
    const prebuilt = identifier(pod, PREBUILT_WORKLOAD, settings);
    if (prebuilt.value && prebuilt.value !== name.value) {
      yield invalid(prebuilt, `the prebuilt Workload must have the name of the Pod's group, ${quote(name.value)}`);
    }
  },
});

const groupChange = jobRule({
  id: "kueue/pod-group-change",
  kind: Pod,
  operations: ["UPDATE"],
  summary: "A Pod stays in its group, and a group that cannot be retried stays so.",
  *check(pod, { old = pod, settings }) {
    const [name, before] = [identifier(pod, POD_GROUP, settings), identifier(old, POD_GROUP, settings).value];
    if (before && name.value !== before) yield invalid(name, `a Pod cannot leave its group ${quote(before)}`);
    const retriable = annotation(pod, RETRIABLE_IN_GROUP);
    if (name.value && annotation(old, RETRIABLE_IN_GROUP).value === "false" && retriable.value !== "false") {
      yield forbidden(retriable, "a Pod that is marked as not retriable in its group must stay so");
    }
  },
});

export const podRules = [managedLabel, group, groupChange];
