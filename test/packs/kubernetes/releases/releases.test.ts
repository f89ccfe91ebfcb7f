import { expect, test } from "vitest";
import { Engine } from "../../../../src/admission/engine.ts";
import { fieldName } from "../../../../src/field/problem.ts";
import { builtInPacks } from "../../../../src/packs/index.ts";
import { DIFFERENCES } from "./differences.ts";
import { boat, container, crd, csiDriver, job, pod, podWith, service } from "./objects.ts";

const copy = (object) => JSON.parse(JSON.stringify(object));
const engineFor = (kubernetes) => new Engine({ packs: builtInPacks, target: { releases: { kubernetes } } });
const engines = new Map();

function judge(minor, object, { stored, crds }: { stored?; crds? } = {}) {
  const engine = crds ? engineFor(minor) : (engines.get(minor) ?? engines.set(minor, engineFor(minor)).get(minor));
  if (crds) engine.load({ crds });
  const outcome = engine.apply(copy(object), {}, stored && copy(stored));
  expect(outcome.crashes).toEqual([]);
  return outcome;
}
const found = (...args: Parameters<typeof judge>) =>
  judge(...args).findings.map((one) => `${one.severity} ${one.rule} ${fieldName(one)}`);

test.each(DIFFERENCES)("the releases that refuse $name", ({ object, field, stored, releases, isRefusedBy }) => {
  const errorsOn = (minor) =>
    judge(minor, object, { stored })
      .findings.filter(({ severity }) => severity === "error")
      .map(fieldName);
  expect(releases.filter((minor) => errorsOn(minor).length > 0)).toEqual(releases.filter(isRefusedBy));
  for (const minor of releases.filter(isRefusedBy))
    expect(
      errorsOn(minor).some((at) => at.startsWith(field)),
      `${minor}: ${errorsOn(minor)}`,
    ).toBe(true);
});

const compoundSet = {
  type: "array",
  "x-kubernetes-list-type": "set",
  items: { type: "array", items: { type: "string" } },
};

test.each([
  [
    32,
    pod({ volumes: [{ name: "a", projected: { sources: [{}] } }] }),
    "kubernetes/empty-projection spec.volumes[0].projected.sources[0]",
  ],
  [35, service({ trafficDistribution: "PreferClose" }), "kubernetes/service-deprecated-field spec.trafficDistribution"],
  [36, service({ externalIPs: ["192.0.2.7"] }), "kubernetes/service-deprecated-field spec.externalIPs"],
  [
    37,
    crd(compoundSet),
    "crd/compound-set spec.versions[0].schema.openAPIV3Schema.properties.spec.x-kubernetes-list-type",
  ],
])("1.%i is the first to warn, of %#", (minor, object, expected) => {
  expect([found(minor - 1, object), found(minor, object)]).toEqual([[], [`warning ${expected}`]]);
});

test.each([
  [30, service({ trafficDistribution: "PreferClose" }), "kubernetes/gated-service-field spec.trafficDistribution"],
  [
    36,
    csiDriver({ preventPodSchedulingIfMissing: true }),
    "kubernetes/gated-csi-driver-field spec.preventPodSchedulingIfMissing",
  ],
  [37, job({ scheduling: { schedulingPolicy: {} } }), "kubernetes/gated-job-field spec.scheduling"],
  [
    37,
    pod({ volumes: [{ name: "a", emptyDir: { mode: 448 } }] }),
    "kubernetes/gated-pod-field spec.volumes[0].emptyDir.mode",
  ],
  [
    37,
    pod({
      volumes: [
        { name: "a", projected: { sources: [{ secret: { name: "a", items: [{ key: "a", path: "a", user: 1 }] } }] } },
      ],
    }),
    "kubernetes/gated-pod-field spec.volumes[0].projected.sources[0].secret.items[0].user",
  ],
  [
    37,
    podWith({ livenessProbe: { httpGet: { port: 80, protocol: "HTTP2" } } }),
    "kubernetes/gated-pod-field spec.containers[0].livenessProbe.httpGet.protocol",
  ],
])("1.%i drops a field behind a gate, in %#", (minor, object, expected) => {
  expect(found(minor, object)).toEqual([`warning ${expected}`]);
});

