// A set's name, size and rollout.
import { defineRule } from "../../admission/rule.ts";
import { checkName, dns1035LabelFault } from "../../field/names.ts";
import { invalid, type Problem, quote } from "../../field/problem.ts";
import { amountOf, countOrPercent, MAX_INT32, notNegative, positive } from "../kubernetes/checks.ts";
import { objectName } from "../operators/metadata.ts";
import { LeaderWorkerSet } from "./kinds.generated.ts";
import { groupOf, type Holder, replicasOf, rollingUpdateOf, sizeOf } from "./parts.ts";

const upstream = { function: "generalValidate" };

const name = defineRule({
  id: "lws/name",
  kind: LeaderWorkerSet,
  effect: "refused",
  upstream,
  summary: "A set's name is a DNS-1035 label, since it names a Service.",
  check: (set) => checkName(objectName(set), dns1035LabelFault),
});

const size = defineRule({
  id: "lws/size",
  kind: LeaderWorkerSet,
  effect: "refused",
  upstream,
  summary: "A group has at least one pod, and the number of all pods fits in 32 bits.",
  *check(set) {
    yield* positive(groupOf(set).get("size"));
    const pods = replicasOf(set) * sizeOf(set);
    if (pods <= MAX_INT32) return;
    yield invalid(
      set.get("spec").get("replicas"),
      `\`replicas\` times \`size\` is ${pods}, and ${MAX_INT32} is the most`,
    );
  },
});

export function* checkRolloutPace(set: Holder): Iterable<Problem> {
  const update = rollingUpdateOf(set);
  const [unavailable, surge] = [update.get("maxUnavailable"), update.get("maxSurge")];
  const faults = [...countOrPercent(unavailable, 100), ...countOrPercent(surge, 100)];
  const replicas = replicasOf(set);
  if (faults.length > 0 || replicas <= 0) return yield* faults;
  // A percentage of `maxSurge` is rounded up, so only `maxUnavailable` can round to 0.
  const amount = amountOf(unavailable) ?? 1;
  const groups = typeof unavailable.value === "string" ? Math.floor((amount * replicas) / 100) : amount;
  if (groups > 0 || amountOf(surge)) return;
  const given = amount === 0 ? "is 0" : `of ${quote(unavailable.value)} of ${replicas} replicas is rounded down to 0`;
  yield invalid(unavailable, `\`maxUnavailable\` ${given} while \`maxSurge\` is 0, so no update could begin`, {
    help: "raise one of them",
  });
}

const rollout = defineRule({
  id: "lws/rollout",
  kind: LeaderWorkerSet,
  effect: "refused",
  upstream,
  summary: "`maxUnavailable` and `maxSurge` are counts or percentages, not both 0, and `partition` is not negative.",
  check: (set) => [...checkRolloutPace(set), ...notNegative(rollingUpdateOf(set).get("partition"))],
});

export const setRules = [name, size, rollout];
