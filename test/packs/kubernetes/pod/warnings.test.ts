import { expect, test } from "vitest";
import { Field } from "../../../../src/field/field.ts";
import { defaultPullPolicy } from "../../../../src/packs/kubernetes/pod/image.ts";
import { checkPodSpec } from "../../../../src/packs/kubernetes/pod/index.ts";
import { app, container, init, on, testPods } from "./table.ts";

const twice = (value) => app({ env: [{ name: "A" }, { name: "A", value }] });
const http = (containerPort) => ({ ports: [{ name: "http", containerPort }] });
const items = ["a/b", "a-b", "a"].map((path) => ({ key: "a", path }));

testPods(
  "warnings",
  {
    "a variable twice": [twice("b"), "repeated-variable C.env[1] Duplicate?"],
    "that extends itself": [twice("$(A):b")],
    "a port twice": [
      app({ ports: [{ containerPort: 80 }, { containerPort: 80 }] }),
      "ambiguous-port C.ports[1] Duplicate?",
    ],
    "a port name twice": [init(http(80), app(http(81))), "ambiguous-port C.ports[0] Duplicate?"],
    "a host address alone": [
      app({ ports: [{ containerPort: 80, hostIP: "192.0.2.1" }] }),
      "ambiguous-port C.ports[0].hostIP Invalid?",
    ],
    "half a byte": [
      app({ resources: { limits: { cpu: "512m", memory: "512m" } } }),
      "fractional-bytes C.resources.limits.memory Invalid?",
    ],
    "a secret twice": [
      { imagePullSecrets: [{ name: "a" }, { name: "a" }] },
      "repeated-pod-entry imagePullSecrets[1].name Duplicate?",
    ],
    "no selector": [
      { topologySpreadConstraints: [{ maxSkew: 1, topologyKey: "a", whenUnsatisfiable: "DoNotSchedule" }] },
      "term-selects-nothing topologySpreadConstraints[0].labelSelector Required?",
    ],
    "a file below a file": [
      { volumes: [{ name: "a", configMap: { name: "a", items } }] },
      "overlapping-volume-files volumes[0].configMap.items[0].path Duplicate?",
    ],
    "leading zeros": [{ hostAliases: [{ ip: "192.0.2.01" }] }, "ambiguous-pod-value hostAliases[0].ip Invalid?"],
    "an old node label": [
      { nodeSelector: { "beta.kubernetes.io/os": "linux" } },
      "deprecated-node-label nodeSelector[beta.kubernetes.io/os] NotSupported?",
    ],
    "an old annotation": [
      {},
      "deprecated-pod-annotation metadata.annotations[scheduler.alpha.kubernetes.io/critical-pod] NotSupported?",
      { metadata: { annotations: { "scheduler.alpha.kubernetes.io/critical-pod": "" } } },
    ],
    "a removed driver": [
      { volumes: [{ name: "a", cephfs: { monitors: ["a"] } }] },
      "removed-volume-driver volumes[0].cephfs NotSupported?",
    ],
    "gated fields": [
      app({ lifecycle: { stopSignal: "a" } }, { hostnameOverride: "a", volumes: [{ name: "a", image: {} }] }),
      "gated-pod-field C.lifecycle.stopSignal Forbidden?, gated-pod-field hostnameOverride Forbidden?, gated-pod-field volumes[0].image Forbidden?",
    ],
    "a gate that is switched on": [{ hostnameOverride: "a" }, "", on(34, { HostnameOverride: true })],
    "a gate that is switched off": [
      { hostnameOverride: "a" },
      "gated-pod-field hostnameOverride Forbidden?",
      on(35, { HostnameOverride: false }),
    ],
    "a sidecar is not gated": [init({ restartPolicy: "Always" })],
  },
  { warnings: true },
);

test("warnings are given only on request, and the spec is left as it is", () => {
  const spec = { ...twice("b"), hostnameOverride: "a" };
  const before = structuredClone(spec);
  expect(checkPodSpec(new Field({ containers: [container()], ...spec }))).toEqual([]);
  expect(spec).toEqual(before);
});

const DIGEST = `@sha256:${"a".repeat(64)}`;

test.each([
  ...["app", "app:latest", "host:5000/app", "Host.example/a/b", `app:latest${DIGEST}`].map((image) => [
    image,
    "Always",
  ]),
  ...["app:1", `app${DIGEST}`, "App", "a//b", "", "app:latest@a", "a".repeat(64), "x".repeat(250)].map((image) => [
    image,
    "IfNotPresent",
  ]),
])("the pull policy of %j is %s", (image, policy) => expect(defaultPullPolicy(image)).toBe(policy));
