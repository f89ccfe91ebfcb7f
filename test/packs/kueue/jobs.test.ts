import { finds } from "../../support/rules.ts";
import {
  A,
  configuration,
  container,
  deployment,
  gates,
  given,
  job,
  K,
  L,
  localQueue,
  pod,
  QUEUED,
  statefulSet,
  testRuleOf,
  update,
} from "./builders.ts";

const IDLE = { spec: { suspend: true } };
const GATED = { spec: { schedulingGates: [{ name: `${K}/admission` }] } };
const READY = { status: { readyReplicas: 1 } };
const inQueue = (name) => ({ labels: { "queue-name": name } });

testRuleOf("queue-name", {
  allowed: {
    "a subdomain": job(inQueue("a.b")),
    "in kube-system": job({ ...inQueue("A"), metadata: { namespace: "kube-system" } }),
    "a framework that is off": given([configuration()], pod(inQueue("A"))),
    "a set of another framework": statefulSet({
      ...inQueue("A"),
      podAnnotations: { "pod-suspending-parent": "other" },
    }),
    "a stored Pod": update(pod(inQueue("A")), pod(inQueue("A"))),
  },
  denied: {
    empty: finds(job(inQueue("")), L("queue-name")),
    "a stored Job": finds(update(job(inQueue("A")), job(inQueue("A"))), L("queue-name")),
    "a set": finds(statefulSet(inQueue("A")), L("queue-name")),
  },
});

testRuleOf("queue-change", {
  allowed: {
    "suspended in the same update": update(job(QUEUED), job({ ...inQueue("b"), ...IDLE })),
    "an idle Job leaves": update(job(QUEUED), job(IDLE)),
    "a gated Pod": update(pod(QUEUED), pod({ ...inQueue("b"), ...GATED })),
    "an ended Pod": update(pod({ ...QUEUED, status: { phase: "Failed" } }), pod({ status: { phase: "Failed" } })),
    "nothing is ready": update(deployment(QUEUED), deployment(inQueue("b"))),
  },
  denied: {
    "a running Job": finds(update(job(), job(QUEUED)), L("queue-name")),
    "a stopping Job": finds(
      update(job(), job({ ...QUEUED, ...IDLE, annotations: { stopping: "true" } })),
      L("queue-name"),
    ),
    "beside a default queue": finds(update(pod(QUEUED), pod(GATED), [localQueue({}, "default")]), L("queue-name")),
    "a ready set": finds(update(statefulSet({ ...QUEUED, ...READY }), statefulSet(inQueue("b"))), L("queue-name")),
    "an idle Deployment leaves": finds(update(deployment(QUEUED), deployment()), L("queue-name")),
  },
});

const ofClass = (name) => ({ labels: { "priority-class": name } });
testRuleOf("priority-class-change", {
  allowed: {
    swapped: update(job(ofClass("a")), job(ofClass("b"))),
    "added while idle": update(job(), job({ ...ofClass("a"), ...IDLE })),
  },
  denied: {
    removed: finds(update(job(ofClass("a")), job(IDLE)), L("priority-class")),
    "added while ready": finds(update(deployment(READY), deployment(ofClass("a"))), L("priority-class")),
  },
});

const gatedBy = (names) => job({ annotations: { "admission-gated-by": names } });
const GATES = A("admission-gated-by");
testRuleOf("admission-gates", {
  allowed: {
    spaced: gatedBy(" a.io/x , a.io/y/z"),
    "63 characters": gatedBy(`a.io/${"x".repeat(58)}`),
    "one removed": update(gatedBy("a.io/x,a.io/y"), gatedBy("a.io/y")),
    "the gate is off": given([gates({ AdmissionGatedBy: false })], gatedBy("x")),
  },
  denied: {
    "a last comma": finds(gatedBy("a.io/x,"), GATES),
    twice: finds(gatedBy("a.io/x, a.io/x"), GATES),
    "no path": finds(gatedBy("a.io/"), GATES),
    "a bad domain": finds(gatedBy("A.io/x"), GATES),
    "a bad path": finds(gatedBy("a.io/x y"), GATES),
    "64 characters": finds(gatedBy(`a.io/${"x".repeat(59)}`), `${GATES} TooLong`),
    swapped: finds(update(gatedBy("a.io/x"), gatedBy("a.io/y")), `${GATES} Forbidden`),
  },
});

