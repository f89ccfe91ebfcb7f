import type { Field } from "../../../field/field.ts";
import { checkName, dns1035LabelFault, dns1123SubdomainFault, type NameValidator } from "../../../field/names.ts";
import { invalid, type Problem, quote, required } from "../../../field/problem.ts";
import { nameOf, needed, optionalName, port, repeats } from "../checks.ts";
import type { WebhookClientConfig } from "../kinds.generated.ts";

const SCHEME = "https://";

/** The text is never quoted: a URL may hold a password. */
function faultOfUrl(url: string): string | undefined {
  if (url.slice(0, SCHEME.length).toLowerCase() !== SCHEME) return `must start with \`${SCHEME}\``;
  const [address = "", fragment] = url.slice(SCHEME.length).split("#", 2);
  const [location = "", query] = address.split("?", 2);
  const [host = ""] = location.split("/", 1);
  if (host === "") return "must name a host";
  if (host.includes("@")) return "must not hold a user name or a password";
  if (query) return "must not have a query";
  if (fragment) return "must not have a fragment";
  const afterHost = host.slice(host.lastIndexOf("]") + 1);
  const portText = afterHost.includes(":") ? afterHost.slice(afterHost.lastIndexOf(":") + 1) : "";
  const malformed = /[\s\\^`{|}]/.test(host) || /\D/.test(portText) || /\p{Cc}|%(?![\da-f]{2})/iu.test(location);
  return malformed ? "is malformed" : undefined;
}

const servicePathFault: NameValidator = (path) => {
  if (!path.startsWith("/")) return "must start with `/`";
  if (path === "/") return undefined;
  const parts = path.slice(1).replace(/\/$/, "").split("/");
  const faulty = parts.find((part) => dns1123SubdomainFault(part) !== undefined);
  return faulty === undefined ? undefined : `has a part, ${quote(faulty)}, that ${dns1123SubdomainFault(faulty)}`;
};

/** The API server has the two crossed: it names `namespace` when `name` is missing, and the reverse. */
function* checkServiceName(service: Field<NonNullable<WebhookClientConfig["service"]>>): Iterable<Problem> {
  const [name, namespace] = [service.get("name"), service.get("namespace")];
  for (const missing of [name, namespace].filter(({ value }) => !value)) {
    const message = `the Service needs both \`name\` and \`namespace\`, and has no ${nameOf(missing)}`;
    yield { ...required(missing, message), namedAs: (missing === name ? namespace : name).path };
  }
}

/** How the API server reaches a webhook. */
export function* checkClientConfig(config: Field<WebhookClientConfig>): Iterable<Problem> {
  const [url, service] = [config.get("url"), config.get("service")];
  if (url.present === service.present) {
    yield required(config, "`clientConfig` needs exactly one of `url` and `service`");
  } else if (url.value !== undefined) {
    const fault = faultOfUrl(url.value);
    if (fault) yield invalid(url, `the URL ${fault}`);
  } else {
    yield* checkServiceName(service);
    yield* port(service.get("port"));
    yield* optionalName(service.get("path"), servicePathFault);
  }
}

export function* checkReviewVersions(versions: Field<readonly string[]>): Iterable<Problem> {
  yield* needed(versions, "list `v1`");
  for (const version of versions.items()) yield* checkName(version, dns1035LabelFault);
  for (const version of repeats(versions.items(), ({ value }) => value)) {
    yield invalid(version, `${quote(version.value)} is listed more than once`);
  }
  if (versions.value?.length && !versions.value.some((version) => version === "v1" || version === "v1beta1")) {
    yield invalid(versions, `${nameOf(versions)} must include \`v1\` or \`v1beta1\``);
  }
}
