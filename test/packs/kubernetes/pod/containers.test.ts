import { app, container, init, on, testPods } from "./table.ts";

testPods("containers", {
  "one is enough": [{}],
  "there is none": [{ containers: [] }, "containers containers Required"],
  "no name or image": [{ containers: [{}] }, "containers C.name Required, containers C.image Required"],
  "a name with a dot": [app({ name: "a.b" }), "containers C.name Invalid"],
  "a name in both lists": [init({ name: "app" }), "containers initContainers[0].name Duplicate"],
  "a padded image in a template": [app({ image: " app" })],
  "a padded image in a Pod": [app({ image: " app" }), "containers C.image Invalid", { as: "pod" }],
  "an empty pull policy": [app({ imagePullPolicy: "" })],
  "a pull policy in lower case": [app({ imagePullPolicy: "always" }), "containers C.imagePullPolicy NotSupported"],
  "an unknown message policy": [
    app({ terminationMessagePolicy: "Logs" }),
    "containers C.terminationMessagePolicy NotSupported",
  ],
  "an ephemeral container": [{ ephemeralContainers: [container()] }, "containers ephemeralContainers Forbidden"],
});

const ports = (...list) => app({ ports: list });
const published = { containerPort: 80, hostPort: 8080 };

testPods("ports", {
  "the ends of the range": [ports({ containerPort: 1, hostPort: 0 }, { containerPort: 65535, name: "a".repeat(15) })],
  "past its end": [ports({ containerPort: 65536 }), "container-ports C.ports[0].containerPort Invalid"],
  "no number": [ports({ name: "http" }), "container-ports C.ports[0].containerPort Required"],
  "a name of digits": [ports({ containerPort: 80, name: "80" }), "container-ports C.ports[0].name Invalid"],
  "a long name": [ports({ containerPort: 80, name: "a".repeat(16) }), "container-ports C.ports[0].name Invalid"],
  "a name twice": [
    ports({ containerPort: 1, name: "a" }, { containerPort: 2, name: "a" }),
    "container-ports C.ports[1].name Duplicate",
  ],
  "an unknown protocol": [
    ports({ containerPort: 80, protocol: "tcp" }),
    "container-ports C.ports[0].protocol NotSupported",
  ],
  "a host port twice": [
    ports(published, { ...published, protocol: "TCP" }),
    "container-ports C.ports[1].hostPort Duplicate",
  ],
  "a host port for each protocol": [ports(published, { ...published, protocol: "UDP" })],
  "the host port of an init container": [init({ ports: [published] }, ports(published))],
  "another host port on the host's network": [
    { ...ports(published), hostNetwork: true },
    "container-ports C.ports[0].hostPort Invalid",
  ],
  "a Pod's defaulted host ports": [
    { ...ports({ containerPort: 80 }, { containerPort: 80 }), hostNetwork: true },
    "container-ports C.ports[1].hostPort Duplicate",
    { as: "pod" },
  ],
});

const from = (valueFrom, spec) => app({ env: [{ name: "A", valueFrom }] }, spec);
const FROM = "C.env[0].valueFrom";
const file = { fileKeyRef: { volumeName: "env", path: "a.env", key: "A" } };

testPods("environment", {
  "a relaxed name": [app({ env: [{ name: "1 a:b" }] })],
  "a relaxed name before 1.32": [app({ env: [{ name: "1a" }] }), "environment C.env[0].name Invalid", on(31)],
  "a name with `=`": [app({ env: [{ name: "a=b" }] }), "environment C.env[0].name Invalid"],
  "no name": [app({ env: [{ value: "a" }] }), "environment C.env[0].name Required"],
  "no source": [from({}), `environment ${FROM} Required`],
  "a value and a source": [
    app({ env: [{ name: "A", value: "a", valueFrom: { fieldRef: { fieldPath: "spec.host" } } }] }),
    `environment ${FROM} Invalid`,
  ],
  "one label": [from({ fieldRef: { fieldPath: "metadata.labels['a/b']" } })],
  "all labels": [
    from({ fieldRef: { fieldPath: "metadata.labels" } }),
    `environment ${FROM}.fieldRef.fieldPath NotSupported`,
  ],
  "a bad label": [
    from({ fieldRef: { fieldPath: "metadata.labels['a b']" } }),
    `environment ${FROM}.fieldRef.fieldPath Invalid`,
  ],
  "a divisor in another spelling": [from({ resourceFieldRef: { resource: "limits.memory", divisor: "1024Ki" } })],
  "bytes as the divisor of cpu": [
    from({ resourceFieldRef: { resource: "limits.cpu", divisor: "1Mi" } }),
    `environment ${FROM}.resourceFieldRef.divisor Invalid`,
  ],
  "a bare resource": [
    from({ resourceFieldRef: { resource: "cpu" } }),
    `environment ${FROM}.resourceFieldRef.resource NotSupported`,
  ],
  "a bad key": [from({ secretKeyRef: { name: "a", key: "a/b" } }), `environment ${FROM}.secretKeyRef.key Invalid`],
  "a file, whose gate is off": [
    from(file),
    `environment ${FROM} Required, gated-pod-field ${FROM}.fileKeyRef Forbidden?`,
  ],
  "a file from 1.35": [from(file, { volumes: [{ name: "env" }] }), "", on(35)],
  "a file of no volume": [from(file), `environment ${FROM}.fileKeyRef.volumeName NotFound`, on(35)],
  "a bare prefix": [app({ envFrom: [{ prefix: "A" }] }), "environment C.envFrom[0] Required"],
  "a source with a bad name": [
    app({ envFrom: [{ secretRef: { name: "A" } }] }),
    "environment C.envFrom[0].secretRef.name Invalid",
  ],
});