const ELASTIC = { annotations: { "elastic-job": "true" } };
testRuleOf("elastic", {
  allowed: {
    "a Job": job(ELASTIC),
    "another spelling": pod({ annotations: { "elastic-job": "True" } }),
    "a Pod that was stored so": update(pod(ELASTIC), pod(ELASTIC)),
  },
  denied: {
    "a Pod": finds(pod(ELASTIC), `${A("elastic-job")} Forbidden`),
    "a stored set": finds(update(statefulSet(ELASTIC), statefulSet(ELASTIC)), `${A("elastic-job")} Forbidden`),
    "a Job that stops being so": finds(update(job(ELASTIC), job()), A("elastic-job")),
  },
});

const limited = (seconds) => ({ labels: { "max-exec-time-seconds": seconds } });
const LIMIT = L("max-exec-time-seconds");
testRuleOf("max-exec-time", {
  allowed: {
    "one second": pod(limited("1")),
    "a Deployment": deployment(limited("soon")),
    "idle throughout": update(job(IDLE), job({ ...limited("5"), ...IDLE })),
  },
  denied: {
    zero: finds(pod(limited("0")), LIMIT),
    "beyond 64 bits": finds(job(limited("9".repeat(20))), LIMIT),
    "idle only now": finds(update(job(), job({ ...limited("5"), ...IDLE })), LIMIT),
  },
});

const prebuilt = (name) => ({ labels: { "prebuilt-workload-name": name } });
const standIn = { ...prebuilt("A"), annotations: { "prebuilt-workload-name": "a" } };
const PREBUILT = L("prebuilt-workload-name");
testRuleOf("prebuilt-workload", {
  allowed: {
    "the annotation wins": job(standIn),
    "changed on an elastic Job": update(job({ ...prebuilt("a"), ...ELASTIC }), job({ ...prebuilt("b"), ...ELASTIC })),
    "kept on a running Pod": update(pod(prebuilt("A")), pod(prebuilt("A"))),
  },
  denied: {
    "the label wins with the gate off": finds(
      given([gates({ WorkloadIdentifierAnnotations: false })], job(standIn)),
      PREBUILT,
    ),
    "kept on a gated Pod": finds(update(pod(prebuilt("A")), pod({ ...prebuilt("A"), ...GATED })), PREBUILT),
    "changed on a running Job": finds(update(job(prebuilt("a")), job(prebuilt("b"))), PREBUILT),
  },
});

const atLeast = (least, spec, more = {}) => job({ annotations: { "job-min-parallelism": least, ...more }, spec });
const MINIMUM = A("job-min-parallelism");
testRuleOf("min-parallelism", {
  allowed: {
    "one below": atLeast("+3", { parallelism: 4 }),
    "lowered to the minimum": update(atLeast("3", { parallelism: 4 }), atLeast("3", { parallelism: 3 })),
  },
  denied: {
    "as many as the completions": finds(atLeast("3", { parallelism: 9, completions: 3 }), MINIMUM),
    "no number": finds(atLeast("half", { parallelism: 4 }), MINIMUM),
    elastic: finds(atLeast("1", { parallelism: 4 }, ELASTIC.annotations), MINIMUM),
  },
});

testRuleOf("parallelism-change", {
  allowed: { suspended: update(atLeast("1", { parallelism: 4, suspend: true }), atLeast("1", { parallelism: 2 })) },
  denied: {
    "suspended only now": finds(
      update(atLeast("1", { parallelism: 4 }), atLeast("1", { parallelism: 2, suspend: true })),
      "spec.parallelism Forbidden",
    ),
  },
});

const following = (value, spec = {}) =>
  job({
    annotations: { "job-completions-equal-parallelism": value },
    spec: { completionMode: "Indexed", parallelism: 2, completions: 2, ...spec },
  });
