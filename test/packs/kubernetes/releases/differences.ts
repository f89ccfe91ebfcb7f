// Manifests that tell releases apart. The end-to-end tests send the same to real API servers.
import {
  autoscaler,
  autoscalerV1,
  container,
  controller,
  crd,
  crdWithRule,
  cronJob,
  csiDriver,
  endpoints,
  networkPolicy,
  pod,
  podWith,
  podWithInit,
  quota,
  service,
  slice,
  statefulSet,
  volume,
  webhook,
} from "./objects.ts";

const [OLDEST, NEWEST] = [30, 38];
const from = (minor) => [minor, NEWEST];
const upTo = (minor) => [OLDEST, minor];
const ALWAYS = from(OLDEST);
const NEVER = [0, 0];

const SCHEMA = "spec.versions[0].schema.openAPIV3Schema";
const RULE = `${SCHEMA}.properties.spec.x-kubernetes-validations[0].rule`;
const TOLERATIONS = "scheduler.alpha.kubernetes.io/tolerations";
const RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges";
const ROLLBACK = "deprecated.deployment.rollback.to";
const GENERATION = "deprecated.daemonset.template.generation";

const external = { type: "External", external: { metric: { name: "jobs" }, target: { type: "Value", value: "1" } } };
const restartRules = [{ action: "Restart", exitCodes: { operator: "In", values: [1] } }];
const onCondition = {
  podFailurePolicy: { rules: [{ action: "Ignore", onPodConditions: [{ type: "DisruptionTarget" }] }] },
};
const spread = {
  maxSkew: 1,
  topologyKey: "zone",
  whenUnsatisfiable: "DoNotSchedule",
  labelSelector: { matchLabels: { a: "b" } },
  matchLabelKeys: ["a"],
};
const nodeTerms = { nodeSelectorTerms: [{ matchExpressions: [{ key: "a", operator: "In", values: ["b c"] }] }] };
const mirror = { "kubernetes.io/config.mirror": "a" };
const shortAmounts = {
  type: "array",
  maxItems: 100,
  items: {
    "x-kubernetes-int-or-string": true,
    maxLength: 9,
    "x-kubernetes-validations": [{ rule: "self.contains('%')" }],
  },
};
const namesOfItems = {
  type: "array",
  maxItems: 100,
  items: { type: "object", "x-kubernetes-embedded-resource": true, "x-kubernetes-preserve-unknown-fields": true },
  "x-kubernetes-validations": [{ rule: "self.all(one, one.metadata.name.contains('a'))" }],
};

