// Every webhook first decodes the whole object into Go structures, which take less than the schema does.
import type { Kind } from "../../admission/kind.ts";
import { type Context, defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { valueAt } from "../../field/path.ts";
import { invalid, type Problem, withConsequence } from "../../field/problem.ts";
import { checkDecoding, type GoTypes } from "../../schema/round-trip.ts";
import { isObject } from "../../util/json.ts";
import { memoizeLast } from "../../util/lazy.ts";
import { NONE } from "../kubernetes/checks.ts";
import { POD_WHEN_ABSENT, podOmitsZero } from "../kubernetes/pod/encoding.ts";
import { CronJob, HyperNode, Job, JobFlow, JobTemplate, PodGroup, Queue } from "./kinds.generated.ts";
import { optInRule, webhookRule } from "./webhooks.ts";

const DURATIONS = ["runningEstimate", "timeout"];
const ZERO_KEPT = new Set([
  ...DURATIONS,
  ...["minAvailable", "minSuccess", "ttlSecondsAfterFinished", "exitCode", "highestTierAllowed"],
]);

export const GO_TYPES: GoTypes = {
  isDuration: (key) => DURATIONS.includes(key),
  omitsZero: (key, owner, zero) => !ZERO_KEPT.has(key) && podOmitsZero(key, owner, zero),
  whenAbsent: {
    ...POD_WHEN_ABSENT,
    tasks: { template: {} },
    template: { metadata: {}, spec: {} },
    volumeClaim: { resources: {} },
  },
};

const HUGE_EXPONENT = /^[-+.\d]+[eE][-+]?\d{4,}$/;

const faultsOf = memoizeLast(({ value }: Field<unknown>, { definition }: Context<unknown>) =>
  checkDecoding(value, definition.schema, GO_TYPES),
);

function hasHugeExponent({ value }: Field<unknown>, { path }: Problem): boolean {
  const text = isObject(value) ? valueAt(value, path) : undefined;
  return typeof text === "string" && HUGE_EXPONENT.test(text);
}

const GUARDED: readonly Kind[] = [Job, CronJob, Queue, HyperNode, PodGroup];
/** No webhook sees a JobTemplate, or the update of a pod group. */
const isGuarded = ({ definition: { kind }, old }: Context<unknown>) =>
  kind === PodGroup.kind ? !old : kind !== JobTemplate.kind;
const SUMMARY = "Integers fit their width, and quantities and durations parse";

const decoding = webhookRule({
  id: "volcano/decoding",
  kind: GUARDED,
  effect: "refused",
  summary: `${SUMMARY}.`,
  check: (object, context) =>
    isGuarded(context) ? faultsOf(object, context).filter((fault) => !hasHugeExponent(object, fault)) : NONE,
});

const hugeExponent = webhookRule({
  id: "volcano/huge-exponent",
  kind: GUARDED,
  effect: "crashes",
  summary: "No quantity has an exponent beyond 1000: Volcano's webhooks expand it, and time out.",
  *check(object, context) {
    if (!isGuarded(context)) return;
    for (const fault of faultsOf(object, context).filter((fault) => hasHugeExponent(object, fault))) {
      const message = "Volcano expands this exponent, which keeps its webhook busy past the timeout";
      yield invalid(fault, message, { help: "use an exponent from -1000 to 1000" });
    }
  },
});

const flowDecoding = optInRule("/jobflows/validate", {
  id: "volcano/flow-decoding",
  kind: JobFlow,
  effect: "refused",
  summary: `${SUMMARY}, in a JobFlow.`,
  check: faultsOf,
});

const storedUndecodable = defineRule<unknown>({
  id: "volcano/stored-undecodable",
  kind: [JobTemplate, PodGroup],
  effect: "harms",
  summary: `${SUMMARY}, where no webhook checks it: clients could not list the kind.`,
  check: (object, context) =>
    isGuarded(context)
      ? NONE
      : withConsequence(faultsOf(object, context), "Volcano cannot read any list that holds this object"),
});

export const decodingRules = [decoding, hugeExponent, flowDecoding, storedUndecodable];
