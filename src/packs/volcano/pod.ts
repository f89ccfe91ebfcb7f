import { invalid, quote } from "../../field/problem.ts";
import { parseInteger } from "../../field/strconv.ts";
import { Pod } from "../kubernetes/kinds.generated.ts";
import { SCHEDULER_NAME } from "./job/defaults.ts";
import { optInRule } from "./webhooks.ts";

const BUDGETS = ["volcano.sh/jdb-min-available", "volcano.sh/jdb-max-unavailable"];

function isBudget(text: string): boolean {
  const percent = parseInteger(text.replaceAll("%", "")) ?? 0;
  return (parseInteger(text, 32) ?? 0) >= 1 || (percent >= 1 && percent <= 99);
}

export const podBudget = optInRule("/pods/validate", {
  id: "volcano/pod-disruption-budget",
  upstream: { function: "validateAnnotation" },
  kind: Pod,
  effect: "refused",
  operations: ["CREATE"],
  when: BUDGETS.map((key) => `metadata.annotations[${key}]`),
  summary: "A pod has one disruption budget at most: a count from 1, or a percentage from 1 to 99.",
  *check(pod) {
    if (pod.value?.spec?.schedulerName !== SCHEDULER_NAME) return;
    const annotations = pod.get("metadata").get("annotations");
    const budgets = BUDGETS.map((key) => annotations.entry(key)).filter(({ present }) => present);
    for (const budget of budgets) {
      const { value = "" } = budget;
      if (isBudget(value)) continue;
      yield invalid(budget, `${quote(value)} is neither a count from 1 nor a percentage from \`1%\` to \`99%\``);
    }
    const [first, second] = budgets;
    if (second) yield invalid(second, `${quote(second.step)} and ${quote(first?.step)} exclude each other`);
  },
});
