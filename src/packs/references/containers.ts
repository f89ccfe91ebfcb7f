// What the API server admits in a container, and the kubelet cannot use.
import { defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { invalid, listOf, notFound, type Problem, quote } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import type { Container } from "../kubernetes/kinds.generated.ts";
import { imageFault } from "../kubernetes/pod/image.ts";
import { inContainers } from "../kubernetes/pod/view.ts";
import { inPodOf, POD_HOLDERS, podOf } from "../kubernetes/workloads/templates.ts";
import { hasPlaceholder } from "./inventory/offer.ts";

const PROBES = ["startupProbe", "readinessProbe", "livenessProbe"] as const;
const HOOKS = ["postStart", "preStop"] as const;

/** A word in capitals, a scheme as `ko://` has, or a blank for OpenShift to fill: a tool will put the image here. */
const isStandIn = (image: string) =>
  hasPlaceholder(image) || /(?:^|[/@])_*[A-Z][A-Z_\d-]+(?:$|[/:@])|^(?!http)\w+:\/\/|^\s|\s$/.test(image);

export const imageReference = defineRule({
  id: "references/image",
  kind: POD_HOLDERS,
  effect: "harms",
  summary: "The image of a container must be a reference that the kubelet can parse.",
  check(object, context) {
    const problems: Problem[] = [];
    for (const container of podOf(object, context).containers) {
      const image = container.value?.image;
      const fault = image && imageFault(image);
      if (!fault || isStandIn(image)) continue;
      problems.push(
        invalid(container.get("image"), `the image ${quote(image)} ${fault}, so the container will not start`),
      );
    }
    return problems;
  },
});

function portsNamedBy(container: Field<Container>): Field<string | number>[] {
  const ports: Field<string | number>[] = [];
  for (const key of PROBES) {
    const probe = container.value?.[key];
    if (probe)
      ports.push(
        container
          .get(key)
          .get(probe.tcpSocket ? "tcpSocket" : "httpGet")
          .get("port"),
      );
  }
  if (!container.value?.lifecycle) return ports;
  return ports.concat(HOOKS.map((key) => container.get("lifecycle").get(key).get("httpGet").get("port")));
}

function checkPort(port: Field<string | number>, { name, ports = [] }: Container): Problem[] {
  const { value } = port;
  if (typeof value !== "string" || ports.some((declared) => declared.name === value)) return [];
  if (hasPlaceholder(value) || /^\d*$/.test(value)) return [];
  const names = ports.flatMap((declared) => declared.name || []);
  const help = didYouMean(value, names) ?? (names.length > 0 ? `it has ${listOf(names, "and")}` : "write the number");
  return [
    notFound(port, `the container ${quote(name)} has no port named ${quote(value)}, so this can never run`, { help }),
  ];
}

export const probePort = defineRule({
  id: "references/probe-port",
  kind: POD_HOLDERS,
  effect: "harms",
  summary: "A port that a probe or a hook names must be one of its own container's.",
  when: inPodOf(inContainers(...PROBES, "lifecycle")),
  check(object, context) {
    const problems: Problem[] = [];
    for (const container of podOf(object, context).containers) {
      for (const port of portsNamedBy(container)) problems.push(...checkPort(port, container.value ?? {}));
    }
    return problems;
  },
});
