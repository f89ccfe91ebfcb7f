import { expect, test } from "vitest";
import { app } from "../pod/table.ts";
import { admit, labels, manifest, template, testObjects } from "./table.ts";

const pod = (spec, metadata) => manifest("Pod", template(spec).spec, metadata);
const change = (before, after, expected) => [pod(after), expected, { old: pod(before) }];
const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
const gated = (spec) => ({ schedulingGates: [{ name: "a" }], ...spec });
const needsNodes = (...keys) => ({
  affinity: {
    nodeAffinity: {
      [REQUIRED]: { nodeSelectorTerms: [{ matchExpressions: keys.map((key) => ({ key, operator: "Exists" })) }] },
    },
  },
});
const image = app({ volumeMounts: [{ name: "a", mountPath: "/a" }] }, { volumes: [{ name: "a", image: {} }] });

testObjects("Pod updates", {
  "an image": change({}, app({ image: "b" })),
  "a command": change({}, app({ command: ["a"] }), "pod-update containers[0].command Forbidden"),
  "empty options": change(
    app({ securityContext: {} }),
    app({ securityContext: { seLinuxOptions: {} } }),
    "pod-update containers[0].securityContext.seLinuxOptions Forbidden",
  ),
  "a lower deadline": change({ activeDeadlineSeconds: 2 }, { activeDeadlineSeconds: 1 }),
  "no deadline": change({ activeDeadlineSeconds: 2 }, {}, "pod-update activeDeadlineSeconds Invalid"),
  "one more toleration": change({}, { tolerations: [{ key: "a" }] }),
  "one fewer": change({ tolerations: [{ key: "a" }] }, {}, "pod-update tolerations Forbidden"),
  "a gate is lifted": change(gated(), {}),
  "a gate is added": change({}, gated(), "pod-update schedulingGates[0].name Forbidden"),
  "a node selector": change({}, { nodeSelector: labels }, "pod-update nodeSelector.app Forbidden"),
  "while gated": change(gated(), gated({ nodeSelector: labels })),
  "which cannot be widened": change(gated({ nodeSelector: labels }), gated(), "pod-update nodeSelector.app Invalid"),
  "a narrower affinity": change(gated(needsNodes("a")), gated(needsNodes("a", "b"))),
  "another affinity": change(
    gated(needsNodes("a")),
    gated(needsNodes("b")),
    `pod-update affinity.nodeAffinity.${REQUIRED}.nodeSelectorTerms[0] Invalid`,
  ),
  "a volume that was never stored": change(image, image, "gated-pod-field volumes[0].image Forbidden?"),
});

test("a Pod gets what a template does not", () => {
  const { spec } = admit(
    pod(app({ resources: { limits: { cpu: 1 } } }, { resources: { limits: { cpu: 2, memory: 1 } } })),
  ).object;
  expect(spec).toMatchObject({
    enableServiceLinks: true,
    containers: [{ resources: { requests: { cpu: "1" } } }],
    resources: { requests: { cpu: "1", memory: "1" } },
    tolerations: [
      { key: "node.kubernetes.io/not-ready", tolerationSeconds: 300 },
      { key: "node.kubernetes.io/unreachable" },
    ],
  });
  expect(admit(pod({ tolerations: [{ operator: "Exists" }] })).object.spec.tolerations).toHaveLength(1);
});

test("a new Pod's annotations and label keys go into its spec", () => {
  const term = { topologyKey: "a", labelSelector: {}, mismatchLabelKeys: ["app", "absent"] };
  const annotations = { "container.apparmor.security.beta.kubernetes.io/app": "localhost/a" };
  const { spec } = admit(pod({ affinity: { podAffinity: { [REQUIRED]: [term] } } }, { labels, annotations })).object;
  expect(spec.containers[0].securityContext.appArmorProfile).toEqual({ type: "Localhost", localhostProfile: "a" });
  expect(spec.affinity.podAffinity[REQUIRED][0].labelSelector.matchExpressions).toEqual([
    { key: "app", operator: "NotIn", values: ["a"] },
  ]);
});

test("gated fields are not stored", () => {
  const { spec } = admit(pod({ ...image, hostnameOverride: "a" })).object;
  expect([spec.volumes, spec.containers[0].volumeMounts, spec.hostnameOverride]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
