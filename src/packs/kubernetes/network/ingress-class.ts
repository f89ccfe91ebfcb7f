import { defineMutation, defineRule } from "../../../admission/rule.ts";
import { checkName, dns1123LabelFault, domainPrefixedPathFault } from "../../../field/names.ts";
import { forbidden, tooLong } from "../../../field/problem.ts";
import { needed, neededName, neededOneOf } from "../checks.ts";
import { immutable } from "../immutable.ts";
import { IngressClass } from "../kinds.generated.ts";
import { checkTypedReference } from "./ingress.ts";

const MAX_CONTROLLER_LENGTH = 250;

export const ingressClassDefaults = defineMutation({
  id: "kubernetes/ingress-class-defaults",
  kind: IngressClass,
  stage: "default",
  summary: "The parameters of an IngressClass are a cluster-scoped object.",
  apply({ spec }) {
    if (spec?.parameters) spec.parameters.scope ??= "Cluster";
  },
});

export const ingressClass = defineRule({
  id: "kubernetes/ingress-class",
  upstream: { function: "validateIngressClassSpec" },
  kind: IngressClass,
  effect: "refused",
  summary: "An IngressClass names one controller for good, and refers to its parameters in full.",
  *check(object, { old }) {
    const controller = object.get("spec").get("controller");
    yield* neededName(controller, domainPrefixedPathFault);
    if ((controller.value?.length ?? 0) > MAX_CONTROLLER_LENGTH) {
      yield tooLong(controller, `\`controller\` may have ${MAX_CONTROLLER_LENGTH} characters at most`);
    }
    if (old) yield* immutable(controller, old.get("spec").get("controller"), "delete the class and create it again");
    const parameters = object.get("spec").get("parameters");
    if (!parameters.value) return;
    yield* checkTypedReference(parameters);
    yield* neededOneOf(parameters.get("scope"), ["Cluster", "Namespace"]);
    const namespace = parameters.get("namespace");
    if (parameters.value.scope === "Namespace")
      yield* namespace.present ? checkName(namespace, dns1123LabelFault) : needed(namespace);
    else if (parameters.value.scope === "Cluster" && namespace.present) {
      yield forbidden(namespace, "`namespace` needs `scope: Namespace`");
    }
  },
});
