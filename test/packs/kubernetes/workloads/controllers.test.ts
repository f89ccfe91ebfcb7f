import { expect, test } from "vitest";
import { app, on } from "../pod/table.ts";
import { admit, labels, manifest, template, testObjects } from "./table.ts";

const workload = (kind) => (spec, metadata) =>
  manifest(kind, { selector: { matchLabels: labels }, template: template(), ...spec }, metadata);
const [deployment, daemonSet, statefulSet] = ["Deployment", "DaemonSet", "StatefulSet"].map(workload);
const rolling = (rollingUpdate) => ({ rollingUpdate });
const byExpression = { selector: { matchExpressions: [{ key: "app", operator: "Exists" }] } };

testObjects("Deployment", {
  "no replicas": [deployment({ replicas: 0 })],
  "fewer than that": [deployment({ replicas: -1 }), "workload-counts replicas Invalid"],
  "no spec": [
    manifest("Deployment", {}),
    "workload-selector selector Required, workload-selector template.metadata.labels Invalid, containers P.containers Required",
  ],
  "an empty selector": [deployment({ selector: {} }), "workload-selector selector Invalid"],
  "another label": [
    deployment({ selector: { matchLabels: { app: "b" } } }),
    "workload-selector template.metadata.labels.app Invalid",
  ],
  "a selector of expressions": [deployment(byExpression)],
  "which cannot replace the old one": [
    deployment(byExpression),
    "workload-selector-immutable selector.matchExpressions Invalid",
    { old: deployment() },
  ],
  "pods that end": [
    deployment({ template: template({ restartPolicy: "Never", activeDeadlineSeconds: 1 }) }),
    "workload-pods-keep-running P.restartPolicy NotSupported, workload-pods-keep-running P.activeDeadlineSeconds Forbidden",
  ],
  "any surge": [deployment({ strategy: rolling({ maxSurge: "200%", maxUnavailable: 0 }) })],
  "more than all": [
    deployment({ strategy: rolling({ maxUnavailable: "101%" }) }),
    "deployment-rollout strategy.rollingUpdate.maxUnavailable Invalid",
  ],
  "a quoted count": [
    deployment({ strategy: rolling({ maxSurge: "1" }) }),
    "deployment-rollout strategy.rollingUpdate.maxSurge Invalid",
  ],
  "no progress": [
    deployment({ strategy: rolling({ maxSurge: "0%", maxUnavailable: 0 }) }),
    "deployment-rollout strategy.rollingUpdate.maxUnavailable Invalid",
  ],
  "both strategies": [
    deployment({ strategy: { type: "Recreate", ...rolling({}) } }),
    "deployment-rollout strategy.rollingUpdate Forbidden",
  ],
  "ready only at the deadline": [
    deployment({ minReadySeconds: 600 }),
    "deployment-rollout progressDeadlineSeconds Invalid",
  ],
  "a name with a dot": [deployment({}, { name: "a.b" }), "name-is-no-hostname metadata.name Invalid?"],
});

const pages = (amount) =>
  deployment({ template: template(app({ resources: { limits: { cpu: 1, "hugepages-2Mi": amount } } })) });
const overridden = deployment({ template: template({ hostnameOverride: "a" }) });

testObjects("what the stored object already does", {
  "a later rule is excused": [
    pages("5Mi"),
    "huge-pages P.containers[0].resources.limits.hugepages-2Mi Invalid?",
    { old: pages("3Mi") },
  ],
  "but not newly broken": [
    pages("5Mi"),
    "huge-pages P.containers[0].resources.limits.hugepages-2Mi Invalid",
    { old: pages("2Mi") },
  ],
  "a gated field is dropped": [overridden, "gated-pod-field P.hostnameOverride Forbidden?", { old: deployment() }],
});

