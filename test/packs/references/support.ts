const object =
  (apiVersion: string, kind: string) =>
  (name: string, fields: object = {}, metadata: object = {}) => ({
    apiVersion,
    kind,
    metadata: { name, ...metadata },
    ...fields,
  });

export const configMap = object("v1", "ConfigMap");
export const secret = object("v1", "Secret");
export const custom = (apiVersion: string, kind: string, name: string, spec: object = {}) =>
  object(apiVersion, kind)(name, { spec });

export const service = (name: string, spec: object = {}, metadata: object = {}) =>
  object("v1", "Service")(name, { spec: { ports: [{ name: "http", port: 80 }], ...spec } }, metadata);

export const pod = (container: object, spec: object = {}) =>
  object("v1", "Pod")("web", { spec: { containers: [{ name: "app", image: "app:1", ...container }], ...spec } });

export const deployment = (name: string, labels: object, container: object = {}) =>
  custom("apps/v1", "Deployment", name, {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: pod(container).spec },
  });

export const reading = (name: string, key = "token") => ({
  env: [{ name: "TOKEN", valueFrom: { secretKeyRef: { name, key } } }],
});
