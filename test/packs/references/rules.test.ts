import { references } from "../../../src/packs/references/index.ts";
import { finds, rulesOf } from "../../support/rules.ts";
import { configMap, custom, deployment, pod, reading, secret, service } from "./support.ts";

const { testRuleOf } = rulesOf(references);
const given = (object: object, ...existing: object[]) => ({ object, existing });

const image = "spec.containers[0].image";
testRuleOf("image", {
  allowed: {
    "has a host, a tag and a digest": pod({ image: `example.com:5000/team/app:1.2@sha256:${"a".repeat(64)}` }),
    "has a host in capitals": pod({ image: "Example.com/app" }),
    "is a word for a tool to replace": pod({ image: "IMAGE_NAME" }),
    "holds a variable": pod({ image: "app:$(TAG)" }),
    "is for ko to build": pod({ image: "ko://example.com/cmd/app" }),
  },
  denied: {
    "has a plus sign in its tag": finds(pod({ image: "app:1.2+build" }), image),
    "has capitals in its path": finds(pod({ image: "example.com/myTeam/app:1" }), image),
    "has an empty tag": finds(pod({ image: "app:" }), image),
    "has a scheme": finds(pod({ image: "https://example.com/app" }), image),
    "has a short digest": finds(pod({ image: "app@sha256:abc" }), image),
  },
});

const ports = [{ name: "http", containerPort: 80 }];
testRuleOf("probe-port", {
  allowed: { "names a port of its container": pod({ ports, readinessProbe: { httpGet: { port: "http" } } }) },
  denied: {
    "names another": finds(
      pod({ ports, readinessProbe: { httpGet: { port: "web" } } }),
      "spec.containers[0].readinessProbe.httpGet.port NotFound",
    ),
    "is a hook's": finds(
      pod({ lifecycle: { preStop: { httpGet: { port: "http" } } } }),
      "spec.containers[0].lifecycle.preStop.httpGet.port NotFound",
    ),
  },
});

const token = secret("api", { stringData: { token: "x" } });
const keyRef = "spec.containers[0].env[0].valueFrom.secretKeyRef";
const mounting = (volume: object) =>
  pod({ volumeMounts: [{ name: "v", mountPath: "/v" }] }, { volumes: [{ name: "v", ...volume }] });
testRuleOf("config-map-or-secret", {
  allowed: {
    "the Secret has the key": given(pod(reading("api")), token),
    "no Secret is in sight": pod(reading("api")),
    "it is optional": given(pod({ envFrom: [{ secretRef: { name: "apis", optional: true } }] }), token),
    "the Secret is there to be filled": given(pod(reading("api")), secret("api")),
    "no container mounts the volume": given(pod({}, { volumes: [{ name: "v", secret: { secretName: "db" } }] }), token),
    "a pull secret is missing, as it often is": given(pod({}, { imagePullSecrets: [{ name: "registry" }] }), token),
  },
  denied: {
    "the Secret lacks the key": finds(given(pod(reading("api", "password")), token), `${keyRef}.key NotFound`),
    "the cluster has other Secrets only": finds(given(pod(reading("db")), token), `${keyRef}.name NotFound`),
    "a projected ConfigMap lacks a key": finds(
      given(
        mounting({ projected: { sources: [{ configMap: { name: "a", items: [{ key: "y", path: "y" }] } }] } }),
        configMap("a", { data: { x: "" } }),
      ),
      "spec.volumes[0].projected.sources[0].configMap.items[0].key NotFound",
    ),
  },
});

const claim = custom("v1", "PersistentVolumeClaim", "data");
testRuleOf("claim", {
  allowed: { "the claim exists": given(mounting({ persistentVolumeClaim: { claimName: "data" } }), claim) },
  denied: {
    "its name is misspelt": finds(
      given(mounting({ persistentVolumeClaim: { claimName: "date" } }), claim),
      "spec.volumes[0].persistentVolumeClaim.claimName NotFound",
    ),
  },
});

const web = deployment("web", { app: "web" }, { ports });
const selecting = (selector: object, targetPort: string | number = 80, name = "web") =>
  service(name, { selector, ports: [{ port: 80, targetPort }] });
testRuleOf("service-pods", {
  allowed: {
    "it selects the pods, and names their port": given(selecting({ app: "web" }, "http"), web),
    "nothing like its pods is in sight": given(selecting({ app: "db" }, 80, "db"), web),
    "a controller adds the other label": given(selecting({ app: "web", role: "leader" }), web),
    "it selects one pod of a set": given(selecting({ app: "web", "statefulset.kubernetes.io/pod-name": "web-0" }), web),
  },
  denied: {
    "the workload of its name has another label": finds(
      given(selecting({ app: "www" }), web),
      "spec.selector.app NotFound",
    ),
    "no pod has the port": finds(given(selecting({ app: "web" }, "metrics"), web), "spec.ports[0].targetPort NotFound"),
    "a key is misspelt": finds(given(selecting({ apps: "web" }, 80, "front"), web), "spec.selector.apps NotFound"),
  },
});

const exposed = (name: string, nodePort: number) =>
  service(name, { type: "NodePort", ports: [{ port: 80, nodePort }] });
testRuleOf("node-port", {
  allowed: {
    "the port is free": given(exposed("web", 30001), exposed("db", 30002)),
    "it is its own": given(exposed("web", 30001), exposed("web", 30001)),
  },
  denied: {
    "another Service has it": finds(given(exposed("web", 30001), exposed("db", 30001)), "spec.ports[0].nodePort"),
  },
});

const ingress = (name: string, port: object) => ({ spec: { defaultBackend: { service: { name, port } } } });
testRuleOf("ingress", {
  allowed: {
    "the Service has the port": given(ingress("web", { number: 80 }), service("web")),
    "it names an action of a load balancer": given(ingress("redirect", { name: "use-annotation" }), service("web")),
  },
  denied: {
    "the Service has another port": finds(
      given(ingress("web", { number: 8080 }), service("web")),
      "spec.defaultBackend.service.port.number NotFound",
    ),
    "its name is misspelt": finds(
      given(ingress("webb", { name: "http" }), service("web")),
      "spec.defaultBackend.service.name NotFound",
    ),
  },
});

const route = (backend: object) => ({ spec: { rules: [{ backendRefs: [backend] }] } });
testRuleOf("route", {
  allowed: {
    "the Service has the port": given(route({ name: "web", port: 80 }), service("web")),
    "the backend is no Service": given(route({ group: "example.com", kind: "Bucket", name: "files" }), service("web")),
  },
  denied: {
    "the Service has another port": finds(
      given(route({ name: "web", port: 81 }), service("web")),
      "spec.rules[0].backendRefs[0].port NotFound",
    ),
    "a Route of OpenShift names another": finds(
      given(
        custom("route.openshift.io/v1", "Route", "web", { to: { name: "web" }, port: { targetPort: "https" } }),
        service("web"),
      ),
      "spec.port.targetPort NotFound",
    ),
  },
});

const scaling = (kind: string) => ({
  spec: { maxReplicas: 3, scaleTargetRef: { apiVersion: "apps/v1", kind, name: "web" } },
});
testRuleOf("autoscaler-target", {
  allowed: { "the workload exists": given(scaling("Deployment"), web) },
  denied: { "it is of another kind": finds(given(scaling("StatefulSet"), web), "spec.scaleTargetRef.name NotFound") },
});
