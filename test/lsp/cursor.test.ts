// Completion, hover and definition, on text that is half typed. `‸` is the cursor.
import { describe, expect, test } from "vitest";
import { startEditor } from "../support/editor.ts";
import {
  BOAT_CRD,
  boat,
  clusterQueue,
  configMap,
  head,
  kueue,
  localQueue,
  plugin,
  pod,
  scheduler,
} from "./manifests.ts";

const FILES = {
  "crd.yaml": BOAT_CRD,
  "queues.yaml": [clusterQueue("research"), localQueue("research"), kueue("ResourceFlavor", "h100")].join("---\n"),
  "config.yaml": `${configMap("data:\n  mode: fast", "settings")}---\n${configMap("  namespace: far", "distant")}`,
  "service.yaml": `${head("v1", "Service", "shop")}spec:\n  ports:\n  - {name: https, port: 443}\n`,
  "web.yaml": `${head("apps/v1", "Deployment", "web")}spec:
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: a, ports: [{name: metrics, containerPort: 9090}]}]}\n`,
  "usher.yaml": "version: 1\nexisting: [cluster.json]",
  "cluster.json": JSON.stringify({
    apiVersion: "v1",
    kind: "List",
    items: [{ apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata: { name: "urgent" }, value: 1 }],
  }),
};

const job = (label) => `${head("batch/v1", "Job")}  labels:\n    kueue.x-k8s.io/queue-name: ${label}`;
const flavors = (name) => kueue("ClusterQueue", "b", `spec:\n  resourceGroups:\n  - flavors:\n    - name: ${name}`);
const fromConfigMap = (reference) => pod(`env:\n    - name: A\n      valueFrom: {configMapKeyRef: {${reference}`);
const ingress = (port) =>
  `${head("networking.k8s.io/v1", "Ingress")}spec:\n  defaultBackend:\n    service:\n      name: shop\n      port: {${port}}`;
const service = (port) => `${head("v1", "Service")}spec:\n  selector: {app: web}\n  ports:\n  - targetPort: ${port}`;
const mount = (name) => pod(`volumeMounts:\n    - name: ${name}`, "volumes: [{name: cache}]");

describe("completion", () => {
  test.each([
    ["an empty file", "‸", ["apiVersion", "kind"]],
    ["kinds", "kind: ‸", ["Deployment", "ClusterQueue", "Boat", "Certificate", "CustomResourceDefinition"]],
    ["the kinds of a version", "apiVersion: apps/v1\nkind: Dep‸", ["Deployment"], ["Pod"]],
    ["the versions of a kind", "apiVersion: ‸\nkind: CronJob", ["batch/v1"], ["v1", "batch/v1beta1"]],
    ["fields, but not those that are there", pod("‸"), ["imagePullPolicy", "ports"], ["image", "containers"]],
    ["a key without its colon", pod("", "restartP‸\n  nodeName: a"), ["restartPolicy"], ["nodeName", "image"]],
    ["a key with its colon", pod("po‸: []"), ["ports"]],
    ["a new item", pod("ports:\n    - ‸"), ["containerPort"]],
    ["brackets that are open", pod("ports: [{name: a, ‸", "nodeName: a"), ["containerPort"], ["name"]],
    ["the second document, after a broken one", `a: [\n---\n${boat("‸")}`, ["masts", "lights"]],
    ["the metadata of a custom resource", `${head("example.com/v1", "Boat")}  ‸`, ["labels"]],
    ["an item of a List", "apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: Secret\n  ‸", ["stringData"]],
    ["JSON", '{"apiVersion": "v1", "kind": "Secret",\n"‸"}', ["stringData"]],
    ["the choices of a built-in kind", pod("imagePullPolicy: ‸"), ["Always", "Never", "IfNotPresent"]],
    ["those of a Service", `${head("v1", "Service")}spec:\n  type: N‸`, ["NodePort"]],
    ["those of a CRD", boat("lights: ‸"), ["Off", "Dim"]],
    ["a boolean", pod("tty: ‸"), ["true", "false"]],
    ["cluster queues", localQueue("‸"), ["research"], ["team"]],
    ["local queues", job("‸"), ["team"], ["research"]],
    ["flavors", flavors('"‸'), ["h100"]],
    ["what the cluster holds", pod("", "priorityClassName: ‸"), ["urgent"]],
    [
      "ConfigMaps that are in sight",
      fromConfigMap("name: ‸").replace("name: a", "name: a\n  namespace: near"),
      ["settings"],
      ["distant"],
    ],
    ["a ConfigMap's keys", fromConfigMap("name: settings, key: ‸"), ["mode"]],
    ["a Service's ports", ingress("number: ‸"), ["443"], ["https"]],
    ["the ports of the pods that a Service selects", service("‸"), ["metrics", "9090"]],
    [
      "a container's own ports",
      pod("ports: [{name: http}]\n    livenessProbe:\n      httpGet:\n        port: ‸"),
      ["http"],
    ],
    ["volumes", mount("‸"), ["cache"]],
    ["the scheduler's keys", scheduler("actions: allocate\n‸"), ["tiers"], ["actions"]],
    ["its actions", scheduler('actions: "enqueue, al‸"'), ["allocate"]],
    ["its plugins", plugin("name: ‸"), ["gang", "binpack"]],
    [
      "a plugin's arguments",
      plugin("name: binpack\n    arguments:\n      binpack.‸"),
      ["binpack.weight"],
      ["nodeaffinity.weight"],
    ],
    [
      "Kueue's configuration",
      configMap("data:\n  c.yaml: |\n    apiVersion: config.kueue.x-k8s.io/v1beta2\n    kind: Configuration\n    ‸"),
      ["integrations"],
    ],
  ])("of %s", async (_, marked, offered, withheld = []) => {
    const labels = (await (await startEditor(FILES)).ask("completion", marked)).map(({ label }) => label);
    expect(labels).toEqual(expect.arrayContaining(offered));
    expect(labels.filter((label) => withheld.includes(label))).toEqual([]);
  });

  test.each([
    [pod("imageP‸"), "imagePullPolicy", pod("imagePullPolicy: ")],
    [pod("ports:\n    ‸").replace("ports:\n", "ports:\n  "), "name", pod("ports:\n      - name: ")],
    [boat("lights: O‸"), "Off", boat('lights: "Off"')],
    [boat('lights: "O‸"'), "Off", boat('lights: "Off"')],
    [service("‸"), "9090", service("9090")],
    ["kind: Depl‸", "Deployment", "apiVersion: apps/v1\nkind: Deployment"],
    [scheduler("actions: enqueue, al‸lo, backfill"), "allocate", scheduler("actions: enqueue, allocate, backfill")],
  ])("of %j with %s writes it well", async (marked, label, expected) => {
    const editor = await startEditor(FILES);
    const { textEdit, additionalTextEdits = [] } = (await editor.ask("completion", marked)).find(
      (item) => item.label === label,
    );
    expect(editor.applied("edited.yaml", [...additionalTextEdits, textEdit])).toBe(expected);
  });

  test("has nothing in a comment", async () => {
    expect(await (await startEditor()).ask("completion", pod("# ‸"))).toBeNull();
  });
});

