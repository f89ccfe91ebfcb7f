import { defineRule } from "../../admission/rule.ts";
import { formatCycle } from "../../field/cycle.ts";
import type { Field } from "../../field/field.ts";
import { duplicate, invalid, quote } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { findCycles } from "../../util/graph.ts";
import { nameOf, repeats } from "../kubernetes/checks.ts";
import { JobFlow, type JobFlowFlows } from "./kinds.generated.ts";
import { optInRule } from "./webhooks.ts";

type Step = Field<JobFlowFlows>;

const stepsOf = (flow: Field<JobFlow>): Step[] => flow.get("spec").get("flows").items();
const stepName = (step: Step) => step.value?.name ?? "";
const targetsOf = (step: Step) => step.get("dependsOn").get("targets");

const dependencies = optInRule("/jobflows/validate", {
  id: "volcano/flow-depends-on",
  kind: JobFlow,
  effect: "refused",
  summary: "A step of a flow depends only on steps of that flow, and they form no cycle.",
  *check(flow) {
    const all = stepsOf(flow);
    const byName = new Map(all.map((step) => [stepName(step), step]));
    const steps = all.filter((step) => byName.get(stepName(step)) === step);
    for (const target of steps.flatMap((step) => targetsOf(step).items())) {
      const name = target.value ?? "";
      if (byName.has(name)) continue;
      const help = didYouMean(name, byName.keys());
      yield invalid(target, `the flow has no step ${quote(name)}, so this one never starts`, { help });
    }
    const awaited = (step: Step) => targetsOf(step).value?.flatMap((name) => byName.get(name) ?? []) ?? [];
    for (const cycle of findCycles(steps, awaited)) {
      const message = `the steps wait in a circle, and never start: ${formatCycle(cycle.map(stepName))}`;
      yield invalid(cycle[0].get("dependsOn"), message);
    }
  },
});

const ignored = defineRule({
  id: "volcano/flow-ignored",
  kind: JobFlow,
  effect: "harms",
  summary: "Two steps of one name make one job, and the controller reads neither `probe` nor `patch`.",
  *check(flow) {
    const steps = stepsOf(flow);
    for (const step of repeats(steps, stepName)) {
      yield duplicate(
        step.get("name"),
        `an earlier step is named ${quote(stepName(step))} too, and both stand for one job`,
      );
    }
    for (const field of steps.flatMap((step) => [step.get("dependsOn").get("probe"), step.get("patch")])) {
      if (field.present) yield invalid(field, `Volcano's controller does not read ${nameOf(field)}`);
    }
  },
});

export const jobFlowRules = [dependencies, ignored];
