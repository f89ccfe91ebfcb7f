import { expect, test } from "vitest";
import {
  serviceLoadBalancer,
  servicePorts,
  serviceSelector,
  serviceTraffic,
  serviceType,
} from "../../../../src/packs/kubernetes/network/service.ts";
import { serviceAddresses, serviceUpdate } from "../../../../src/packs/kubernetes/network/service-addresses.ts";
import {
  serviceAmbiguousAddress,
  serviceIgnoredField,
  serviceNodePortRange,
} from "../../../../src/packs/kubernetes/network/service-warnings.ts";
import { finds, testRule } from "../../../support/rules.ts";
import { applied, on } from "./support.ts";

const service = (spec = {}, annotations = {}) => ({
  metadata: { annotations },
  spec: { ports: [{ port: 80 }], ...spec },
});
const balancer = (spec = {}, annotations = {}) => service({ type: "LoadBalancer", ...spec }, annotations);
const ports = (...list) => service({ ports: list });
const alias = (spec = {}) => service({ type: "ExternalName", externalName: "db.example.com.", ...spec });
const RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges";

testRule(serviceType, {
  allowed: { "a host with a final dot": alias() },
  denied: {
    "an unknown type": finds(service({ type: "Nodeport" }), "spec.type NotSupported"),
    "a URL": finds(alias({ externalName: "https://db.example.com" }), "spec.externalName Invalid"),
    "no host": finds(alias({ externalName: "" }), "spec.externalName Required"),
  },
});

testRule(serviceSelector, {
  denied: { "a bad label value": finds(service({ selector: { app: "a b" } }), "spec.selector.app Invalid") },
});

testRule(servicePorts, {
  allowed: {
    "headless with no ports": service({ clusterIP: "None", ports: [] }),
    "one port in two protocols": ports({ name: "a", port: 53 }, { name: "b", port: 53, protocol: "UDP" }),
    "a target of 0": ports({ port: 65535, targetPort: 0 }),
  },
  denied: {
    "no ports": finds(ports(), "spec.ports Required"),
    "a second port with no name": finds(ports({ name: "a", port: 1 }, { port: 2 }), "spec.ports[1].name Required"),
    "a name twice": finds(ports({ name: "a", port: 1 }, { name: "a", port: 2 }), "spec.ports[1].name Duplicate"),
    "a port twice": finds(ports({ name: "a", port: 1 }, { name: "b", port: 1 }), "spec.ports[1].port Duplicate"),
    "a port too high": finds(ports({ port: 65536, targetPort: 80 }), "spec.ports[0].port Invalid"),
    "no port, and so no target": finds(ports({}), "spec.ports[0].port Required", "spec.ports[0].targetPort Invalid"),
    "a quoted target": finds(ports({ port: 80, targetPort: "8080" }), "spec.ports[0].targetPort Invalid"),
    "a lower-case protocol": finds(ports({ port: 80, protocol: "tcp" }), "spec.ports[0].protocol NotSupported"),
    "a bad appProtocol": finds(ports({ port: 80, appProtocol: "a b" }), "spec.ports[0].appProtocol Invalid"),
    "a node port on ClusterIP": finds(ports({ port: 80, nodePort: 30080 }), "spec.ports[0].nodePort Forbidden"),
    "a node port twice": finds(
      balancer({ ports: [1, 2].map((port) => ({ name: `p${port}`, port, nodePort: 30080 })) }),
      "spec.ports[1].nodePort Duplicate",
    ),
  },
});

const affinity = (timeoutSeconds) =>
  service({ sessionAffinity: "ClientIP", sessionAffinityConfig: { clientIP: { timeoutSeconds } } });
