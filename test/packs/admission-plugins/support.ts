import { admissionPlugins } from "../../../src/packs/admission-plugins/index.ts";
import { rulesOf } from "../../support/rules.ts";

export const { testRuleOf } = rulesOf(admissionPlugins);

export const object = (apiVersion: string, kind: string, name: string, { metadata = {}, ...rest } = {}) => ({
  apiVersion,
  kind,
  metadata: { name, ...metadata },
  ...rest,
});

export const container = (fields = {}) => ({ name: "app", image: "app:1", ...fields });
export const pod = (spec = {}, name = "web") =>
  object("v1", "Pod", name, { spec: { containers: [container()], ...spec } });
export const sized = (resources: object, name = "web") => pod({ containers: [container({ resources })] }, name);

export function deployment(spec = {}, { name = "web", replicas = 1 } = {}) {
  const template = { metadata: { labels: { app: name } }, spec: pod(spec).spec };
  return object("apps/v1", "Deployment", name, {
    spec: { replicas, selector: { matchLabels: { app: name } }, template },
  });
}

export const claim = (storage: string, spec = {}) =>
  object("v1", "PersistentVolumeClaim", "data", {
    spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage } }, ...spec },
  });

/** The namespace `default`, with Pod Security labels. */
export const namespace = (modes: Record<string, string> = {}) =>
  object("v1", "Namespace", "default", {
    metadata: {
      labels: Object.fromEntries(
        Object.entries(modes).map(([mode, value]) => [`pod-security.kubernetes.io/${mode}`, value]),
      ),
    },
  });

export const limitRange = (item: object, name = "limits") =>
  object("v1", "LimitRange", name, { spec: { limits: [item] } });

export const quota = (hard: object, used?: object) =>
  object("v1", "ResourceQuota", "budget", { spec: { hard }, ...(used && { status: { hard, used } }) });

/** A policy for pods, its binding, and its parameter, which is in the namespace `policies`. */
export function imagePolicy(prefix: string) {
  const group = "admissionregistration.k8s.io/v1";
  const spec = {
    paramKind: { apiVersion: "v1", kind: "ConfigMap" },
    matchConstraints: {
      resourceRules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["pods"] }],
    },
    validations: [{ expression: "object.spec.containers[0].image.startsWith(params.data.prefix)" }],
  };
  const paramRef = { name: "images", namespace: "policies", parameterNotFoundAction: "Deny" };
  return [
    object(group, "ValidatingAdmissionPolicy", "images", { spec }),
    object(group, "ValidatingAdmissionPolicyBinding", "images", {
      spec: { policyName: "images", paramRef, validationActions: ["Deny"] },
    }),
    object("v1", "ConfigMap", "images", { metadata: { namespace: "policies" }, data: { prefix } }),
  ];
}
