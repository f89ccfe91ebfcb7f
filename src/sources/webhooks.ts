// An operator's repository holds its CRDs and its examples, and between the two stands a webhook that we cannot run.
import type { Outcome } from "../admission/engine.ts";
import type { Pack } from "../admission/pack.ts";
import type { Finding } from "../field/problem.ts";
import { isError } from "../field/rule-info.ts";
import { readDocuments } from "../manifest/read.ts";
import { lazy } from "../util/lazy.ts";
import { textsAt, valuesAt } from "./fields.ts";
import type { Input } from "./input.ts";
import { lowered } from "./reweigh.ts";

const KIND = "MutatingWebhookConfiguration";
const MAY_DEFAULT = `a ${KIND} among the inputs covers this kind, so its webhook may fill the field in`;

/** As `group/plural`. */
function* mutatedResources(inputs: readonly Input[]): Iterable<string> {
  const wanted = (text: string) => text.includes(KIND);
  for (const input of inputs) {
    for (const { object } of readDocuments(input.text(), { wanted })) {
      for (const rule of object?.kind === KIND ? valuesAt(object, "webhooks.rules") : []) {
        for (const group of textsAt(rule, "apiGroups"))
          yield* textsAt(rule, "resources").map((plural) => `${group}/${plural}`);
      }
    }
  }
}

/** Lowers a missing field to a warning, where a webhook that no pack stands for may supply it. */
export function allowForWebhooks(packs: readonly Pack[], inputs: readonly Input[]) {
  const mutated = lazy(() => new Set(mutatedResources(inputs)));
  return (finding: Finding, { definition }: Outcome): Finding => {
    if (!definition?.supplied || finding.reason !== "FieldValueRequired" || !isError(finding)) return finding;
    if (packs.some((pack) => pack.resolve?.(definition, {})?.definition)) return finding;
    const isCovered = [definition.plural, "*"].some((plural) => mutated().has(`${definition.group}/${plural}`));
    return isCovered ? lowered(finding, MAY_DEFAULT) : finding;
  };
}