testRule(serviceTraffic, {
  allowed: {
    "an external policy with external addresses": service({
      externalIPs: ["192.0.2.1"],
      externalTrafficPolicy: "Local",
    }),
    "a day of affinity": affinity(86400),
    "a distribution that 1.30 drops": { object: service({ trafficDistribution: "Near" }), target: on(30) },
  },
  denied: {
    "a longer affinity": finds(affinity(86401), "spec.sessionAffinityConfig.clientIP.timeoutSeconds Invalid"),
    "an external policy on ClusterIP": finds(
      service({ externalTrafficPolicy: "Local" }),
      "spec.externalTrafficPolicy Invalid",
    ),
    "an unknown internal policy": finds(
      service({ internalTrafficPolicy: "Node" }),
      "spec.internalTrafficPolicy NotSupported",
    ),
    "an unknown distribution": finds(service({ trafficDistribution: "Near" }), "spec.trafficDistribution NotSupported"),
    "topology annotations that differ": finds(
      service(
        {},
        { "service.kubernetes.io/topology-mode": "Auto", "service.kubernetes.io/topology-aware-hints": "off" },
      ),
      "metadata.annotations[service.kubernetes.io/topology-mode] Invalid",
    ),
  },
});

testRule(serviceLoadBalancer, {
  allowed: {
    "padded ranges": balancer({ loadBalancerSourceRanges: [" 10.0.0.0/8 "] }),
    "annotated ranges": balancer({}, { [RANGES]: "10.0.0.0/8, fd00::/8" }),
    "a health check with Local": balancer({ externalTrafficPolicy: "Local", healthCheckNodePort: 30001 }),
  },
  denied: {
    "an address as a range": finds(
      balancer({ loadBalancerSourceRanges: ["10.0.0.1"] }),
      "spec.loadBalancerSourceRanges[0] Invalid",
    ),
    "a bad annotated range": finds(balancer({}, { [RANGES]: "all" }), `metadata.annotations[${RANGES}] Invalid`),
    "a health check on a node port": finds(
      balancer({ externalTrafficPolicy: "Local", healthCheckNodePort: 30001, ports: [{ port: 80, nodePort: 30001 }] }),
      "spec.ports[0].nodePort Invalid",
    ),
    "a health check without Local": finds(balancer({ healthCheckNodePort: 30001 }), "spec.healthCheckNodePort Invalid"),
    "its settings on another type": finds(
      service({
        loadBalancerClass: "a",
        allocateLoadBalancerNodePorts: false,
        loadBalancerSourceRanges: ["10.0.0.0/8"],
      }),
      "spec.loadBalancerClass Forbidden",
      "spec.allocateLoadBalancerNodePorts Forbidden",
      "spec.loadBalancerSourceRanges Forbidden",
    ),
  },
});

const dual = { clusterIP: "10.0.0.1", clusterIPs: ["10.0.0.1", "fd00::1"], ipFamilyPolicy: "RequireDualStack" };
testRule(serviceAddresses, {
  allowed: {
    "two families": service({ ...dual, ipFamilies: ["IPv4", "IPv6"] }),
    "two families, headless and with no selector": service({ clusterIP: "None", ipFamilies: ["IPv4", "IPv6"] }),
  },
  denied: {
    "none in lower case": finds(service({ clusterIP: "none" }), "spec.clusterIP Invalid"),
    "a headless load balancer": finds(balancer({ clusterIP: "None" }), "spec.clusterIP Invalid"),
    "an address for an alias": finds(alias({ clusterIP: "None" }), "spec.clusterIP Forbidden"),
    "a list with no clusterIP": finds(service({ clusterIPs: ["10.0.0.1"] }), "spec.clusterIPs Invalid"),
    "two of a family": finds(service({ ...dual, clusterIPs: ["10.0.0.1", "10.0.0.2"] }), "spec.clusterIPs Invalid"),
    "the other family": finds(service({ clusterIP: "10.0.0.1", ipFamilies: ["IPv6"] }), "spec.clusterIP Invalid"),
    "two families in a single stack": finds(service({ ipFamilies: ["IPv4", "IPv6"] }), "spec.ipFamilyPolicy Invalid"),
    "addresses out of reach": finds(
      service({ externalIPs: ["127.0.0.1", "::ffff:127.0.0.1", "0.0.0.0", "fe80::1", "host"] }),
      ...[0, 1, 2, 3, 4].map((index) => `spec.externalIPs[${index}] Invalid`),
    ),
  },
});