test("before 1.33 any `procMount` is stored as `Default`", () => {
  const { object } = judge(32, podWith({ securityContext: { procMount: "Unmasked" } }));
  expect(object.spec.containers[0].securityContext).toEqual({ procMount: "Default" });
});

test.each([
  [35, { type: "string", format: "k8s-short-name" }, "a.b", "schema/format"],
  [35, { type: "string", format: "k8s-long-name" }, "A", "schema/format"],
  [36, { type: "integer", format: "int32" }, 2 ** 31, "schema/range"],
  [36, { type: "number", format: "float" }, 3.5e38, "schema/range"],
])("1.%i is the first to enforce %j, except on a value that is stored", (minor, schema, value, rule) => {
  const crds = [crd(schema)];
  expect(judge(minor - 1, boat(value), { crds }).verdict).toBe("allowed");
  expect(found(minor, boat(value), { crds })).toEqual([`error ${rule} spec`]);
  const stored = { ...boat(value), metadata: { name: "example", uid: "u" } };
  expect(judge(minor, boat(value), { crds, stored }).verdict).toBe("allowed");
});

test("`includes` looks in a list, and compares anything else", () => {
  const crds = [
    crd({
      "x-kubernetes-int-or-string": true,
      "x-kubernetes-validations": [{ rule: "[1, 2].includes(self) || self.includes('a')" }],
    }),
  ];
  expect([2, "a", 3].map((value) => judge(38, boat(value), { crds }).verdict)).toEqual([
    "allowed",
    "allowed",
    "denied",
  ]);
});

test.each([
  ["has not started", {}, [35, 36], [36]],
  [
    "has stopped",
    { startTime: "2030-01-01T00:00:00Z", conditions: [{ type: "Suspended", status: "True" }] },
    [36],
    [36],
  ],
  ["is still stopping", { startTime: "2030-01-01T00:00:00Z" }, [], []],
  ["has a pod", { active: 1 }, [35], []],
])("a suspended Job that %s moves, and resizes, in these releases", (_, status, moves, resizes) => {
  const stored = { ...job({ suspend: true }), status };
  const admitting = (ofPod) =>
    [35, 36].filter((minor) => judge(minor, job({ suspend: true }, ofPod), { stored }).verdict === "allowed");
  expect(admitting({ nodeSelector: { a: "b" } })).toEqual(moves);
  expect(admitting({ containers: [container({ resources: { limits: { cpu: 1 } } })] })).toEqual(resizes);
});

const named = (apiVersion, kind, fields = {}) => ({ apiVersion, kind, metadata: { name: "a" }, ...fields });

test.each([
  [
    "a kind of 1.37",
    named("certificates.k8s.io/v1", "ClusterTrustBundle", { spec: { trustBundle: "a" } }),
    ["denied", "allowed", "allowed"],
  ],
  ["a kind of 1.37 that is off", named("lifecycle.k8s.io/v1alpha1", "EvictionRequest"), ["denied", "denied", "denied"]],
  ["an unknown kind", named("apps/v1", "Fleet"), ["denied", "skipped", "skipped"]],
  ["an unknown version", named("apps/v2", "Deployment"), ["denied", "denied", "skipped"]],
  ["a removed version", named("batch/v1beta1", "CronJob"), ["denied", "denied", "denied"]],
  ["an unknown field", pod({ teleport: true }), ["denied", "allowed", "allowed"]],
  ["a field like a known one", pod({ hostnames: "a" }), ["denied", "denied", "allowed"]],
  ["a field in the wrong case", pod({ hostName: "a" }), ["denied", "denied", "denied"]],
])("1.36, 1.37 and a release past the table judge %s", (_, object, verdicts) => {
  expect([36, 37, 40].map((minor) => judge(minor, object).verdict)).toEqual(verdicts);
});
