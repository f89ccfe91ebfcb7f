import type { Cluster } from "../../admission/cluster.ts";
import { defineRule } from "../../admission/rule.ts";
import { invalid, listOf, quote } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { BACKEND_NAMES, type Backend, namesOf } from "./backends.ts";
import { OperatorConfiguration, settingsOf, withAssumption } from "./configuration.ts";
import { PodCliqueSet } from "./kinds.generated.ts";
import {
  type Clique,
  type CliqueSet,
  cliquesOf,
  constraintsOf,
  inAnyPart,
  inCliques,
  partName,
  podSpecOf,
} from "./set.ts";

const kind = PodCliqueSet;
const reads = [OperatorConfiguration];

export const schedulerNameOf = (clique: Clique) => podSpecOf(clique).get("schedulerName");

/** The first clique's backend makes the checks for the whole set. */
export function backendOf(set: CliqueSet, cluster: Cluster): Backend | undefined {
  const [first] = cliquesOf(set);
  return first && settingsOf(cluster).schedulers.find(schedulerNameOf(first).value);
}

const unknown = defineRule({
  id: "grove/unknown-scheduler",
  upstream: { function: "validateSchedulerNames" },
  kind,
  effect: "crashes",
  summary: "`schedulerName` is one of the enabled backends: Grove before v0.1.0-alpha.9 panics on any other.",
  reads,
  when: inCliques("spec.podSpec.schedulerName"),
  *check(set, { cluster }) {
    const settings = settingsOf(cluster);
    for (const field of cliquesOf(set).map(schedulerNameOf)) {
      if (!field.value || settings.schedulers.find(field.value)) continue;
      const enabled = namesOf(settings.schedulers.enabled);
      const advice = BACKEND_NAMES.includes(field.value)
        ? `add ${quote(field.value)} to \`scheduler.profiles\` in Grove's configuration`
        : (didYouMean(field.value, enabled) ?? "use one of those, or leave `schedulerName` out");
      const message = `the scheduler ${quote(field.value)} is not enabled in Grove, which has ${listOf(enabled, "and")}`;
      yield invalid(field, message, { help: withAssumption(settings, advice) });
    }
  },
});

const mixed = defineRule({
  id: "grove/mixed-schedulers",
  upstream: { function: "validateSchedulerNames" },
  kind,
  effect: "refused",
  summary: "All cliques of a set have one scheduler.",
  reads,
  when: inCliques("spec.podSpec.schedulerName"),
  *check(set, { cluster }) {
    const settings = settingsOf(cluster);
    const [first, ...others] = cliquesOf(set).flatMap((clique) => {
      const field = schedulerNameOf(clique);
      const backend = settings.schedulers.find(field.value);
      return backend ? [{ clique, field, scheduler: backend.name }] : [];
    });
    for (const { field, scheduler } of others) {
      if (!first || scheduler === first.scheduler) continue;
      const theirs = `${quote(partName(first.clique))} has ${quote(first.scheduler)}`;
      const byDefault = `a clique with no \`schedulerName\` gets ${quote(settings.schedulers.defaultName)}`;
      const help = field.value && first.field.value ? "give all cliques one name" : withAssumption(settings, byDefault);
      yield invalid(field, `this clique has the scheduler ${quote(scheduler)}, but ${theirs}`, { help });
    }
  },
});

const topology = defineRule({
  id: "grove/scheduler-refuses-topology",
  kind,
  effect: "refused",
  summary: "The `volcano` and `lpx-scheduler` backends take no topology constraint.",
  reads,
  when: inAnyPart("topologyConstraint"),
  *check(set, { cluster }) {
    const backend = backendOf(set, cluster);
    if (backend?.topology !== "refused") return;
    for (const constraint of constraintsOf(set)) {
      const help = "remove the constraint, or use `kai-scheduler`";
      yield invalid(constraint, `the scheduler ${quote(backend.name)} takes no topology constraint`, { help });
    }
  },
});

export const schedulerRules = [unknown, mixed, topology];
