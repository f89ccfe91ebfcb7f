import { defineMutation, defineRule } from "../../../admission/rule.ts";
import { dns1035LabelFault, dns1123SubdomainFault } from "../../../field/names.ts";
import { invalid, quote } from "../../../field/problem.ts";
import { inRange, needed, neededName, port } from "../checks.ts";
import { APIService } from "../kinds.generated.ts";

export const apiServiceDefaults = defineMutation({
  id: "kubernetes/api-service-defaults",
  kind: APIService,
  stage: "default",
  summary: "An APIService's backend is on port 443.",
  apply({ spec }) {
    if (spec?.service) spec.service.port ??= 443;
  },
});

export const apiServiceIdentity = defineRule({
  id: "kubernetes/api-service-identity",
  upstream: { function: "ValidateAPIService" },
  kind: APIService,
  effect: "refused",
  summary: "An APIService is named after its version and group, and has a priority for each.",
  *check(apiService) {
    const spec = apiService.get("spec");
    const { group = "", version = "" } = spec.value ?? {};
    const name = apiService.get("metadata").get("name");
    if (name.value && name.value !== `${version}.${group}`) {
      yield invalid(
        name,
        `the name must be ${quote(`${version}.${group}`)}: \`spec.version\`, a dot and \`spec.group\``,
      );
    }
    if (group !== "" || version !== "v1") yield* neededName(spec.get("group"), dns1123SubdomainFault);
    yield* neededName(spec.get("version"), dns1035LabelFault);
    yield* needed(spec.get("groupPriorityMinimum"));
    yield* inRange(spec.get("groupPriorityMinimum"), 1, 20_000);
    yield* needed(spec.get("versionPriority"));
    yield* inRange(spec.get("versionPriority"), 1, 1000);
  },
});

export const apiServiceBackend = defineRule({
  id: "kubernetes/api-service-backend",
  upstream: { function: "ValidateAPIService" },
  kind: APIService,
  effect: "refused",
  summary: "An APIService's backend is a Service, whose certificate is either verified by `caBundle` or not at all.",
  *check(apiService) {
    const spec = apiService.get("spec");
    const [service, bundle, insecure] = [spec.get("service"), spec.get("caBundle"), spec.get("insecureSkipTLSVerify")];
    if (!service.present) {
      for (const field of [bundle, insecure])
        if (field.value) yield invalid(field, `${quote(field.step)} needs a \`service\``);
      return;
    }
    yield* needed(service.get("name"));
    yield* needed(service.get("namespace"));
    yield* port(service.get("port"));
    if (insecure.value && bundle.value)
      yield invalid(insecure, "`insecureSkipTLSVerify` cannot be set with a `caBundle`");
  },
});
