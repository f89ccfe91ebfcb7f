import { defineMutation, defineRule } from "../../../admission/rule.ts";
import { invalid, notOneOf, quote } from "../../../field/problem.ts";
import { checkFinalizers } from "../../../schema/metadata.ts";
import { Namespace } from "../kinds.generated.ts";

const POD_SECURITY = "pod-security.kubernetes.io/";
const LEVELS = ["privileged", "baseline", "restricted"];

export const namespaceLabel = defineMutation({
  id: "kubernetes/namespace-label",
  kind: Namespace,
  stage: "default",
  summary: "A Namespace is labelled with its name.",
  apply({ metadata }) {
    if (metadata?.name) metadata.labels = { ...metadata.labels, "kubernetes.io/metadata.name": metadata.name };
  },
});

export const namespaceOwnFinalizer = defineMutation({
  id: "kubernetes/namespace-own-finalizer",
  kind: Namespace,
  stage: "prepare",
  summary: "A new Namespace gets the finalizer `kubernetes` in its spec, and an update leaves the spec as it is.",
  apply(namespace, { old }) {
    const finalizers = [...((old ? old.value : namespace)?.spec?.finalizers ?? [])];
    if (!old && !finalizers.includes("kubernetes")) finalizers.push("kubernetes");
    namespace.spec = finalizers.length > 0 ? { finalizers } : {};
  },
});

export const namespaceFinalizers = defineRule({
  id: "kubernetes/namespace-finalizers",
  upstream: { function: "ValidateNamespace" },
  kind: Namespace,
  effect: "refused",
  operations: ["CREATE"],
  summary: "The finalizers in a Namespace's spec are qualified names with a prefix, or Kubernetes' own.",
  check: (namespace) => checkFinalizers(namespace.get("spec").get("finalizers"), "refused"),
});

export const podSecurityLabels = defineRule({
  id: "kubernetes/pod-security-labels",
  kind: Namespace,
  effect: "refused",
  summary: "A Namespace's Pod Security labels name a known level, and `latest` or a release.",
  *check(namespace, { unchanged }) {
    const labels = namespace.get("metadata").get("labels");
    for (const mode of ["enforce", "audit", "warn"]) {
      const [level, version] = [labels.entry(POD_SECURITY + mode), labels.entry(`${POD_SECURITY}${mode}-version`)];
      if (level.value !== undefined && !LEVELS.includes(level.value) && !unchanged(level)) {
        yield { ...notOneOf(level, level.value, LEVELS), reason: "FieldValueInvalid" };
      }
      if (
        version.value !== undefined &&
        !/^(?:latest|v1\.(?:0|[1-9]\d*))$/.test(version.value) &&
        !unchanged(version)
      ) {
        yield invalid(version, `${quote(version.value)} must be \`latest\`, or a release such as \`v1.34\``);
      }
    }
  },
});
