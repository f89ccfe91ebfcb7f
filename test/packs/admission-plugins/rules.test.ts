import { finds } from "../../support/rules.ts";
import {
  claim,
  container,
  deployment,
  limitRange,
  namespace,
  object,
  pod,
  quota,
  sized,
  testRuleOf,
} from "./support.ts";

const team = (rest = {}) => object("v1", "Namespace", "team", rest);
const settings = (namespace: string) => object("v1", "ConfigMap", "settings", { metadata: { namespace } });

testRuleOf("namespace", {
  allowed: {
    "a namespace that exists": { object: settings("team"), existing: [team()] },
    "no Namespace in sight": settings("team"),
    "one of Kubernetes' own": { object: settings("kube-public"), existing: [team()] },
    "an update while it is being deleted": {
      object: settings("team"),
      old: settings("team"),
      existing: [team({ status: { phase: "Terminating" } })],
    },
  },
  denied: {
    "a misspelt namespace": finds({ object: settings("taem"), existing: [team()] }, "metadata.namespace NotFound"),
    "one that is being deleted": finds(
      { object: settings("team"), existing: [team({ status: { phase: "Terminating" } })] },
      "metadata.namespace Forbidden",
    ),
  },
});

testRuleOf("immortal-namespace", {
  allowed: { "an ordinary namespace": { object: team(), operation: "DELETE" } },
  denied: { default: finds({ object: namespace(), operation: "DELETE" }, "metadata.name Forbidden") },
});

const CPU = "spec.containers[0].resources.limits.cpu";
const oneCpu = [limitRange({ type: "Container", max: { cpu: "1" } })];

testRuleOf("limit-range", {
  allowed: {
    "a limit at the maximum": { object: sized({ limits: { cpu: "1" } }), existing: oneCpu },
    "a default that only one order of two ranges gives": {
      object: pod(),
      existing: [limitRange({ type: "Container", max: { cpu: "4" } }, "wide"), ...oneCpu],
    },
  },
  denied: {
    "a limit above the maximum": finds(
      { object: sized({ limits: { cpu: "2" } }), existing: oneCpu },
      `${CPU} Forbidden`,
    ),
    "a sum, at its largest part": finds(
      {
        object: pod({
          containers: ["1", "2"].map((cpu) => container({ name: `c${cpu}`, resources: { limits: { cpu } } })),
        }),
        existing: [limitRange({ type: "Pod", max: { cpu: "2" } })],
      },
      "spec.containers[1].resources.limits.cpu Forbidden",
    ),
  },
});

const tenGibibytes = [limitRange({ type: "PersistentVolumeClaim", max: { storage: "10Gi" } })];
testRuleOf("claim-limit-range", {
  allowed: { "a size at the maximum": { object: claim("10Gi"), existing: tenGibibytes } },
  denied: {
    "a size above it": finds(
      { object: claim("11Gi"), existing: tenGibibytes },
      "spec.resources.requests.storage Forbidden",
    ),
  },
});

const account = (rest = {}) => object("v1", "ServiceAccount", "app", rest);
testRuleOf("service-account", {
  allowed: {
    "an account that exists": { object: pod({ serviceAccountName: "app" }), existing: [account()] },
    "no account in sight": pod({ serviceAccountName: "app" }),
    "the default account": { object: pod(), existing: [account()] },
  },
  denied: {
    "one that does not": finds(
      { object: pod({ serviceAccountName: "api" }), existing: [account()] },
      "spec.serviceAccountName NotFound",
    ),
  },
});

const strict = account({
  metadata: { annotations: { "kubernetes.io/enforce-mountable-secrets": "true" } },
  secrets: [{ name: "own" }],
});
const mounting = (secretName: string) =>
  pod({ serviceAccountName: "app", volumes: [{ name: "v", secret: { secretName } }] });
testRuleOf("mountable-secrets", {
  allowed: { "a listed secret": { object: mounting("own"), existing: [strict] } },
  denied: {
    "another secret": finds(
      { object: mounting("other"), existing: [strict] },
      "spec.volumes[0].secret.secretName Forbidden",
    ),
  },
});

const mirror = (spec = {}) => ({
  ...pod({ nodeName: "one", ...spec }),
  metadata: { annotations: { "kubernetes.io/config.mirror": "a" } },
});
testRuleOf("mirror-pod", {
  allowed: { "a mirror pod that needs nothing": mirror() },
  denied: {
    "an account": finds(mirror({ serviceAccountName: "app" }), "spec.serviceAccountName Forbidden"),
    "a token": finds(
      mirror({ volumes: [{ name: "v", projected: { sources: [{ serviceAccountToken: { path: "t" } }] } }] }),
      "spec.volumes[0].projected.sources[0].serviceAccountToken Forbidden",
    ),
  },
});

const [baseline, restricted] = [[namespace({ enforce: "baseline" })], [namespace({ enforce: "restricted" })]];
const hardened = (fields = {}) =>
  container({ securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] }, ...fields } });
const asRootInUserNamespace = pod({
  hostUsers: false,
  securityContext: { seccompProfile: { type: "RuntimeDefault" } },
  containers: [hardened({ runAsUser: 0 })],
});
const on = (kubernetes: number) => ({ releases: { kubernetes } });

