import { defineMutation, defineRule } from "../../../admission/rule.ts";
import { checkSelector, type Labels, selects } from "../../../field/labels.ts";
import { dns1123LabelFault, labelValueFault } from "../../../field/names.ts";
import { invalid, quote } from "../../../field/problem.ts";
import { Job } from "../kinds.generated.ts";
import { checkOwnSelector, checkSelects } from "./controllers.ts";
import { inheritLabels, isInherited } from "./job-defaults.ts";

/** Stands for the uid that the API server will choose. */
const PLACEHOLDER_UID = "00000000-0000-0000-0000-000000000000";
const UID_LABEL = "batch.kubernetes.io/controller-uid";

/** A name that cannot be a label's value is left out, so that it is reported once. */
function generatedLabels(name: string, uid: string): Labels {
  if (labelValueFault(name)) return { "controller-uid": uid, [UID_LABEL]: uid };
  return { "controller-uid": uid, [UID_LABEL]: uid, "job-name": name, "batch.kubernetes.io/job-name": name };
}

export const jobSelectorGeneration = defineMutation({
  id: "kubernetes/job-generated-selector",
  kind: Job,
  stage: "prepare",
  operations: ["CREATE"],
  summary: "Unless its selector is manual, a new Job gets a selector and template labels made from its name and uid.",
  apply(job) {
    const { metadata: { name = "", uid = PLACEHOLDER_UID } = {}, spec } = job;
    if (!spec?.template || spec.manualSelector) return;
    spec.template.metadata ??= {};
    spec.template.metadata.labels = { ...generatedLabels(name, uid), ...spec.template.metadata.labels };
    spec.selector ??= {};
    spec.selector.matchLabels = { [UID_LABEL]: uid, ...spec.selector.matchLabels };
    inheritLabels(job);
  },
});

export const jobSelector = defineRule({
  id: "kubernetes/job-selector",
  upstream: { function: "validateGeneratedSelector" },
  kind: Job,
  effect: "refused",
  summary: "A Job's selector matches its template and, unless it is manual, asks only for the generated labels.",
  *check(job, { old }) {
    const spec = job.get("spec");
    const selector = spec.get("selector");
    if (spec.value?.manualSelector) return yield* checkOwnSelector(spec);
    if (!selector.value) return;
    const labels = spec.get("template").get("metadata").get("labels");
    const { name = "", uid = PLACEHOLDER_UID } = job.value?.metadata ?? {};
    const generated = generatedLabels(name, uid);
    const wasManual = old?.value?.spec?.manualSelector;
    const stored = wasManual ? undefined : old?.get("spec").get("template").get("metadata").get("labels");
    const help = wasManual
      ? "keep `manualSelector: true`, which the Job was created with"
      : "remove it, as from a copy of another Job, or set `manualSelector: true`";
    for (const [key, value] of Object.entries(generated)) {
      const label = labels.entry(key);
      if (label.value === value || (stored && label.value === stored.entry(key).value)) continue;
      yield invalid(label, `the API server sets the label ${quote(key)} from the Job's own name and uid`, { help });
    }
    const faults = [...checkSelector(selector)];
    if (faults.length > 0) return yield* faults;
    if (!stored && !selects(selector.value, generated)) {
      yield invalid(selector, "the API server generates a Job's selector", { help });
    }
    yield* checkSelects(selector.value, labels);
  },
});

export const jobName = defineRule({
  id: "kubernetes/job-name",
  upstream: { function: "ValidateJob" },
  kind: Job,
  effect: "refused",
  summary: "A Job's name fits in a label and, with the last index of an indexed Job, in a host name.",
  *check(job) {
    const name = job.get("metadata").get("name");
    const { manualSelector, completionMode, completions = 0 } = job.value?.spec ?? {};
    if (!name.value) return;
    const fault = !manualSelector && labelValueFault(name.value);
    if (fault) {
      const labels = job.get("spec").get("template").get("metadata").get("labels");
      yield invalid(labels, `the Job's name becomes a label of its pods, but ${quote(name.value)} ${fault}`);
      const own = job.get("metadata").get("labels");
      // They are shared only if the template had labels before the generated ones.
      if (isInherited(own.value) && own.entries().some(([key]) => !key.endsWith("controller-uid"))) {
        yield invalid(own, `a Job with no labels takes those of its pods, but its name ${fault}`);
      }
    }
    if (completionMode !== "Indexed" || completions <= 0) return;
    const hostname = `${name.value}-${completions - 1}`;
    const hostFault = dns1123LabelFault(hostname);
    if (hostFault) yield invalid(name, `the host name of the last pod, ${quote(hostname)}, ${hostFault}`);
  },
});
