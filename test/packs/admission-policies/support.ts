const GROUP = "admissionregistration.k8s.io";

const matching = (resource: string) => ({
  resourceRules: [{ apiGroups: ["*"], apiVersions: ["*"], operations: ["CREATE", "UPDATE"], resources: [resource] }],
});

/** A policy and its binding. A string stands for one validation. */
export function validating(resource: string, spec: string | object, binding: object = {}) {
  const metadata = { name: "rule" };
  const given = typeof spec === "string" ? { validations: [{ expression: spec }] } : spec;
  return [
    {
      apiVersion: `${GROUP}/v1`,
      kind: "ValidatingAdmissionPolicy",
      metadata,
      spec: { matchConstraints: matching(resource), ...given },
    },
    {
      apiVersion: `${GROUP}/v1`,
      kind: "ValidatingAdmissionPolicyBinding",
      metadata,
      spec: { policyName: "rule", validationActions: ["Deny"], ...binding },
    },
  ];
}

export function mutating(resource: string, expression: string, binding: object = {}) {
  const metadata = { name: "change" };
  const mutation = expression.startsWith("Object")
    ? { patchType: "ApplyConfiguration", applyConfiguration: { expression } }
    : { patchType: "JSONPatch", jsonPatch: { expression } };
  return [
    {
      apiVersion: `${GROUP}/v1beta1`,
      kind: "MutatingAdmissionPolicy",
      metadata,
      spec: { matchConstraints: matching(resource), reinvocationPolicy: "Never", mutations: [mutation] },
    },
    {
      apiVersion: `${GROUP}/v1beta1`,
      kind: "MutatingAdmissionPolicyBinding",
      metadata,
      spec: { policyName: "change", ...binding },
    },
  ];
}

export const configMap = (data: object, name = "settings") => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name },
  data,
});

export const pod = (spec: object) => ({ apiVersion: "v1", kind: "Pod", metadata: { name: "web" }, spec });
