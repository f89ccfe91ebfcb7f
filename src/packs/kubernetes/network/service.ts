import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { checkLabels } from "../../../field/labels.ts";
import { checkName, dns1123LabelFault, dns1123SubdomainFault, qualifiedNameFault } from "../../../field/names.ts";
import { duplicate, forbidden, invalid, type Problem, quote } from "../../../field/problem.ts";
import {
  inRange,
  needed,
  neededName,
  notAllowed,
  oneOf,
  oneOfIfPresent,
  port,
  portOrName,
  uniqueBy,
} from "../checks.ts";
import { isOn, releaseOf } from "../gates.ts";
import { type EndpointPort, Service, type ServicePort } from "../kinds.generated.ts";
import { PROTOCOLS } from "../pod/containers.ts";
import { checkRange } from "./addresses.ts";
import {
  allocatesNodePorts,
  hasClusterIP,
  hasHealthCheck,
  hasNodePorts,
  isExposed,
  isHeadless,
  isLoadBalancer,
  SERVICE_TYPES,
} from "./service-traits.ts";

export const TOPOLOGY_HINTS = "service.kubernetes.io/topology-aware-hints";
export const TOPOLOGY_MODE = "service.kubernetes.io/topology-mode";
export const SOURCE_RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges";
const KUBELET_PORT = 10_250;
const ONE_DAY = 86_400;

/** What the ports of a Service and of its Endpoints have in common. */
export function* checkNamedPorts(ports: Field<readonly EndpointPort[]>): Iterable<Problem> {
  const items = ports.items();
  for (const item of items) {
    const name = item.get("name");
    if (name.value) yield* checkName(name, dns1123LabelFault);
    else if (items.length > 1) yield* needed(name, "when there are several ports, each needs a name");
    yield* needed(item.get("port"));
    yield* port(item.get("port"));
    yield* oneOf(item.get("protocol"), PROTOCOLS);
    yield* checkName(item.get("appProtocol"), qualifiedNameFault);
  }
}

export const serviceType = defineRule({
  id: "kubernetes/service-type",
  kind: Service,
  effect: "refused",
  summary: "A Service has a known type, and one of type `ExternalName` names a host.",
  *check(service) {
    const spec = service.get("spec");
    yield* oneOf(spec.get("type"), SERVICE_TYPES);
    if (spec.value?.type !== "ExternalName") return;
    for (const problem of neededName(spec.get("externalName"), (host) =>
      dns1123SubdomainFault(host.replace(/\.$/, "")),
    )) {
      yield { ...problem, help: "give a host name alone, with no scheme, port or path" };
    }
  },
});

export const serviceSelector = defineRule({
  id: "kubernetes/service-selector",
  kind: Service,
  effect: "refused",
  summary: "A Service's selector is a map of labels.",
  check: (service) => checkLabels(service.get("spec").get("selector")),
});

/** A new Service is given one node port for each `port`, so a repeated `port` repeats that too. */
function* checkRepeatedPorts(items: readonly Field<ServicePort>[], allocating: boolean): Iterable<Problem> {
  const earlier = new Map<string, ServicePort>();
  for (const item of items) {
    if (!item.value?.port) continue;
    const { port, protocol, nodePort } = item.value;
    const twin = earlier.get(`${port}/${protocol}`);
    earlier.set(`${port}/${protocol}`, item.value);
    if (!twin) continue;
    const problem = duplicate(item.get("port"), `the \`port\` ${port} is used more than once with ${quote(protocol)}`);
    if (!allocating || (nodePort && twin.nodePort)) yield problem;
    else
      yield { ...problem, message: `${problem.message}, and so is its node port`, namedAs: item.get("nodePort").path };
  }
}

/** A new Service can share a node port between protocols only for one `port`: it is allocated once for each. */
function* checkRepeatedNodePorts(items: readonly Field<ServicePort>[], allocating: boolean): Iterable<Problem> {
  const owners = new Map<number, number | undefined>();
  const taken = new Set<string>();
  for (const item of items) {
    const { port, nodePort, protocol } = item.value ?? {};
    if (!nodePort) continue;
    if (!owners.has(nodePort)) owners.set(nodePort, port);
    if (taken.has(`${nodePort}/${protocol}`)) {
      yield duplicate(
        item.get("nodePort"),
        `the \`nodePort\` ${nodePort} is used more than once with ${quote(protocol)}`,
      );
    } else if (allocating && owners.get(nodePort) !== port) {
      yield invalid(
        item.get("nodePort"),
        `the \`nodePort\` ${nodePort} is already given to port ${owners.get(nodePort)}`,
        {
          help: "two protocols can share a node port only if they share their `port` too",
        },
      );
    }
    taken.add(`${nodePort}/${protocol}`);
  }
}

