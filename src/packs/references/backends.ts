// The Services to which an Ingress or a route sends its traffic.
import { defineKind } from "../../admission/kind.ts";
import { defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { Ingress, type IngressBackend } from "../kubernetes/kinds.generated.ts";
import { checkReferences, type Reference } from "./reference.ts";
import { fieldAt, itemsAt, numberOf, textOf } from "./untyped.ts";

const consequence = "its requests will fail";

function ofBackend(backend: Field<IngressBackend>): Reference[] {
  const service = backend.get("service");
  const port = service.get("port");
  // To the AWS Load Balancer Controller, this names an action in an annotation.
  if (!service.present || port.value?.name === "use-annotation") return [];
  const part = port.value?.name ? port.get("name") : port.get("number");
  return [{ kind: "Service", name: service.get("name"), part, consequence }];
}

function ofIngress(ingress: Field<Ingress>): Reference[] {
  const spec = ingress.get("spec");
  const paths = spec
    .get("rules")
    .items()
    .flatMap((rule) => rule.get("http").get("paths").items());
  const certificates = spec
    .get("tls")
    .items()
    .map((tls) => ({
      kind: "Secret",
      name: tls.get("secretName"),
      consequence: "its certificate is not served",
      isDispensable: true,
    }));
  return [
    ...[spec.get("defaultBackend"), ...paths.map((path) => path.get("backend"))].flatMap(ofBackend),
    ...certificates,
  ];
}

export const ingressBackend = defineRule({
  id: "references/ingress",
  kind: Ingress,
  effect: "harms",
  summary: "The Service behind an Ingress must exist and have the port, and so must the Secret of its certificate.",
  check: (ingress, context) => checkReferences(ingress, context, ofIngress),
});

const GATEWAY_ROUTES = ["HTTPRoute", "GRPCRoute", "TLSRoute", "TCPRoute", "UDPRoute"].flatMap((kind) =>
  ["v1", "v1beta1", "v1alpha2", "v1alpha3"].map((version) => defineKind(`gateway.networking.k8s.io/${version}`, kind)),
);

const isService = (backend: Field<unknown>) =>
  !textOf(backend, "group").value && (textOf(backend, "kind").value || "Service") === "Service";

function ofRoute(route: Field<unknown>): Reference[] {
  const gateway = itemsAt(route, "spec", "rules").flatMap((rule) => itemsAt(rule, "backendRefs"));
  const openShift = [fieldAt(route, "spec", "to"), ...itemsAt(route, "spec", "alternateBackends")];
  return [
    ...gateway.filter(isService).map((backend) => ({
      kind: "Service",
      name: textOf(backend, "name"),
      namespace: textOf(backend, "namespace").value || undefined,
      part: numberOf(backend, "port"),
      consequence,
    })),
    // A number there is a port of the pods, not of the Service.
    ...openShift.filter(isService).map((backend) => ({
      kind: "Service",
      name: textOf(backend, "name"),
      part: textOf(route, "spec", "port", "targetPort"),
      consequence,
    })),
  ];
}

export const routeBackend = defineRule({
  id: "references/route",
  kind: [...GATEWAY_ROUTES, defineKind("route.openshift.io/v1", "Route")],
  effect: "harms",
  summary: "The Service behind a route, of the Gateway API or of OpenShift, must exist and have the port.",
  check: (route, context) => checkReferences(route, context, ofRoute),
});
