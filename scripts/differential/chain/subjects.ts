// Objects that are mostly valid, and differ in what the plugins look at.
import type { JsonObject } from "../../../src/util/json.ts";
import type { Choices } from "./choices.ts";
import { object } from "./settings.ts";

/** One in so many objects has each field that a plugin may refuse. */
const RARELY = 30;

function resources(draw: Choices): JsonObject {
  const [low, high] = draw.among<[string, string]>(
    ["0", "1"],
    ["100m", "250m"],
    ["250m", "1"],
    ["500m", "1"],
    ["1", "2"],
  );
  const amounts = (cpu: string, memory: string) => ({
    ...(!draw.oneIn(6) && { cpu }),
    ...(!draw.oneIn(6) && { memory }),
  });
  const extra = draw.some(12, { "example.com/gpu": draw.among("1", "2"), "ephemeral-storage": draw.storage() });
  return {
    ...(!draw.oneIn(5) && { requests: amounts(low, "64Mi") }),
    ...(!draw.oneIn(5) && { limits: { ...amounts(high, draw.memory()), ...extra } }),
  };
}

const shared = (draw: Choices) =>
  draw.some(RARELY, {
    runAsUser: draw.among(0, 1000),
    runAsNonRoot: draw.among(true, false),
    seccompProfile: { type: draw.among("Unconfined", "RuntimeDefault") },
    appArmorProfile: { type: draw.among("Unconfined", "RuntimeDefault") },
    seLinuxOptions: draw.among<JsonObject>(
      { type: "container_engine_t" },
      { type: "container_t" },
      { user: "u" },
      { level: "s0" },
    ),
  });

function container(name: string, draw: Choices): JsonObject {
  const add = draw.oneIn(10) ? [draw.among("NET_BIND_SERVICE", "CHOWN", "NET_ADMIN")] : [];
  const hardened = { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"], add } };
  const context = draw.oneIn(10) ? draw.some(2, { privileged: draw.oneIn(2), capabilities: { add } }) : hardened;
  const secret = draw.among("own", "other");
  return {
    name,
    image: "app:1",
    resources: resources(draw),
    securityContext: { ...context, ...shared(draw) },
    ...draw.some(RARELY, {
      ports: [{ containerPort: 80, hostPort: draw.among(0, 8080) }],
      envFrom: [{ secretRef: { name: secret } }],
      env: [{ name: "A", valueFrom: { secretKeyRef: { name: secret, key: "a" } } }],
      ...(name === "app" && { livenessProbe: { tcpSocket: { port: 80, host: draw.among("", "10.0.0.1") } } }),
    }),
  };
}

function pod(draw: Choices): JsonObject {
  const sysctls = [{ name: `net.ipv4.${draw.among("tcp_rmem", "tcp_fin_timeout", "ip_forward")}`, value: "1" }];
  const base: JsonObject = draw.oneIn(10) ? {} : { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" } };
  const source = draw.among<JsonObject>(
    { hostPath: { path: "/a" } },
    { nfs: { server: "a", path: "/a" } },
    { secret: { secretName: "other" } },
    {},
  );
  const term = { topologyKey: "zone", ...draw.some(2, { namespaces: ["other"] }) };
  const initial = (name: string) => ({ ...container(name, draw), ...draw.some(2, { restartPolicy: "Always" }) });
  const spec = {
    containers: ["app", "second"].slice(0, draw.among(1, 1, 2)).map((name) => container(name, draw)),
    initContainers: ["first", "then"].slice(0, draw.among(0, 0, 0, 1, 2)).map(initial),
    securityContext: { ...base, ...shared(draw), ...draw.some(RARELY, { sysctls }) },
    ...draw.some(4, {
      serviceAccountName: draw.among("app", "app", "app", "default", "gone"),
      priorityClassName: draw.among("high", "high", "normal", "system-node-critical", "gone"),
      runtimeClassName: draw.among("vm", "vm", "vm", "plain", "gone"),
      activeDeadlineSeconds: 60,
    }),
    ...draw.some(10, {
      volumes: [{ name: "v", ...source }],
      resources: { limits: { cpu: draw.among("2", "3"), memory: "2Gi" } },
      affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } },
      tolerations: [
        {
          key: draw.among("vm", "node.kubernetes.io/not-ready"),
          operator: "Exists",
          ...draw.some(2, { effect: "NoExecute" }),
        },
      ],
    }),
    ...draw.some(RARELY, {
      [draw.among("hostPID", "hostIPC", "hostNetwork")]: true,
      hostUsers: false,
      priority: draw.among(10, 500),
      preemptionPolicy: "Never",
      overhead: { cpu: "0.25", memory: "64Mi" },
      nodeSelector: { runtime: draw.among("vm", "plain") },
      imagePullSecrets: [{ name: draw.among("own", "other") }],
      automountServiceAccountToken: draw.oneIn(2),
    }),
  };
  const annotations = draw.some(RARELY, {
    "seccomp.security.alpha.kubernetes.io/pod": draw.among("runtime/default", "unconfined"),
    "container.apparmor.security.beta.kubernetes.io/app": draw.among("runtime/default", "unconfined"),
  });
  return object("v1", "Pod", "subject", { spec }, { labels: { app: "web" }, annotations });
}

function claim(draw: Choices): JsonObject {
  const named = draw.some(2, { storageClassName: draw.among("", "fast", "slow", "gone") });
  const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: draw.storage() } }, ...named };
  return object("v1", "PersistentVolumeClaim", "subject", { spec });
}

function service(draw: Choices): JsonObject {
  const type = draw.among("ClusterIP", "NodePort", "LoadBalancer");
  const ports = [80, 81, 82].slice(0, draw.among(1, 2, 3)).map((port) => ({ name: `p${port}`, port }));
  const allocation = type === "LoadBalancer" && draw.some(2, { allocateLoadBalancerNodePorts: false });
  return object("v1", "Service", "subject", { spec: { type, ports, ...allocation } });
}

export const subjectOf = (draw: Choices): JsonObject =>
  draw.oneIn(8) ? claim(draw) : draw.oneIn(10) ? service(draw) : pod(draw);