const FOLLOWS = A("job-completions-equal-parallelism");
testRuleOf("completions-equal-parallelism", {
  allowed: {
    respelt: update(following("T"), following("1")),
    "switched while suspended": update(following("true"), following("false", { suspend: true })),
  },
  denied: {
    "no boolean": finds(following("yes"), FOLLOWS),
    "not indexed": finds(following("true", { completionMode: "NonIndexed" }), FOLLOWS),
    unequal: finds(following("true", { completions: 3 }), "spec.completions"),
    "switched while running": finds(update(following("true"), following("false")), `${FOLLOWS} Forbidden`),
  },
});

testRuleOf("pod-managed-label", {
  allowed: { overwritten: pod({ labels: { managed: "false", ...QUEUED.labels } }) },
  denied: { "with no queue": finds(pod({ labels: { managed: "false" } }), `${L("managed")} Forbidden`) },
});

const grouped = (name, annotations = {}) =>
  pod({ labels: { "pod-group-name": name }, annotations: { "pod-group-total-count": "2", ...annotations } });
testRuleOf("pod-group", {
  allowed: { "a prebuilt Workload of its name": grouped("a", { "prebuilt-workload-name": "a" }) },
  denied: {
    "no name": finds(grouped(""), `${L("pod-group-name")} Required`),
    "no count": finds(pod({ annotations: { "pod-group-name": "a" } }), `${A("pod-group-total-count")} Required`),
    "a bad annotation": finds(grouped("a", { "pod-group-name": "A" }), A("pod-group-name")),
    "a count of 0": finds(grouped("a", { "pod-group-total-count": "0" }), A("pod-group-total-count")),
    "another prebuilt Workload": finds(grouped("a", { "prebuilt-workload-name": "b" }), A("prebuilt-workload-name")),
  },
});

const FINAL = { "retriable-in-group": "false" };
testRuleOf("pod-group-change", {
  allowed: {
    joined: update(pod(), grouped("a")),
    "retriable outside a group": update(pod({ annotations: FINAL }), pod()),
  },
  denied: {
    left: finds(update(grouped("a"), pod()), L("pod-group-name")),
    "retriable again": finds(update(grouped("a", FINAL), grouped("a")), `${A("retriable-in-group")} Forbidden`),
  },
});

const scaled = (replicas, more = {}) => statefulSet({ ...QUEUED, spec: { replicas }, ...more });
testRuleOf("stateful-set-scaling", {
  allowed: {
    "to 0": update(scaled(3), scaled(0)),
    "from 0": update(scaled(0), scaled(3)),
    unmanaged: update(scaled(3, { labels: {} }), scaled(4, { labels: {} })),
  },
  denied: {
    "from 3 to 4": finds(update(scaled(3), scaled(4)), "spec.replicas"),
    "before the pods are gone": finds(
      update(scaled(0, { status: { replicas: 1 } }), scaled(3)),
      "spec.replicas Forbidden",
    ),
  },
});

const CPU = { requests: { cpu: "1" } };
const reshaped = (shape) =>
  update(
    statefulSet({ ...QUEUED, pod: { containers: [container(CPU)] } }),
    statefulSet({ ...QUEUED, pod: { containers: [container(CPU)], ...shape } }),
  );
const POD = "spec.template.spec";
testRuleOf("stateful-set-shape", {
  allowed: {
    "another image and limit": reshaped({
      containers: [{ ...container({ ...CPU, limits: { cpu: "2" } }), image: "app:2" }],
    }),
    "the same amount": reshaped({ containers: [container({ requests: { cpu: "1000m" } })] }),
  },
  denied: {
    "a request": finds(
      reshaped({ containers: [container({ requests: { cpu: "2" } })] }),
      `${POD}.containers[0].resources.requests.cpu`,
    ),
    "a port": finds(
      reshaped({ containers: [{ ...container(CPU), ports: [{ containerPort: 80 }] }] }),
      `${POD}.containers[0].ports`,
    ),
    "an init container": finds(reshaped({ initContainers: [container({}, "first")] }), `${POD}.initContainers`),
    "a node selector": finds(reshaped({ nodeSelector: { pool: "a" } }), `${POD}.nodeSelector.pool`),
    "the pod's own request": finds(reshaped({ resources: CPU }), `${POD}.resources.requests.cpu`),
  },
});

