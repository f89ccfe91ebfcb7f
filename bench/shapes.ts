// Inputs of any size, for the table of growth.
const lines = (count: number, line: (i: number) => string) => Array.from({ length: count }, (_, i) => line(i)).join("");
const head = (apiVersion: string, kind: string, name: string) =>
  `---\napiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: ${name}}\n`;

const widget = (
  schema: string,
  spec: string,
) => `${head("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.example.com")}spec:
  group: example.com
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: ${schema}}}}}]
${head("example.com/v1", "Widget", "a")}spec:\n${spec}`;

const MAP_LIST = `{type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name],
    items: {type: object, required: [name], properties: {name: {type: string}}}}`;

const deployment = (name: string, replicas = 1) => `${head("apps/v1", "Deployment", name)}spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {app: ${name}}}
    spec: {containers: [{name: main, image: "app:1", ports: [{containerPort: 80}], resources: {requests: {cpu: 1}}}]}
`;
const deployments = (count: number) => lines(count, (i) => deployment(`d${i}`));
const QUOTA = `${head("v1", "ResourceQuota", "all")}spec: {hard: {cpu: 1M, pods: 1M}}\n`;

const ADMISSION = "admissionregistration.k8s.io/v1";

/** Each looks at every container of every pod, as most policies of the public libraries do, and lets it pass. */
export const policies = (count: number) =>
  lines(
    count,
    (i) => `${head(ADMISSION, "ValidatingAdmissionPolicy", `rule-${i}`)}spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}]
  variables: [{name: containers, expression: "object.spec.containers + object.spec.?initContainers.orValue([])"}]
  validations:
  - expression: "variables.containers.all(c, !c.image.startsWith('banned-${i}/') && !c.?securityContext.privileged.orValue(false))"
${head(ADMISSION, "ValidatingAdmissionPolicyBinding", `rule-${i}`)}spec: {policyName: rule-${i}, validationActions: [Deny]}
`,
  );

const overlays = (count: number) => ({
  "base/kustomization.yaml": "resources: [app.yaml]\n",
  "base/app.yaml": deployment("app"),
  ...Object.fromEntries(
    Array.from({ length: count }, (_, i) => [`o${i}/kustomization.yaml`, `namespace: n${i}\nresources: [../base]\n`]),
  ),
});

function nodeWithPods(i: number): string {
  const spec = `spec: {nodeName: n${i}, containers: [{name: main, image: "app:1", resources: {requests: {cpu: 1}}}]}\n`;
  const node = `${head("v1", "Node", `n${i}`)}status: {allocatable: {cpu: 16, pods: 110}}\n`;
  return node + lines(10, (pod) => head("v1", "Pod", `p${i}-${pod}`) + spec);
}

/** A name, the usual size, and the input of any size: one file's text, or files by their paths. */
type Shape = [name: string, size: number, make: (size: number) => string | Record<string, string>];

/** For `usher why input.yaml --existing cluster.yaml`. */
export const WHY_SHAPES: Shape[] = [
  [
    "nodes with 10 pods each, and a job of 6 pods for each",
    500,
    (n) => ({ "input.yaml": deployment("job", 6 * n), "cluster.yaml": lines(n, nodeWithPods) }),
  ],
];

/** For `usher check .`, with kustomize. */
export const BUILT_SHAPES: Shape[] = [["overlays of one base", 100, overlays]];

/** For `usher check .`. */
export const SHAPES: Shape[] = [
  [
    "a list of map type",
    10_000,
    (n) =>
      widget(
        MAP_LIST,
        lines(n, (i) => `- name: n${i}\n`),
      ),
  ],
  [
    "a set",
    10_000,
    (n) =>
      widget(
        "{type: array, x-kubernetes-list-type: set, items: {type: string}}",
        lines(n, (i) => `- n${i}\n`),
      ),
  ],
  [
    "a wide map",
    10_000,
    (n) =>
      widget(
        "{type: object, additionalProperties: {type: string}}",
        lines(n, (i) => `  k${i}: v\n`),
      ),
  ],
  ["a file of many documents", 10_000, (n) => lines(n, (i) => head("v1", "ConfigMap", `c${i}`))],
  ["a finding on every line", 10_000, (n) => head("v1", "ConfigMap", "a") + lines(n, (i) => `k${i}: v\n`)],
  ["a finding in every document", 5000, (n) => lines(n, (i) => head("v1", "ConfigMap", `C${i}`))],
  [
    "Kueue queues",
    1000,
    (n) =>
      lines(n, (i) => {
        const queue = `${head("kueue.x-k8s.io/v1beta2", "ClusterQueue", `q${i}`)}spec: {namespaceSelector: {}, cohortName: c${i}}\n`;
        return `${queue + head("kueue.x-k8s.io/v1beta2", "LocalQueue", `q${i}`)}spec: {clusterQueue: q${i}}\n`;
      }),
  ],
  [
    "a chain of Kueue cohorts",
    1000,
    (n) => lines(n, (i) => `${head("kueue.x-k8s.io/v1beta2", "Cohort", `c${i}`)}spec: {parentName: c${i + 1}}\n`),
  ],
  [
    "a deep Volcano queue tree",
    1000,
    (n) =>
      lines(
        n,
        (i) =>
          `${head("scheduling.volcano.sh/v1beta1", "Queue", `q${i}`)}spec: {parent: ${i ? `q${i - 1}` : "root"}, capability: {cpu: 8}}\n`,
      ),
  ],
  [
    "a dependency chain in a JobFlow",
    1000,
    (n) =>
      `${head("flow.volcano.sh/v1alpha1", "JobFlow", "a")}spec:\n  flows:\n  - name: s0\n${lines(n, (i) => `  - {name: s${i + 1}, dependsOn: {targets: [s${i}]}}\n`)}`,
  ],
  [
    "Services, each with its Deployment",
    1000,
    (n) =>
      deployments(n) +
      lines(n, (i) => `${head("v1", "Service", `s${i}`)}spec: {selector: {app: d${i}}, ports: [{port: 80}]}\n`),
  ],
  ["Deployments under one quota", 1000, (n) => QUOTA + deployments(n)],
  ["replicas of a Deployment under a quota", 100_000_000, (n) => QUOTA + deployment("app", n)],
  ["policies, against 1,000 Deployments", 20, (n) => policies(n) + deployments(1000)],
  ["Deployments, against 20 policies", 1000, (n) => policies(20) + deployments(n)],
];