test.each([
  [boat("ma‸sts: 1"), ["masts: integer, required", "Default: 2", "at least 1, at most 4", "How many masts it has."]],
  [`${head("apps/v1", "Deployment")}spec:\n  repl‸icas: 3\n  x: [`, ["replicas: integer", "Default: 1", "at least 0"]],
  [pod("imagePullPolicy: Ne‸ver"), ["imagePullPolicy: string", "Default: IfNotPresent", "Always"]],
  [pod("ports: [{container‸Port: 80}]"), ["at least 1, at most 65535"]],
  [pod("ar‸gs"), ["args: list of string"]],
  [plugin("name: binpack\n    arguments: {binpack.we‸ight: 2}"), ["Default: 1", "an integer"]],
])("hovering in %j tells %j", async (marked, facts) => {
  const { contents } = await (await startEditor(FILES)).ask("hover", marked);
  for (const fact of facts) expect(contents.value).toContain(fact);
});

test.each([
  [localQueue("rese‸arch"), "queues.yaml", "name: research"],
  [job("te‸am"), "queues.yaml", "name: team"],
  [flavors("h1‸00"), "queues.yaml", "name: h100"],
  [fromConfigMap("name: settings, key: mo‸de"), "config.yaml", "mode: fast"],
  [ingress("name: ht‸tps"), "service.yaml", "{name: https"],
  [service("met‸rics"), "web.yaml", "{name: metrics"],
  [mount("ca‸che"), "edited.yaml", "volumes: [{name: cache"],
  [pod("", "priorityClassName: urg‸ent"), "cluster.json", '"urgent"'],
  [
    `${head("autoscaling/v2", "HorizontalPodAutoscaler")}spec:\n  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: w‸eb}`,
    "web.yaml",
    "name: web",
  ],
])("the definition in %j is in %s", async (marked, file, line) => {
  const editor = await startEditor(FILES);
  const [{ uri, range }, ...others] = await editor.ask("definition", marked);
  const written = (FILES[file] ?? marked).split("\n")[range.start.line];
  expect([uri, written, others]).toEqual([editor.uriOf(file), expect.stringContaining(line), []]);
  expect(written.slice(range.start.character, range.end.character)).toBe(/(\w*)‸(\w*)/.exec(marked).slice(1).join(""));
});

test("a name that nothing has, has no definition", async () => {
  expect(await (await startEditor(FILES)).ask("definition", localQueue("oth‸er"))).toEqual([]);
});