testRuleOf("pod-security", {
  allowed: {
    "a plain pod at baseline": { object: pod(), existing: baseline },
    "a plain pod on OpenShift, which hardens it": {
      object: pod(),
      existing: [
        {
          ...restricted[0],
          metadata: { ...restricted[0].metadata, annotations: { "openshift.io/sa.scc.uid-range": "1000/10" } },
        },
      ],
    },
    "root in a user namespace, from 1.35": { object: asRootInUserNamespace, existing: restricted, target: on(35) },
    "a misspelt level, which the Namespace is refused for": {
      object: pod(),
      existing: [namespace({ enforce: "strict" })],
    },
  },
  denied: {
    "the host's processes": finds({ object: pod({ hostPID: true }), existing: baseline }, "spec.hostPID Forbidden"),
    "a plain pod at restricted": finds(
      { object: pod(), existing: restricted },
      "spec.securityContext.runAsNonRoot Forbidden",
      "spec.containers[0].securityContext.allowPrivilegeEscalation Forbidden",
      "spec.securityContext.seccompProfile Forbidden",
      "spec.containers[0].securityContext.capabilities.drop Forbidden",
    ),
    "root in a user namespace, in 1.34": finds(
      { object: asRootInUserNamespace, existing: restricted },
      "spec.containers[0].securityContext.runAsUser Forbidden",
      "spec.securityContext.runAsNonRoot Forbidden",
    ),
  },
});

const warning = [namespace({ warn: "baseline" })];
testRuleOf("pod-security-warning", {
  allowed: {
    "a plain Deployment": { object: deployment(), existing: warning },
    "what its pods are refused for, which is said so": { object: deployment({ hostPID: true }), existing: baseline },
  },
  denied: {
    "the host's processes": finds(
      { object: deployment({ hostPID: true }), existing: warning },
      "spec.template.spec.hostPID Forbidden",
    ),
    "a template with no pods yet": finds(
      { object: deployment({ hostPID: true }, { replicas: 0 }), existing: baseline },
      "spec.template.spec.hostPID Forbidden",
    ),
  },
});

const tightening = (running: object) => ({ object: baseline[0], old: namespace(), existing: [running] });
testRuleOf("pod-security-tightened", {
  allowed: {
    "pods that pass": tightening(pod()),
    "a level that stays": { ...tightening(pod({ hostPID: true })), old: baseline[0] },
  },
  denied: {
    "a pod that fails": finds(
      tightening(pod({ hostPID: true })),
      "metadata.labels[pod-security.kubernetes.io/enforce] Forbidden",
    ),
  },
});

const priorityClass = (name: string, rest = {}) =>
  object("scheduling.k8s.io/v1", "PriorityClass", name, { value: 100, ...rest });
const high = [priorityClass("high")];
testRuleOf("priority-class", {
  allowed: {
    "a class that exists": { object: pod({ priorityClassName: "high" }), existing: high },
    "one of Kubernetes' own": { object: pod({ priorityClassName: "system-node-critical" }), existing: high },
  },
  denied: {
    "one that does not": finds(
      { object: pod({ priorityClassName: "urgent" }), existing: high },
      "spec.priorityClassName NotFound",
    ),
  },
});

testRuleOf("priority", {
  allowed: {
    "the class's own value": { object: pod({ priorityClassName: "high", priority: 100 }), existing: high },
    "a class that is not in sight": pod({ priorityClassName: "high", priority: 5 }),
  },
  denied: { "a value with no class": finds(pod({ priority: 5 }), "spec.priority Forbidden") },
});

const normal = priorityClass("normal", { globalDefault: true });
testRuleOf("default-priority-class", {
  allowed: { "the first default": { object: normal, existing: high } },
  denied: {
    "a second": finds(
      { object: priorityClass("low", { globalDefault: true }), existing: [normal] },
      "globalDefault Forbidden",
    ),
  },
});

const vm = [
  object("node.k8s.io/v1", "RuntimeClass", "vm", { handler: "kata", scheduling: { nodeSelector: { runtime: "vm" } } }),
];
testRuleOf("runtime-class", {
  allowed: {
    "a class that exists": { object: pod({ runtimeClassName: "vm" }), existing: vm },
    "an overhead, of a class that is not in sight": pod({ runtimeClassName: "vm", overhead: { cpu: "1" } }),
  },
  denied: {
    "a node selector that contradicts it": finds(
      { object: pod({ runtimeClassName: "vm", nodeSelector: { runtime: "plain" } }), existing: vm },
      "spec.nodeSelector.runtime Forbidden",
    ),
    "an overhead with no class": finds(pod({ overhead: { cpu: "1" } }), "spec.overhead Forbidden"),
  },
});

const twoCpus = quota({ "requests.cpu": "2" }, { "requests.cpu": "1" });
const requesting = (cpu: string) => sized({ requests: { cpu } });
testRuleOf("quota", {
  allowed: { "all that is left": { object: requesting("1"), existing: [twoCpus] } },
  denied: {
    "more than is left": finds(
      { object: requesting("1500m"), existing: [twoCpus] },
      "spec.containers[0].resources.requests.cpu Forbidden",
    ),
  },
});

const unstated = (severity: string, ...more: object[]) => ({
  object: pod(),
  existing: [twoCpus, ...more],
  causes: [{ field: "spec.containers[0].resources", severity }],
});
testRuleOf("quota-unstated", {
  allowed: {
    "a request": { object: requesting("1"), existing: [twoCpus] },
    "a LimitRange's default": { object: pod(), existing: [twoCpus, ...oneCpu] },
  },
  denied: {
    "no request, and no default": unstated("error", ...tenGibibytes),
    "no request, and no LimitRange in sight": unstated("warning"),
  },
});
