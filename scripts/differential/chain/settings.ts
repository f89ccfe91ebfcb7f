// What the plugins go by: classes for the whole run, and for each scenario a namespace with policies of its own.
import type { JsonObject } from "../../../src/util/json.ts";
import type { Choices } from "./choices.ts";

export const object = (
  apiVersion: string,
  kind: string,
  name: string,
  rest: JsonObject,
  metadata: JsonObject = {},
) => ({
  apiVersion,
  kind,
  metadata: { name, ...metadata },
  ...rest,
});

const IS_DEFAULT = { annotations: { "storageclass.kubernetes.io/is-default-class": "true" } };

export const CLASSES: readonly JsonObject[] = [
  object("scheduling.k8s.io/v1", "PriorityClass", "normal", { value: 10, globalDefault: true }),
  object("scheduling.k8s.io/v1", "PriorityClass", "high", { value: 500, preemptionPolicy: "Never" }),
  object("node.k8s.io/v1", "RuntimeClass", "plain", { handler: "runc" }),
  object("node.k8s.io/v1", "RuntimeClass", "vm", {
    handler: "kata",
    overhead: { podFixed: { cpu: "250m", memory: "64Mi" } },
    scheduling: { nodeSelector: { runtime: "vm" }, tolerations: [{ key: "vm", operator: "Exists" }] },
  }),
  object("storage.k8s.io/v1", "StorageClass", "fast", { provisioner: "example.com/disk" }, IS_DEFAULT),
  object("storage.k8s.io/v1", "StorageClass", "slow", { provisioner: "example.com/disk" }),
];

export function namespaceOf(name: string, draw: Choices): JsonObject {
  const labels = {
    "pod-security.kubernetes.io/enforce": draw.among("privileged", "baseline", "baseline", "restricted"),
    "pod-security.kubernetes.io/enforce-version": draw.oneIn(3) ? "latest" : `v1.${draw.random.below(37)}`,
  };
  return object("v1", "Namespace", name, {}, { labels });
}

function limitRange(draw: Choices): JsonObject {
  const bounds = (max: JsonObject) => ({
    ...draw.some(2, { max }),
    ...draw.some(4, { min: { cpu: "100m" }, maxLimitRequestRatio: { cpu: draw.among("2", "2500m", "4") } }),
  });
  const defaults = draw.some(2, { default: { cpu: "500m", memory: "512Mi" }, defaultRequest: { cpu: "250m" } });
  const limits = [
    { type: "Container", ...bounds({ cpu: draw.among("1", "2"), memory: "1Gi" }), ...defaults },
    ...(draw.oneIn(3) ? [{ type: "Pod", ...bounds({ cpu: draw.among("2", "3") }) }] : []),
    { type: "PersistentVolumeClaim", min: { storage: "1Gi" }, ...draw.some(2, { max: { storage: "5Gi" } }) },
  ];
  return object("v1", "LimitRange", "limits", { spec: { limits } });
}

/** No controller runs, so it comes with its status. */
function quota(name: string, draw: Choices, isScoped: boolean): JsonObject {
  const ofPods = {
    pods: "2",
    ...draw.some(3, { cpu: "2", "requests.memory": "2Gi", "limits.cpu": "3", "limits.memory": "2G" }),
  };
  const ofOthers = draw.some(2, {
    "requests.example.com/gpu": "1",
    "requests.ephemeral-storage": "2Gi",
    "requests.storage": "6Gi",
    "fast.storageclass.storage.k8s.io/requests.storage": "2Gi",
    "slow.storageclass.storage.k8s.io/persistentvolumeclaims": "1",
    "services.nodeports": "2",
    "services.loadbalancers": "1",
    "count/services": "2",
  });
  const scope = draw.among<JsonObject>(
    { scopes: [draw.among("Terminating", "NotTerminating", "NotBestEffort", "CrossNamespacePodAffinity")] },
    {
      scopeSelector: {
        matchExpressions: [{ scopeName: "PriorityClass", operator: draw.among("In", "NotIn"), values: ["high"] }],
      },
    },
  );
  const hard = isScoped ? ofPods : { ...ofPods, ...ofOthers };
  const used = Object.fromEntries(
    Object.entries(hard).map(([key, most]) => [key, draw.oneIn(8) ? most : draw.among("0", "1")]),
  );
  return object("v1", "ResourceQuota", name, { spec: { hard, ...(isScoped && scope) }, status: { hard, used } });
}

export function settingsOf(draw: Choices): JsonObject[] {
  const own = {
    secrets: [{ name: "own" }],
    ...draw.some(2, { imagePullSecrets: [{ name: "own" }], automountServiceAccountToken: false }),
  };
  const annotations = draw.some(2, { "kubernetes.io/enforce-mountable-secrets": "true" });
  return [
    object("v1", "ServiceAccount", "default", {}),
    object("v1", "ServiceAccount", "app", own, { annotations }),
    ...(draw.oneIn(3) ? [] : [limitRange(draw)]),
    ...(draw.oneIn(3) ? [] : [quota("all", draw, false)]),
    ...(draw.oneIn(2) ? [] : [quota("scoped", draw, true)]),
  ];
}