export const servicePorts = defineRule({
  id: "kubernetes/service-ports",
  upstream: { function: "validateServicePort" },
  kind: Service,
  effect: "refused",
  summary: "A Service has valid, distinct ports, and node ports only if its type has them.",
  *check(service, { old }) {
    const spec = service.get("spec");
    const traits = spec.value ?? {};
    const ports = spec.get("ports");
    if (hasClusterIP(traits) && !isHeadless(traits)) {
      yield* needed(ports, "only a headless Service (`clusterIP: None`) or an `ExternalName` can do without ports");
    }
    yield* checkNamedPorts(ports);
    yield* uniqueBy(ports, (item) => item.get("name"), "port name");
    const items = ports.items();
    for (const item of items) {
      const help = item.value?.targetPort === (item.value?.port ?? 0) ? "it defaults to `port`" : undefined;
      for (const problem of portOrName(item.get("targetPort"))) yield { help, ...problem };
      if (traits.type === "ClusterIP" && item.value?.nodePort) {
        yield* notAllowed(
          item.get("nodePort"),
          "on a Service of type `ClusterIP`",
          "set `type: NodePort`, or remove it",
        );
      }
    }
    yield* checkRepeatedPorts(items, !old && allocatesNodePorts(traits));
    yield* checkRepeatedNodePorts(items, !old && hasNodePorts(traits));
  },
});

export const serviceTraffic = defineRule({
  id: "kubernetes/service-traffic",
  upstream: { function: "validateServiceExternalTrafficPolicy" },
  kind: Service,
  effect: "refused",
  summary: "A Service's session affinity and traffic policies are known ones, and suit its type.",
  *check(service, { target }) {
    const spec = service.get("spec");
    yield* oneOf(spec.get("sessionAffinity"), ["None", "ClientIP"]);
    if (spec.value?.sessionAffinity === "ClientIP") {
      yield* inRange(spec.get("sessionAffinityConfig").get("clientIP").get("timeoutSeconds"), 1, ONE_DAY);
    }
    yield* oneOfIfPresent(spec.get("internalTrafficPolicy"), ["Cluster", "Local"]);
    const newer = isOn("PreferSameTrafficDistribution", target) ? ["PreferSameZone", "PreferSameNode"] : [];
    yield* oneOfIfPresent(spec.get("trafficDistribution"), ["PreferClose", ...newer]);
    const external = spec.get("externalTrafficPolicy");
    if (isExposed(spec.value ?? {})) yield* oneOf(external, ["Cluster", "Local"]);
    else if (external.value) {
      yield invalid(external, "`externalTrafficPolicy` needs type `NodePort` or `LoadBalancer`, or `externalIPs`", {
        help: "for traffic inside the cluster, set `internalTrafficPolicy`",
      });
    }
    const annotations = service.get("metadata").get("annotations");
    const [mode, hints] = [annotations.entry(TOPOLOGY_MODE), annotations.entry(TOPOLOGY_HINTS)];
    if (mode.present && hints.present && mode.value !== hints.value) {
      yield invalid(mode, `\`${TOPOLOGY_MODE}\` differs from \`${TOPOLOGY_HINTS}\``, { help: "keep only the first" });
    }
  },
});

export const serviceLoadBalancer = defineRule({
  id: "kubernetes/service-load-balancer",
  kind: Service,
  effect: "refused",
  summary: "A load balancer's settings are valid, and only a Service of that type has them.",
  *check(service, { target }) {
    const spec = service.get("spec");
    const traits = spec.value ?? {};
    const ranges = spec.get("loadBalancerSourceRanges");
    const annotated = service.get("metadata").get("annotations").entry(SOURCE_RANGES);
    const healthCheck = spec.get("healthCheckNodePort");
    if (healthCheck.value && hasHealthCheck(traits)) yield* port(healthCheck);
    else if (healthCheck.value) {
      yield invalid(healthCheck, "`healthCheckNodePort` needs type `LoadBalancer` and `externalTrafficPolicy: Local`");
    }
    if (isLoadBalancer(traits)) {
      for (const nodePort of spec
        .get("ports")
        .items()
        .map((item) => item.get("nodePort"))) {
        if (!nodePort.value || nodePort.value !== healthCheck.value) continue;
        yield invalid(nodePort, `the node port ${nodePort.value} is taken by \`healthCheckNodePort\``);
      }
      for (const item of releaseOf(target) < 33 ? spec.get("ports").items() : []) {
        if (item.value?.port !== KUBELET_PORT) continue;
        yield invalid(
          item.get("port"),
          `before 1.33 a load balancer cannot expose ${KUBELET_PORT}, the kubelet's port`,
        );
      }
      yield* checkName(spec.get("loadBalancerClass"), qualifiedNameFault);
      for (const range of ranges.items()) yield* checkRange(range, range.value?.trim() ?? "");
      if (ranges.value?.length || !annotated.value?.trim()) return;
      for (const range of annotated.value.split(",")) yield* checkRange(annotated, range.trim());
      return;
    }
    const settings: Field<unknown>[] = [spec.get("loadBalancerClass"), spec.get("allocateLoadBalancerNodePorts")];
    for (const setting of [...settings, ranges.value?.length ? ranges : annotated]) {
      if (setting.present) yield forbidden(setting, `${quote(setting.step)} needs a Service of type \`LoadBalancer\``);
    }
  },
});