const tcp = { tcpSocket: { port: 80 } };
const sleeps = (seconds, spec) => app({ lifecycle: { preStop: { sleep: { seconds } } } }, spec);

testPods("probes and hooks", {
  "zeros, which get defaults": [app({ livenessProbe: { ...tcp, periodSeconds: 0, successThreshold: 0 } })],
  "no action": [app({ livenessProbe: {} }), "probes C.livenessProbe Required"],
  "two actions": [
    app({ startupProbe: { ...tcp, exec: { command: ["a"] } } }),
    "probes C.startupProbe.tcpSocket Forbidden",
  ],
  "no command": [app({ startupProbe: { exec: {} } }), "probes C.startupProbe.exec.command Required"],
  "a quoted port": [app({ livenessProbe: { httpGet: { port: "80" } } }), "probes C.livenessProbe.httpGet.port Invalid"],
  "no grpc port": [app({ livenessProbe: { grpc: {} } }), "probes C.livenessProbe.grpc.port Required"],
  "a bad header": [
    app({ livenessProbe: { httpGet: { port: "http", httpHeaders: [{ name: "a_b" }] } } }),
    "probes C.livenessProbe.httpGet.httpHeaders[0].name Invalid",
  ],
  "a negative delay": [
    app({ startupProbe: { ...tcp, periodSeconds: -1 } }),
    "probes C.startupProbe.periodSeconds Invalid",
  ],
  "two successes to be ready": [app({ readinessProbe: { ...tcp, successThreshold: 2 } })],
  "two to be live": [
    app({ livenessProbe: { ...tcp, successThreshold: 2 } }),
    "probes C.livenessProbe.successThreshold Invalid",
  ],
  "a grace period for readiness": [
    app({ readinessProbe: { ...tcp, terminationGracePeriodSeconds: 1 } }),
    "probes C.readinessProbe.terminationGracePeriodSeconds Forbidden",
  ],
  "on an init container": [
    init({ startupProbe: tcp, lifecycle: {} }),
    "probes initContainers[0].startupProbe Forbidden, lifecycle-hooks initContainers[0].lifecycle Forbidden",
  ],
  "on a sidecar": [init({ restartPolicy: "Always", startupProbe: tcp, lifecycle: { preStop: tcp } })],
  "a sleep of the whole grace period": [sleeps(30)],
  "a longer one": [
    sleeps(6, { terminationGracePeriodSeconds: 5 }),
    "lifecycle-hooks C.lifecycle.preStop.sleep.seconds Invalid",
  ],
  "no sleep": [sleeps(0)],
  "no sleep before 1.33": [sleeps(0), "lifecycle-hooks C.lifecycle.preStop.sleep.seconds Invalid", on(32)],
});

const resizes = { resizePolicy: [{ resourceName: "cpu", restartPolicy: "RestartContainer" }] };
const rules = { restartPolicyRules: [{ action: "Restart", exitCodes: { operator: "In", values: [1] } }] };

testPods("restarts", {
  "an unknown policy": [{ restartPolicy: "never" }, "restart-policy restartPolicy NotSupported"],
  "a resize that restarts": [app(resizes)],
  "in a pod that never does": [
    app(resizes, { restartPolicy: "Never" }),
    "resize-policy C.resizePolicy[0].restartPolicy Invalid",
  ],
  "a container's policy, which is dropped": [
    app({ restartPolicy: "Sometimes" }),
    "gated-pod-field C.restartPolicy Forbidden?",
  ],
  "and kept from 1.35": [app({ restartPolicy: "Sometimes" }), "restart-policy C.restartPolicy NotSupported", on(35)],
  "rules with a policy": [app({ ...rules, restartPolicy: "Never" }), "", on(35)],
  "an init container's rules without a policy": [
    init(rules),
    "restart-policy initContainers[0].restartPolicy Required",
    on(35),
  ],
  "rules on a sidecar": [
    init({ ...rules, restartPolicy: "Always" }),
    "restart-policy initContainers[0].restartPolicyRules Forbidden",
    on(35),
  ],
  "rules without one": [app(rules), "restart-policy C.restartPolicy Required", on(34, { ContainerRestartRules: true })],
});

testPods(
  "the strict dialect",
  {
    "a relaxed variable": [
      app({ envFrom: [{ prefix: "1", secretRef: { name: "a" } }] }),
      "operator C.envFrom[0].prefix Invalid",
    ],
    "an underscore in a search": [{ dnsConfig: { searches: ["_a.b"] } }, "operator dnsConfig.searches[0] Invalid"],
    "no sleep": [sleeps(0), "operator C.lifecycle.preStop.sleep.seconds Invalid"],
    "a sidecar that resizes": [
      init({ ...resizes, restartPolicy: "Always" }),
      "operator initContainers[0].resizePolicy Forbidden",
    ],
    "a container's policy": [app({ restartPolicy: "Always" }), "operator C.restartPolicy Invalid"],
    "an init container's": [init({ restartPolicy: "Never" }), "operator initContainers[0].restartPolicy NotSupported"],
    "an image volume": [
      { volumes: [{ name: "a", image: { reference: "a" } }] },
      "operator volumes[0].image.pullPolicy Required",
    ],
    "a bad host name": [{ hostnameOverride: "A" }, "operator hostnameOverride Invalid"],
    "a stop signal": [app({ lifecycle: { stopSignal: "SIGHUP" } }), "operator C.lifecycle.stopSignal Forbidden"],
    "one for Linux": [app({ lifecycle: { stopSignal: "SIGRTMIN+15" } }, { os: { name: "linux" } })],
    "a file of variables": [from(file, { volumes: [{ name: "env" }] })],
    "SELinux by mount option": [{ securityContext: { seLinuxChangePolicy: "MountOption" } }],
  },
  { strict: true },
);