testObjects("DaemonSet and ReplicationController", {
  "a surge alone": [daemonSet({ updateStrategy: rolling({ maxSurge: 1, maxUnavailable: 0 }) })],
  "beside the default": [
    daemonSet({ updateStrategy: rolling({ maxSurge: 1 }) }),
    "daemon-set-rollout updateStrategy.rollingUpdate.maxSurge Invalid",
  ],
  "neither of them": [
    daemonSet({ updateStrategy: rolling({ maxUnavailable: 0 }) }),
    "daemon-set-rollout updateStrategy.rollingUpdate.maxUnavailable Invalid",
  ],
  "a selector from the template": [manifest("ReplicationController", { template: template() })],
  "no template": [manifest("ReplicationController", { selector: labels }), "replication-controller template Required"],
});

const claims = (storage, name = "data") => ({
  volumeClaimTemplates: [
    { metadata: { name }, spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage } } } },
  ],
});
const mounting = { template: template(app({ volumeMounts: [{ name: "data", mountPath: "/a" }] })) };
const MOUNT = "volume-mounts P.containers[0].volumeMounts[0].name NotFound";
const STORAGE = "volumeClaimTemplates[0].spec.resources.requests.storage";

testObjects("StatefulSet", {
  "mounts its claim": [statefulSet({ ...claims("1Gi"), ...mounting })],
  "mounts nothing": [statefulSet(mounting), MOUNT],
  "which is admitted before 1.34": [statefulSet(mounting), `${MOUNT}?`, on(33)],
  "unlike an unknown restart policy": [
    statefulSet({ template: template({ restartPolicy: "always" }) }),
    "restart-policy P.restartPolicy NotSupported",
    on(33),
  ],
  "or if it was stored so": [statefulSet(mounting), `${MOUNT}?`, { old: statefulSet(mounting) }],
  "any host name, since it is overwritten": [statefulSet({ template: template({ hostname: ".", subdomain: "A" }) })],
  "an empty claim": [statefulSet(claims("0")), `stateful-set-identity ${STORAGE} Invalid`],
  "a claim with a dot": [
    statefulSet(claims("1Gi", "a.b")),
    "stateful-set-identity volumeClaimTemplates[0].metadata.name Invalid, stateful-set-identity P.volumes[0].name Invalid",
  ],
  "a service with a dot": [statefulSet({ serviceName: "a.b" }), "stateful-set-identity serviceName Invalid"],
  "a negative history": [statefulSet({ revisionHistoryLimit: -1 }), "workload-counts revisionHistoryLimit Invalid?"],
  "a partition on delete": [
    statefulSet({ updateStrategy: { type: "OnDelete", ...rolling({}) } }),
    "stateful-set-policies updateStrategy.rollingUpdate Invalid",
  ],
  "a gated field": [
    statefulSet({ updateStrategy: rolling({ maxUnavailable: 0 }) }),
    "gated-stateful-set-field updateStrategy.rollingUpdate.maxUnavailable Forbidden?",
  ],
  "checked from 1.37": [
    statefulSet({ updateStrategy: rolling({ maxUnavailable: 0 }) }),
    "stateful-set-policies updateStrategy.rollingUpdate.maxUnavailable Invalid",
    on(37),
  ],
  "the same size in bytes": [statefulSet(claims("1073741824")), "", { old: statefulSet(claims("1Gi")) }],
  "a larger claim": [
    statefulSet(claims("2Gi")),
    `stateful-set-update ${STORAGE} Forbidden`,
    { old: statefulSet(claims("1Gi")) },
  ],
  "a new service": [
    statefulSet({ serviceName: "a", replicas: 5 }),
    "stateful-set-update serviceName Forbidden",
    { old: statefulSet() },
  ],
});

test("workloads get the API server's defaults", () => {
  expect(admit(deployment()).object.spec).toMatchObject({
    replicas: 1,
    revisionHistoryLimit: 10,
    progressDeadlineSeconds: 600,
    strategy: { type: "RollingUpdate", rollingUpdate: { maxSurge: "25%", maxUnavailable: "25%" } },
    template: { spec: { dnsPolicy: "ClusterFirst", containers: [{ imagePullPolicy: "Always" }] } },
  });
  expect(admit(statefulSet()).object.spec.updateStrategy).toEqual({
    type: "RollingUpdate",
    rollingUpdate: { partition: 0 },
  });
  expect(admit(daemonSet()).object.spec).not.toHaveProperty("replicas");
});
