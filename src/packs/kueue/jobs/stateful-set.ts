// A managed StatefulSet is admitted as one group of pods, whose size and shape are then fixed.
import { forbidden, invalid } from "../../../field/problem.ts";
import { StatefulSet } from "../../kubernetes/kinds.generated.ts";
import { isManaged, jobRule, podOf } from "./job.ts";
import { checkShape } from "./pod-shape.ts";

const RECREATE = "Kueue manages this StatefulSet: delete it and create it anew";

const scaling = jobRule({
  id: "kueue/stateful-set-scaling",
  kind: StatefulSet,
  operations: ["UPDATE"],
  summary: "A managed StatefulSet scales only to 0, and from 0 once its pods are gone.",
  *check(set, context) {
    const replicas = set.get("spec").get("replicas");
    const stored = context.old?.value;
    const [now = 1, before = 1] = [replicas.value, stored?.spec?.replicas];
    if (now === before || now <= 0 || !isManaged(set, context)) return;
    if (before !== 0) {
      yield invalid(replicas, `a StatefulSet that Kueue manages cannot scale from ${before} to ${now}`, {
        help: `scale it to 0, and then to ${now}`,
      });
    } else if (stored?.status?.replicas) {
      yield forbidden(replicas, "the StatefulSet is still scaling down", { help: "wait until its pods are gone" });
    }
  },
});

const shape = jobRule({
  id: "kueue/stateful-set-shape",
  kind: StatefulSet,
  operations: ["UPDATE"],
  summary: "A managed StatefulSet keeps the requests, ports and placement of its pods.",
  check(set, context) {
    const { old = set, kind } = context;
    return isManaged(set, context) ? checkShape(podOf(set, kind), podOf(old, kind), RECREATE) : [];
  },
});

export const statefulSetRules = [scaling, shape];
