import { Field } from "../../../../src/field/field.ts";
import { allReportedBy } from "../../../../src/field/rule-info.ts";
import { kubernetes } from "../../../../src/packs/kubernetes/index.ts";
import { checkPodSpec } from "../../../../src/packs/kubernetes/pod/index.ts";
import { described, outcomeOf, testFindings } from "../../../support/rules.ts";

export const container = (more = {}) => ({ name: "app", image: "app", ...more });

/** A pod spec whose only container has these fields. */
export const app = (fields, spec = {}) => ({ containers: [container(fields)], ...spec });
export const init = (fields, spec = {}) => ({ initContainers: [container({ name: "init", ...fields })], ...spec });
export const on = (minor, featureGates = {}) => ({ target: { releases: { kubernetes: minor }, featureGates } });

const OPERATORS_RULE = { id: "operator", summary: "A template is valid.", effect: "refused" };
const warns = new Set(kubernetes.rules.flatMap(({ id, effect }) => (effect === "harms" ? id : [])));

function findingsOf(spec, { metadata, as, target, warnings, ...asOperator }) {
  if (Object.keys(asOperator).length > 0) {
    const root = new Field({ metadata, spec });
    const options = { ...asOperator, as, target, warnings, metadata: root.get("metadata") };
    return allReportedBy(OPERATORS_RULE, checkPodSpec(root.get("spec"), options));
  }
  const object =
    as === "pod"
      ? { apiVersion: "v1", kind: "Pod", metadata: { name: "a", ...metadata }, spec }
      : {
          apiVersion: "v1",
          kind: "PodTemplate",
          metadata: { name: "a" },
          template: { ...(metadata && { metadata }), spec },
        };
  return outcomeOf({ object, target }, [kubernetes]).findings.filter(({ rule }) => warnings || !warns.has(rule));
}

/** A row is a pod spec, in a template unless it is `as` a pod. `C` stands for the first container. */
export const testPods = (subject, rows, shared = {}) =>
  testFindings(subject, rows, (spec, options) =>
    described(findingsOf({ containers: [container()], ...spec }, { ...shared, ...options }), kubernetes).map((found) =>
      found.replace(/ (?:template\.)?(?:spec\.)?/, " ").replace("containers[0]", "C"),
    ),
  );
