import { type RuleInfo, reportedBy } from "../field/rule-info.ts";
import { celRuleInfos } from "./cel/validate.ts";

const refused = (id: string, summary: string): RuleInfo => ({ id, effect: "refused", summary });
const harms = (id: string, summary: string): RuleInfo => ({ id, effect: "harms", summary });

export const RULES = {
  unknownField: refused("schema/unknown-field", "Every field must be one that the kind has, in exactly that spelling."),
  newerField: harms("schema/newer-field", "A field that only a newer Kubernetes release has needs that release."),
  type: refused("schema/type", "A value must have the type that its field declares."),
  format: refused("schema/format", "A string must have the format that its field declares."),
  quantity: refused("schema/quantity", "A quantity is a number with an optional suffix, such as `500m` or `2Gi`."),
  enum: refused("schema/enum", "A value must be one of those that its field lists."),
  pattern: refused("schema/pattern", "A string must match its field's pattern."),
  length: refused("schema/length", "A string, list or map must be within the length that its field allows."),
  range: refused("schema/range", "A number must be within its field's bounds, and a multiple of its step."),
  required: refused("schema/required", "A required field must be present."),
  closedMap: refused("schema/closed-map", "An object with `additionalProperties: false` takes no keys."),
  alternatives: refused(
    "schema/alternatives",
    "A value must meet just one branch of `oneOf`, and must not meet `not`.",
  ),
  duplicate: refused("schema/duplicate-item", "The items of a set, and the keys of a map list, must be distinct."),
  embedded: refused("schema/embedded-resource", "An embedded resource needs a valid `apiVersion` and `kind`."),
  scale: refused("schema/scale", "What the scale subresource reads must be a replica count, or a selector's text."),
  undecodable: harms("schema/undecodable", "A value that the schema admits should be one that Go clients can read."),
  size: {
    ...harms("schema/too-large-to-apply", "A manifest over 256 KiB needs server-side apply."),
    isAboutWrite: true,
  },
  mergeKey: harms(
    "schema/repeated-merge-key",
    "Client-side apply cannot update items of a list that share a merge key, such as one port for TCP and UDP.",
  ),
  serverSide: refused(
    "schema/server-side-apply",
    "Server-side apply takes no repeated key in a list, no `managedFields`, and no null that a CRD does not allow.",
  ),
  pastBudget: harms("schema/past-budget", "Patterns and alternatives that pass usher's own budget judge nothing."),
  unavailable: harms("schema/unavailable", "A schema that a catalogue or a comment names can be fetched and used."),
  wrongComment: harms("schema/wrong-comment", "A `$schema` comment names the schema of its own kind and version."),

  name: refused("metadata/name", "An object needs a `name` or a `generateName`, in the form that its kind asks for."),
  namespace: refused("metadata/namespace", "A namespace's name is a DNS label."),
  labels: refused("metadata/labels", "Label keys are qualified names, and label values are short words."),
  annotations: refused("metadata/annotations", "Annotation keys are qualified names, and all hold 256 KiB at most."),
  finalizers: refused("metadata/finalizers", "Finalizers are names with a domain, and must not contradict each other."),
  owners: refused("metadata/owners", "An owner reference must be complete, and only one may be the controller."),
  update: refused("metadata/update", "An update keeps the `uid`, and cannot start a deletion or add to one."),
} satisfies Record<string, RuleInfo>;

/** Whether a finding says that an object does not meet its schema. */
export const restsOnSchema = ({ rule }: { rule: string }) =>
  rule.startsWith("schema/") || celRuleInfos.some(({ id }) => id === rule);

export const schemaRules: readonly RuleInfo[] = [...Object.values(RULES), ...celRuleInfos];

/** The API server may well admit the object: the budget is ours. */
export const PAST_BUDGET = reportedBy(RULES.pastBudget, {
  path: [],
  reason: "InternalError",
  message: "some patterns or alternatives were not tried, since they pass usher's budget for one object",
  help: "use `maxLength` in place of a large count, such as `{1,1000}`, in the CRD's patterns",
});