const local = (healthCheckNodePort) => balancer({ externalTrafficPolicy: "Local", healthCheckNodePort });
testRule(serviceUpdate, {
  allowed: {
    "the address left out": { object: service(), old: service({ clusterIP: "10.0.0.1" }) },
    "an address for a former alias": { object: service({ clusterIP: "10.0.0.1" }), old: alias() },
    "a second address": { object: service(dual), old: service({ clusterIP: "10.0.0.1" }) },
  },
  denied: {
    "becoming headless": { ...finds(service({ clusterIP: "None" }), "spec.clusterIP Invalid"), old: service() },
    "an address, where the allocated one is not known": {
      object: service({ clusterIP: "10.0.0.1" }),
      old: service(),
      causes: [{ field: "spec.clusterIP", severity: "warning" }],
    },
    "the same, as copied from the cluster": {
      object: service({ clusterIP: "10.0.0.1", clusterIPs: ["10.0.0.1"], ipFamilies: ["IPv4"] }),
      old: service(),
      causes: [{ field: "spec.clusterIPs[0]", severity: "warning" }],
    },
    "another address": {
      ...finds(service({ clusterIP: "10.0.0.2" }), "spec.clusterIP Invalid"),
      old: service({ clusterIP: "10.0.0.1" }),
    },
    "a class, later": {
      ...finds(balancer({ loadBalancerClass: "a" }), "spec.loadBalancerClass Invalid"),
      old: balancer(),
    },
    "another health check port": { ...finds(local(30002), "spec.healthCheckNodePort Forbidden"), old: local(30001) },
  },
});

testRule(serviceIgnoredField, {
  allowed: { "affinity with an address": affinity(60) },
  denied: {
    "affinity, headless": finds(
      service({ clusterIP: "None", sessionAffinity: "ClientIP" }),
      "spec.sessionAffinity Invalid",
    ),
    "a host on another type": finds(service({ externalName: "a.example" }), "spec.externalName Invalid"),
  },
});

testRule(serviceNodePortRange, {
  allowed: { "the last usual port": balancer({ ports: [{ port: 80, nodePort: 32767 }] }) },
  denied: {
    "a low port": finds(balancer({ ports: [{ port: 80, nodePort: 8080 }] }), "spec.ports[0].nodePort Invalid"),
  },
});

testRule(serviceAmbiguousAddress, {
  allowed: { "a plain range": balancer({ loadBalancerSourceRanges: ["10.0.0.0/8"] }) },
  denied: {
    "leading zeros": finds(service({ externalIPs: ["192.0.2.010"] }), "spec.externalIPs[0] Invalid"),
    "host bits": finds(
      balancer({ loadBalancerSourceRanges: ["10.0.0.1/8"] }),
      "spec.loadBalancerSourceRanges[0] Invalid",
    ),
  },
});

const stored = {
  metadata: { name: "example", uid: "1" },
  spec: {
    type: "LoadBalancer",
    clusterIP: "10.0.0.1",
    externalTrafficPolicy: "Local",
    healthCheckNodePort: 30001,
    ports: [{ port: 80, nodePort: 30080 }],
  },
};

test("a Service keeps what was allocated to it", async () => {
  const { object } = await applied(
    "v1",
    "Service",
    { spec: { clusterIP: "", ports: [{ port: 80, nodePort: 0 }] } },
    stored,
  );
  expect(object.spec).toMatchObject(stored.spec);
});

test("a Service loses what only its old type needed", async () => {
  const { verdict, object } = await applied("v1", "Service", { spec: { type: "ClusterIP" } }, stored);
  expect(verdict).toBe("allowed");
  expect(object.spec).toEqual({
    type: "ClusterIP",
    clusterIP: "10.0.0.1",
    clusterIPs: ["10.0.0.1"],
    ipFamilyPolicy: "SingleStack",
    internalTrafficPolicy: "Cluster",
    sessionAffinity: "None",
    ports: [{ port: 80, protocol: "TCP", targetPort: 80 }],
  });
});