const prefixed = (map) => Object.fromEntries(Object.entries(map).map(([key, value]) => [`podset-${key}`, value]));
const placed = (map, more = {}) => job({ podAnnotations: prefixed(map), spec: { parallelism: 8 }, ...more });
const T = (key) => `spec.template.${A(`podset-${key}`)}`;
const LAYERS = "slice-required-topology-constraints";
const layered = (layers, map = {}) => placed({ [LAYERS]: JSON.stringify(layers), ...map });
const [RACK, SLICE] = [{ "required-topology": "rack" }, { "slice-required-topology": "rack", "slice-size": "8" }];
const layer = (topology, size) => ({ topology, size });

testRuleOf("job-topology", {
  allowed: {
    "one slice of all": placed({ ...RACK, ...SLICE }),
    "a group with a negative name": placed({ ...RACK, "group-name": "-1" }),
    "three layers, in Go's loose spelling": layered([
      { Topology: "a", SIZE: 8, note: 1 },
      layer("b", 4),
      layer("c", 4),
    ]),
    "the gate is off": given([gates({ TopologyAwareScheduling: false })], placed({ "required-topology": "a b" })),
  },
  denied: {
    "two modes": finds(placed({ ...RACK, "unconstrained-topology": "false" }), "spec.template.metadata.annotations"),
    "a bad level": finds(placed({ "preferred-topology": "a b" }), T("preferred-topology")),
    "no boolean": finds(placed({ "unconstrained-topology": "yes" }), T("unconstrained-topology")),
    elastic: finds(placed(RACK, ELASTIC), `${T("required-topology")} Forbidden`),
    "no slice size": finds(placed({ "slice-required-topology": "rack" }), `${T("slice-size")} Required`),
    "no slice level": finds(placed({ "slice-size": "2" }), `${T("slice-size")} Forbidden`),
    "a slice of 0": finds(placed({ ...SLICE, "slice-size": "0" }), T("slice-size")),
    "a slice of 9": finds(placed({ ...SLICE, "slice-size": "9" }), T("slice-size")),
    "a numbered group": finds(placed({ ...RACK, "group-name": "7" }), T("group-name")),
    "a group with no level": finds(placed({ "group-name": "a" }), `${T("group-name")} Forbidden`),
    "a sliced group": finds(placed({ ...RACK, ...SLICE, "group-name": "a" }), `${T("group-name")} Forbidden`),
    "layers beside a slice": finds(layered([layer("a", 1)], SLICE), `${T(LAYERS)} Forbidden`),
    "layers with the gate off": finds(
      given([gates({ TASMultiLayerTopology: false })], layered([])),
      `${T(LAYERS)} Forbidden`,
    ),
    "a size in quotes": finds(layered([layer("a", "1")]), T(LAYERS)),
    "a size with a point": finds(placed({ [LAYERS]: '[{"topology": "a", "size": 4.0}]' }), T(LAYERS)),
    "a size with an exponent": finds(placed({ [LAYERS]: '[{"topology": "a", "Size": 4E0}]' }), T(LAYERS)),
    "four layers": finds(layered(["a", "b", "c", "d"].map((name) => layer(name, 1))), T(LAYERS)),
    "a first layer of 9": finds(layered([layer("a", 9)]), T(LAYERS)),
    "an empty layer": finds(layered([null]), `${T(LAYERS)}[0].topology`, `${T(LAYERS)}[0].size`),
    "a layer that does not divide": finds(layered([layer("a", 8), layer("b", 3)]), `${T(LAYERS)}[1].size`),
    "a layer twice": finds(layered([layer("a", 8), layer("a", 4)]), `${T(LAYERS)}[1].topology Duplicate`),
  },
});

testRuleOf("pod-topology", {
  allowed: { "a slice of any size": pod({ annotations: prefixed({ ...SLICE, "slice-size": "2147483647" }) }) },
  denied: {
    "beyond 32 bits": finds(
      pod({ annotations: prefixed({ ...SLICE, "slice-size": "2147483648" }) }),
      A("podset-slice-size"),
    ),
  },
});
