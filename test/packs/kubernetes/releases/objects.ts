const object = (apiVersion, kind, fields, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name: "example", ...metadata },
  ...fields,
});

export const container = (more = {}, name = "main") => ({ name, image: "example.com/main:1", ...more });
const podSpec = (spec = {}) => ({ containers: [container()], ...spec });
const labels = { app: "example" };
const selecting = (spec = {}) => ({
  selector: { matchLabels: labels },
  template: { metadata: { labels }, spec: podSpec(spec) },
});

export const pod = (spec, annotations?) => object("v1", "Pod", { spec: podSpec(spec) }, { labels, annotations });
export const podWith = (fields, spec = {}) => pod({ containers: [container(fields)], ...spec });
export const podWithInit = (fields) => pod({ initContainers: [container(fields, "init")] });
export const controller = (kind, spec = {}, annotations?) =>
  object("apps/v1", kind, { spec: { ...selecting(), ...spec } }, { annotations });
export const statefulSet = (spec) => controller("StatefulSet", { serviceName: "example", ...spec });

const jobSpec = (spec = {}, ofPod = {}) => ({
  template: { spec: podSpec({ restartPolicy: "Never", ...ofPod }) },
  ...spec,
});
export const job = (spec, ofPod?) => object("batch/v1", "Job", { spec: jobSpec(spec, ofPod) });
export const cronJob = (spec) =>
  object("batch/v1", "CronJob", { spec: { schedule: "@daily", jobTemplate: { spec: jobSpec(spec) } } });

export const service = (spec, metadata?) =>
  object("v1", "Service", { spec: { ports: [{ port: 80 }], ...spec } }, metadata);
export const slice = (addressType, address, more = {}) =>
  object("discovery.k8s.io/v1", "EndpointSlice", { addressType, endpoints: [{ addresses: [address], ...more }] });
export const endpoints = (...ips) => object("v1", "Endpoints", { subsets: [{ addresses: ips.map((ip) => ({ ip })) }] });
export const networkPolicy = (ipBlock) =>
  object("networking.k8s.io/v1", "NetworkPolicy", { spec: { podSelector: {}, ingress: [{ from: [{ ipBlock }] }] } });
export const quota = (spec) => object("v1", "ResourceQuota", { spec });
export const csiDriver = (spec) => object("storage.k8s.io/v1", "CSIDriver", { spec });
export const volume = (spec) =>
  object("v1", "PersistentVolume", {
    spec: {
      capacity: { storage: "1Gi" },
      accessModes: ["ReadWriteOnce"],
      csi: { driver: "example.com", volumeHandle: "a" },
      ...spec,
    },
  });

const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
export const autoscaler = (spec) =>
  object("autoscaling/v2", "HorizontalPodAutoscaler", { spec: { scaleTargetRef, maxReplicas: 2, ...spec } });
export const autoscalerV1 = (field, value) =>
  object(
    "autoscaling/v1",
    "HorizontalPodAutoscaler",
    { spec: { scaleTargetRef, maxReplicas: 2 } },
    {
      annotations: {
        [`autoscaling.alpha.kubernetes.io/${field}`]: typeof value === "string" ? value : JSON.stringify(value),
      },
    },
  );

export const webhook = (expression) =>
  object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", {
    webhooks: [
      {
        name: "a.example.com",
        clientConfig: { service: { namespace: "a", name: "a" } },
        sideEffects: "None",
        admissionReviewVersions: ["v1"],
        matchConditions: [{ name: "a", expression }],
      },
    ],
  });

export const crd = (spec, root = {}, version = {}) =>
  object(
    "apiextensions.k8s.io/v1",
    "CustomResourceDefinition",
    {
      spec: {
        group: "example.com",
        scope: "Namespaced",
        names: { kind: "Boat", plural: "boats" },
        versions: [
          {
            name: "v1",
            served: true,
            storage: true,
            schema: { openAPIV3Schema: { type: "object", properties: { spec }, ...root } },
            ...version,
          },
        ],
      },
    },
    { name: "boats.example.com" },
  );
export const crdWithRule = (rule) =>
  crd({
    type: "object",
    properties: { namespace: { type: "string", maxLength: 9 } },
    "x-kubernetes-validations": [{ rule }],
  });
export const boat = (spec) => object("example.com/v1", "Boat", { spec });
