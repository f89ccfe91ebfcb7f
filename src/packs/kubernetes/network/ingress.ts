import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { checkName, dns1123SubdomainFault, type NameValidator, pathSegmentFault } from "../../../field/names.ts";
import { invalid, type Problem, quote, required } from "../../../field/problem.ts";
import { serviceNameForm } from "../api/definition.ts";
import { isSet, needed, neededName, neededOneOf, optionalName, port, portNameFault } from "../checks.ts";
import {
  type HTTPIngressPath,
  Ingress,
  type IngressBackend,
  type TypedLocalObjectReference,
} from "../kinds.generated.ts";
import { addressOf } from "./addresses.ts";

export const CLASS_ANNOTATION = "kubernetes.io/ingress.class";
const PATH_TYPES = ["Exact", "Prefix", "ImplementationSpecific"];
const REFUSED_IN_PATH = ["//", "/./", "/../", "%2f", "%2F"];
const REFUSED_AT_END = ["/.", "/.."];

const hostPatternFault: NameValidator = (text) => {
  if (!text.includes("*")) return dns1123SubdomainFault(text);
  if (text.lastIndexOf("*") > 0 || !text.startsWith("*.")) return "may hold `*` only as its whole first part";
  return dns1123SubdomainFault(`a${text.slice(1)}`);
};

const ruleHostFault: NameValidator = (text) =>
  addressOf(text) ? "must be a host name, not an IP address" : hostPatternFault(text);

const pathsOf = (ingress: Field<Ingress>) =>
  ingress
    .get("spec")
    .get("rules")
    .items()
    .flatMap((rule) => rule.get("http").get("paths").items());

export function* checkTypedReference(reference: Field<TypedLocalObjectReference>): Iterable<Problem> {
  yield* checkName(reference.get("apiGroup"), dns1123SubdomainFault);
  yield* neededName(reference.get("kind"), pathSegmentFault);
  yield* neededName(reference.get("name"), pathSegmentFault);
}

function* checkBackend(backend: Field<IngressBackend>, serviceName: NameValidator): Iterable<Problem> {
  const [service, resource] = [backend.get("service"), backend.get("resource")];
  if (service.present === resource.present) {
    yield invalid(backend, "a backend needs exactly one of `service` and `resource`");
    return;
  }
  if (resource.present) {
    yield* checkTypedReference(resource);
    return;
  }
  yield* neededName(service.get("name"), serviceName);
  const target = service.get("port");
  const { name, number } = target.value ?? {};
  if (name && number) yield invalid(target, "a backend's port has a `name` or a `number`, not both");
  else if (name) yield* checkName(target.get("name"), portNameFault);
  else if (number) yield* port(target.get("number"));
  else yield required(target, "a backend's port needs a `name` or a `number`");
}

function* checkPath(item: Field<HTTPIngressPath>): Iterable<Problem> {
  const { path = "", pathType = "" } = item.value ?? {};
  yield* neededOneOf(item.get("pathType"), PATH_TYPES);
  if (!PATH_TYPES.includes(pathType)) return;
  const literal = pathType !== "ImplementationSpecific";
  if (!path.startsWith("/") && (literal || path !== "")) {
    yield invalid(item.get("path"), `the path ${quote(path)} must start with \`/\``);
  } else if (literal) {
    const part =
      REFUSED_IN_PATH.find((text) => path.includes(text)) ?? REFUSED_AT_END.find((end) => path.endsWith(end));
    if (part) yield invalid(item.get("path"), `a path of type \`${pathType}\` must not hold \`${part}\``);
  }
}

export const ingressRules = defineRule({
  id: "kubernetes/ingress-rules",
  upstream: { function: "validateIngressRules" },
  kind: Ingress,
  effect: "refused",
  summary: "An Ingress routes something, by valid hosts and by absolute paths that each have a type.",
  *check(ingress) {
    const spec = ingress.get("spec");
    if (!isSet(spec.get("rules")) && !spec.get("defaultBackend").present) {
      yield invalid(spec, "an Ingress needs `rules` or a `defaultBackend`", { dueTo: spec.get("rules").path });
    }
    for (const rule of spec.get("rules").items()) {
      yield* optionalName(rule.get("host"), ruleHostFault);
      if (rule.get("http").present) yield* needed(rule.get("http").get("paths"));
    }
    for (const path of pathsOf(ingress)) yield* checkPath(path);
  },
});

export const ingressBackend = defineRule({
  id: "kubernetes/ingress-backend",
  upstream: { function: "validateIngressBackend" },
  kind: Ingress,
  effect: "refused",
  summary: "An Ingress's backend is a Service with one port, or another resource.",
  *check(ingress, { target }) {
    const serviceName = serviceNameForm(target);
    const fallback = ingress.get("spec").get("defaultBackend");
    if (fallback.present) yield* checkBackend(fallback, serviceName);
    for (const path of pathsOf(ingress)) yield* checkBackend(path.get("backend"), serviceName);
  },
});

export const ingressTls = defineRule({
  id: "kubernetes/ingress-tls",
  upstream: { function: "validateIngressTLS" },
  kind: Ingress,
  effect: "refused",
  summary: "An Ingress's TLS entries have valid hosts and a valid Secret name.",
  *check(ingress, { unchanged }) {
    for (const tls of ingress.get("spec").get("tls").items()) {
      for (const host of tls.get("hosts").items()) yield* neededName(host, hostPatternFault);
      if (!unchanged(tls.get("secretName"))) yield* optionalName(tls.get("secretName"), dns1123SubdomainFault);
    }
  },
});

export const ingressClassName = defineRule({
  id: "kubernetes/ingress-class-name",
  kind: Ingress,
  effect: "refused",
  summary: "An Ingress names a valid class, and a new one does not name another in its annotation.",
  *check(ingress, { operation }) {
    const name = ingress.get("spec").get("ingressClassName");
    yield* checkName(name, dns1123SubdomainFault);
    const annotation = ingress.get("metadata").get("annotations").entry(CLASS_ANNOTATION);
    if (operation === "CREATE" && name.present && annotation.present && name.value !== annotation.value) {
      const message = `the annotation names the class ${quote(annotation.value)}, but \`ingressClassName\` is ${quote(name.value)}`;
      yield { ...invalid(annotation, message, { help: "remove the annotation" }), subject: name.value };
    }
  },
});
