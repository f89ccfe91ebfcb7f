import { on, testPods } from "./table.ts";

const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
const TERMS = `affinity.nodeAffinity.${REQUIRED}.nodeSelectorTerms`;
const nodes = (...nodeSelectorTerms) => ({ affinity: { nodeAffinity: { [REQUIRED]: { nodeSelectorTerms } } } });
const term = (operator, ...values) => ({ matchExpressions: [{ key: "a", operator, values }] });
const prefers = (preference) => ({ affinity: { nodeAffinity: { [PREFERRED]: [preference] } } });

testPods("node affinity", {
  "each shape of operator": [nodes(term("In", "a", "b"), term("Exists"), term("Gt", "1"))],
  "no terms": [nodes(), `node-affinity ${TERMS} Required`],
  "`In` nothing": [nodes(term("In")), `node-affinity ${TERMS}[0].matchExpressions[0].values Required`],
  "`Exists` with a value": [
    nodes(term("Exists", "a")),
    `node-affinity ${TERMS}[0].matchExpressions[0].values Forbidden`,
  ],
  "an impossible value": [nodes(term("In", "a b")), `node-affinity ${TERMS}[0].matchExpressions[0].values[0] Invalid`],
  "is admitted before 1.33": [
    nodes(term("In", "a b")),
    `node-affinity ${TERMS}[0].matchExpressions[0].values[0] Invalid?`,
    on(32),
  ],
  "and in a preference": [prefers({ weight: 100, preference: term("In", "a b") })],
  "another field than the name": [
    nodes({ matchFields: term("In", "a").matchExpressions }),
    `node-affinity ${TERMS}[0].matchFields[0].key NotSupported`,
  ],
  "no weight": [prefers({}), `node-affinity affinity.nodeAffinity.${PREFERRED}[0].weight Required`],
  "too much weight": [prefers({ weight: 101 }), `node-affinity affinity.nodeAffinity.${PREFERRED}[0].weight Invalid`],
});

const labelSelector = { matchLabels: { app: "a" } };
const avoids = (more) => ({ affinity: { podAntiAffinity: { [REQUIRED]: [{ topologyKey: "zone", ...more }] } } });
const TERM = `affinity.podAntiAffinity.${REQUIRED}[0]`;
const sameKey = { labelSelector, matchLabelKeys: ["app"] };
const asPod = { as: "pod", metadata: { labels: { app: "a" } } };

testPods("pod affinity", {
  "no topology key": [avoids({ topologyKey: "" }), `pod-affinity ${TERM}.topologyKey Required`],
  "a bad namespace": [avoids({ namespaces: ["a.b"] }), `pod-affinity ${TERM}.namespaces[0] Invalid`],
  "keys with no selector": [avoids({ matchLabelKeys: ["a"] }), `pod-affinity ${TERM}.matchLabelKeys Forbidden`],
  "a key in both lists": [
    avoids({ ...sameKey, mismatchLabelKeys: ["app"] }),
    `pod-affinity ${TERM}.matchLabelKeys[0] Invalid`,
  ],
  "a key of the selector, in a template": [avoids(sameKey)],
  "in a Pod that has the label": [avoids(sameKey), `pod-affinity ${TERM}.matchLabelKeys[0] Invalid`, asPod],
});

const constraint = { maxSkew: 1, topologyKey: "zone", whenUnsatisfiable: "ScheduleAnyway" };
const spreads = (...list) => ({ topologySpreadConstraints: list.map((more) => ({ ...constraint, ...more })) });
const S = "topologySpreadConstraints";

testPods("spread constraints", {
  "one for each action": [spreads({}, { whenUnsatisfiable: "DoNotSchedule", minDomains: 1 })],
  "the same twice": [spreads({}, {}), `topology-spread ${S}[1] Duplicate`],
  "no skew or action": [
    spreads({ maxSkew: 0, whenUnsatisfiable: "" }),
    `topology-spread ${S}[0].maxSkew Invalid, topology-spread ${S}[0].whenUnsatisfiable Required`,
  ],
  "domains that cannot be enforced": [spreads({ minDomains: 2 }), `topology-spread ${S}[0].minDomains Forbidden`],
  "an unknown policy": [
    spreads({ nodeTaintsPolicy: "Honour" }),
    `topology-spread ${S}[0].nodeTaintsPolicy NotSupported`,
  ],
  "a key of the selector": [spreads(sameKey)],
  "before 1.34": [spreads(sameKey), `topology-spread ${S}[0].matchLabelKeys[0] Invalid`, on(33)],
  "in the strict dialect": [spreads(sameKey), `operator ${S}[0].matchLabelKeys[0] Invalid`, { strict: true }],
});

const tolerates = (toleration) => ({ tolerations: [toleration] });
const above = tolerates({ key: "a", operator: "Gt", value: "5" });
const gated = { schedulingGates: [{ name: "a" }], nodeName: "a" };

testPods("tolerations and gates", {
  "everything is tolerated": [tolerates({ operator: "Exists" })],
  "no key": [tolerates({}), "tolerations tolerations[0].operator Invalid"],
  "`Exists` with a value": [
    tolerates({ key: "a", operator: "Exists", value: "a" }),
    "tolerations tolerations[0].operator Invalid",
  ],
  "a bad value": [tolerates({ key: "a", value: "a b" }), "tolerations tolerations[0].operator Invalid"],
  "a comparison": [above, "tolerations tolerations[0].operator NotSupported"],
  "with its gate on": [above, "", on(35, { TaintTolerationComparisonOperators: true })],
  "seconds with no eviction": [
    tolerates({ key: "a", tolerationSeconds: 0 }),
    "tolerations tolerations[0].effect Invalid",
  ],
  "a gate twice": [
    { schedulingGates: [{ name: "a" }, { name: "a" }] },
    "pod-scheduling schedulingGates[1].name Duplicate",
  ],
  "a gated template with a node": [gated],
  "a gated Pod with a node": [gated, "pod-scheduling nodeName Forbidden", { as: "pod" }],
  "a bad node selector": [{ nodeSelector: { a: "a b" } }, "pod-scheduling nodeSelector.a Invalid"],
});
