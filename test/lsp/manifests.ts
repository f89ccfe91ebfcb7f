export const head = (apiVersion, kind, name = "a") =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n`;
export const kueue = (kind, name, rest = "") => head("kueue.x-k8s.io/v1beta2", kind, name) + rest;
export const configMap = (rest, name = "a") => `${head("v1", "ConfigMap", name)}${rest}\n`;

/** `container` goes on in its first container, and `spec` after it. */
export const pod = (container = "", spec = "") =>
  `${head("v1", "Pod")}spec:\n  containers:\n  - name: web\n    image: web:1\n    ${container}\n  ${spec}\n`;

export const localQueue = (clusterQueue) => kueue("LocalQueue", "team", `spec:\n  clusterQueue: ${clusterQueue}\n`);
export const clusterQueue = (name) => kueue("ClusterQueue", name, "spec:\n  namespaceSelector: {}\n");

export const scheduler = (conf) =>
  configMap(`data:\n  volcano-scheduler.conf: |\n${conf.replace(/^/gm, "    ")}`, "volcano-scheduler-configmap");
export const plugin = (entry) => scheduler(`actions: allocate\ntiers:\n- plugins:\n  - ${entry}`);

export const BOAT_CRD = `${head("apiextensions.k8s.io/v1", "CustomResourceDefinition", "boats.example.com")}spec:
  group: example.com
  scope: Namespaced
  names: {kind: Boat, plural: boats}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [masts]
            properties:
              masts: {type: integer, minimum: 1, maximum: 4, default: 2, description: How many masts it has.}
              lights: {type: string, enum: ["Off", Dim]}
`;
export const boat = (spec) => `${head("example.com/v1", "Boat")}spec:\n  ${spec}\n`;