/** A name, the manifest, the first and last minor release that refuse it, the field, and what it replaces, and the first release that has its fields. */
export const DIFFERENCES = [
  [
    "a main container's restart policy",
    podWith({ restartPolicy: "Always" }),
    upTo(33),
    "spec.containers[0].restartPolicy",
  ],
  [
    "an init container that never restarts",
    podWithInit({ restartPolicy: "Never" }),
    upTo(33),
    "spec.initContainers[0].restartPolicy",
  ],
  ["a sidecar", podWithInit({ restartPolicy: "Always" }), NEVER],
  [
    "an unknown `procMount`",
    podWith({ securityContext: { procMount: "Open" } }),
    from(33),
    "spec.containers[0].securityContext.procMount",
  ],
  [
    "a restart to resize an init container",
    podWithInit({ resizePolicy: [{ resourceName: "cpu", restartPolicy: "RestartContainer" }] }),
    from(36),
    "spec.initContainers[0].resizePolicy[0].restartPolicy",
  ],
  [
    "node affinity to no label value",
    pod({ affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: nodeTerms } } }),
    from(33),
    "spec.affinity",
  ],
  ["the same for a volume", volume({ nodeAffinity: { required: nodeTerms } }), from(33), "spec.nodeAffinity"],
  [
    "a spread key that the selector has",
    pod({ topologySpreadConstraints: [spread] }),
    upTo(33),
    "spec.topologySpreadConstraints[0]",
  ],
  [
    "`MountOption`",
    pod({ securityContext: { seLinuxChangePolicy: "MountOption" }, containers: [container()] }),
    [33, 36],
    "spec.securityContext.seLinuxChangePolicy",
    undefined,
    32,
  ],
  [
    "`CAP_SYS_ADMIN` without escalation",
    podWith({ securityContext: { allowPrivilegeEscalation: false, capabilities: { add: ["CAP_SYS_ADMIN"] } } }),
    upTo(36),
    "spec.containers[0].securityContext",
  ],
  [
    "restart rules of an init container with no policy",
    podWithInit({ restartPolicyRules: restartRules }),
    from(35),
    "spec.initContainers[0].restartPolicy",
    undefined,
    34,
  ],
  [
    "a mirror pod with a claim",
    pod({ nodeName: "a", resourceClaims: [{ name: "a", resourceClaimName: "a" }] }, mirror),
    from(34),
    "spec.resourceClaims",
    undefined,
    31,
  ],
  ["a StatefulSet's service name", statefulSet({ serviceName: "a.b" }), from(33), "spec.serviceName"],
  [
    "another `revisionHistoryLimit`",
    statefulSet({ revisionHistoryLimit: 3 }),
    upTo(32),
    "spec.revisionHistoryLimit",
    statefulSet({}),
  ],
  ["the strategy `Recreate`", statefulSet({ updateStrategy: { type: "Recreate" } }), ALWAYS, "spec.updateStrategy"],
  [
    "a `maxUnavailable` of 0",
    statefulSet({ updateStrategy: { rollingUpdate: { maxUnavailable: 0 } } }),
    from(37),
    "spec.updateStrategy",
  ],
  ["a CronJob's condition with no status", cronJob(onCondition), upTo(33), "spec.jobTemplate.spec.podFailurePolicy"],
  [
    "a CronJob's success policy, whatever the gate",
    cronJob({ successPolicy: { rules: [{ succeededCount: 1 }] } }),
    ALWAYS,
    "spec.jobTemplate.spec.successPolicy",
  ],
  ["`PreferSameZone`", service({ trafficDistribution: "PreferSameZone" }), [31, 33], "spec.trafficDistribution"],
  [
    "a load balancer on the kubelet's port",
    service({ type: "LoadBalancer", ports: [{ port: 10250 }] }),
    upTo(32),
    "spec.ports[0]",
  ],
  ["a Service's name that starts with a digit", service({}, { name: "1st" }), upTo(35), "metadata.name"],
  ["an IPv6 address in upper case", slice("IPv6", "2001:DB8::1"), from(33), "endpoints[0].addresses[0]"],
  [
    "the same, in an update",
    slice("IPv6", "2001:DB8::1", { hostname: "a" }),
    from(33),
    "endpoints[0].addresses[0]",
    slice("IPv6", "2001:db8::1"),
  ],
  [
    "a hint for no node's name",
    slice("IPv4", "192.0.2.7", { hints: { forNodes: [{ name: "A" }] } }),
    from(34),
    "endpoints[0].hints",
    undefined,
    33,
  ],
  [
    "a quota on attribute classes",
    quota({ scopes: ["VolumeAttributesClass"], hard: { "requests.storage": "1Gi" } }),
    upTo(32),
    "spec.scopes",
  ],
  [
    "a volume's attributes class that is no name",
    volume({ volumeAttributesClassName: "/a" }),
    from(34),
    "spec.volumeAttributesClassName",
  ],
  [
    "a volume's attributes class, added",
    volume({ volumeAttributesClassName: "gold" }),
    upTo(30),
    "spec.volumeAttributesClassName",
    volume({}),
  ],
  [
    "a scale target with no group",
    autoscaler({ scaleTargetRef: { kind: "Deployment", name: "web" } }),
    from(34),
    "spec.scaleTargetRef.apiVersion",
  ],
  ["scaling to zero", autoscaler({ minReplicas: 0, metrics: [external] }), upTo(36), "spec.minReplicas"],
  ["scaling to zero by CPU", autoscaler({ minReplicas: 0 }), ALWAYS, "spec.metrics"],
  [
    "tokens in secrets, with no token",
    csiDriver({ serviceAccountTokenInSecrets: true }),
    from(35),
    "spec.serviceAccountTokenInSecrets",
    undefined,
    35,
  ],

  ["a leading zero", service({ externalIPs: ["192.0.2.07"] }), from(36), "spec.externalIPs[0]"],
  [
    "the same, where it is stored",
    service({ externalIPs: ["192.0.2.07", "192.0.2.8"] }),
    NEVER,
    "",
    service({ externalIPs: ["192.0.2.07"] }),
  ],
  [
    "a leading zero in a prefix",
    networkPolicy({ cidr: "192.0.2.0/024" }),
    from(36),
    "spec.ingress[0].from[0].ipBlock.cidr",
  ],
  [
    "bits beyond a prefix",
    service({ type: "LoadBalancer", loadBalancerSourceRanges: ["192.0.2.7/24"] }),
    from(36),
    "spec.loadBalancerSourceRanges[0]",
  ],
  [
    "the same in the annotation",
    service({ type: "LoadBalancer" }, { annotations: { [RANGES]: "10.0.0.0/8, 192.0.2.7/24" } }),
    from(36),
    "metadata.annotations",
  ],
  ["IPv4 written as IPv6", endpoints("::ffff:192.0.2.7"), from(36), "subsets[0].addresses[0].ip"],
  [
    "a stored address of Endpoints that change",
    endpoints("192.0.2.07", "192.0.2.8"),
    from(36),
    "subsets[0].addresses[0].ip",
    endpoints("192.0.2.07"),
  ],
  [
    "a name server with a leading zero",
    pod({ dnsConfig: { nameservers: ["192.0.2.07"] } }),
    from(36),
    "spec.dnsConfig.nameservers[0]",
  ],
  ["a host alias in upper case", pod({ hostAliases: [{ ip: "2001:DB8::1", hostnames: ["a"] }] }), NEVER],
  ["a load balancer's own address", service({ type: "LoadBalancer", loadBalancerIP: "192.0.2.07" }), NEVER],

  ["CEL's addresses", crdWithRule("isIP('192.0.2.7')"), upTo(30), RULE],
  ["a format with too few arguments", crdWithRule("'%d %d'.format([1]) != ''"), from(31), RULE],
  ["the `format.` library", crdWithRule("!format.dns1123Label().validate('a').hasValue()"), upTo(31), RULE],
  ["a reserved word with no escape", crdWithRule("self.namespace != ''"), upTo(31), RULE],
  ["a reserved word with its escape", crdWithRule("self.__namespace__ != ''"), NEVER],
  ["the cost of comparing quantities", crdWithRule("quantity('1') == quantity('1')"), upTo(31), RULE],
  ["a macro with two variables", crdWithRule("[1].all(i, v, i < v)"), upTo(32), RULE],
  ["a list's first item", crdWithRule("[1].first().hasValue()"), upTo(32), RULE],
  ["`optional.unwrap`", crdWithRule("optional.unwrap([optional.of(1)]) == [1]"), upTo(32), RULE],
  ["versions", crdWithRule("isSemver('1.0.0')"), upTo(33), RULE],
  ["sorting", crdWithRule("[2, 1].sort() == [1, 2]"), upTo(34), RULE],
  ["`includes`", crdWithRule("[1].includes(1)"), upTo(37), RULE],
  [
    "the authorizer's selectors",
    webhook("authorizer.group('').resource('pods').labelSelector('a').check('list').allowed()"),
    upTo(31),
    "webhooks[0].matchConditions[0]",
  ],
  ["a match condition's format", webhook("'%d %d'.format([1]) != ''"), from(31), "webhooks[0].matchConditions[0]"],
  [
    "a selectable field that is not there",
    crd({ type: "object" }, {}, { selectableFields: [{ jsonPath: ".spec.a" }] }),
    from(31),
    "spec.versions[0].selectableFields",
  ],
  [
    "a default that is no short name",
    crd({ type: "string", format: "k8s-short-name", default: "A" }),
    from(34),
    `${SCHEMA}.properties.spec.default`,
  ],
  ["the cost of a short int-or-string", crd(shortAmounts), upTo(33), `${SCHEMA}.properties.spec`],
  ["the cost of reading names", crd(namesOfItems), upTo(36), `${SCHEMA}.properties.spec`],

  ["tolerations in an annotation", pod({}, { [TOLERATIONS]: '[{"key":"a","operator":"Exists"}]' }), NEVER],
  [
    "the same, with a bad operator",
    pod({}, { [TOLERATIONS]: '[{"Key":"a","Operator":"Is"}]' }),
    ALWAYS,
    "metadata.annotations",
  ],
  ["the same, as no list", pod({}, { [TOLERATIONS]: "{}" }), ALWAYS, "metadata.annotations"],
  ["a rollback to a word", controller("Deployment", {}, { [ROLLBACK]: "last" }), ALWAYS, "metadata.annotations"],
  ["a rollback below zero", controller("Deployment", {}, { [ROLLBACK]: "-1" }), ALWAYS, "spec.rollback"],
  ["an empty rollback", controller("Deployment", {}, { [ROLLBACK]: "" }), NEVER],
  ["an empty generation", controller("DaemonSet", {}, { [GENERATION]: "" }), ALWAYS, "metadata.annotations"],
  ["a generation below zero", controller("DaemonSet", {}, { [GENERATION]: "-1" }), NEVER],
  [
    "metrics in an annotation",
    autoscalerV1("metrics", [{ type: "Pods", pods: { metricName: "a", targetAverageValue: "1" } }]),
    NEVER,
  ],
  [
    "the same, with no name",
    autoscalerV1("metrics", [{ type: "Pods", pods: { targetAverageValue: "1" } }]),
    ALWAYS,
    "spec.metrics[0].pods.metric.name",
  ],
  ["the same, as no JSON", autoscalerV1("metrics", "[{"), NEVER],
  [
    "behavior in an annotation",
    autoscalerV1("behavior", { ScaleUp: { Policies: [{ Type: "Pods", Value: 1, PeriodSeconds: 15 }] } }),
    NEVER,
  ],
  [
    "the same, with no policy",
    autoscalerV1("behavior", { ScaleUp: { StabilizationWindowSeconds: 10 } }),
    ALWAYS,
    "spec.behavior.scaleUp.policies",
  ],
].map(([name, object, [first, last], field, stored, knownFrom = OLDEST]) => ({
  name,
  object,
  field,
  stored,
  /** An earlier release does not have the field at all. */
  releases: Array.from({ length: NEWEST - knownFrom + 1 }, (_, index) => knownFrom + index),
  isRefusedBy: (minor) => first <= minor && minor <= last,
}));
