import { defineRule } from "../../admission/rule.ts";
import type { Deferred, Survey } from "../../admission/survey.ts";
import type { Path } from "../../field/path.ts";
import { asWarning, invalid, type Problem, quote } from "../../field/problem.ts";
import { Service } from "../kubernetes/kinds.generated.ts";
import { INVENTORY, type PortHolder } from "./inventory/index.ts";

interface Claim extends Omit<PortHolder, "origin"> {
  readonly port: number;
  readonly path: Path;
}

function judge(claim: Claim, survey: Survey): Problem[] {
  const inventory = survey.indexOf(INVENTORY);
  const holders = inventory.nodePorts.get(claim.port) ?? [];
  const isSame = (a: Omit<PortHolder, "origin">) => (b: PortHolder) => a.name === b.name && a.namespace === b.namespace;
  // An input replaces the stored Service of its name, and may give the port up.
  const keepsIt = (holder: PortHolder) =>
    !inventory.in("input", holder.namespace)?.named(Service.kind, holder.name).length ||
    holders.filter(isSame(holder)).some(({ origin }) => origin === "input");
  const stored = holders.find((holder) => holder.origin === "existing" && keepsIt(holder));
  // Of the inputs, the first gets it. One of the same name is this Service, as another overlay has it.
  const holder = stored ?? holders.find(({ origin }) => origin === "input");
  if (!holder || (stored ? isSame(claim)(holder) : holder.name === claim.name)) return [];
  const message = `the node port ${claim.port} is taken by the Service ${quote(`${holder.namespace}/${holder.name}`)}`;
  const problem = invalid(claim, message, { help: "choose another, or leave it out and get a free one" });
  return [stored ? problem : asWarning(problem)];
}

const deferred = (claims: readonly Claim[], survey: Survey): Deferred => ({
  check: () => claims.flatMap((claim) => judge(claim, survey)),
  inquiries: () => (claims.length > 0 ? [{ kind: Service }] : []),
});

export const nodePortTaken = defineRule({
  id: "references/node-port",
  kind: Service,
  effect: "refused",
  summary: "A node port belongs to one Service of the cluster, whatever its protocol.",
  when: ["spec.ports[*].nodePort", "spec.healthCheckNodePort"],
  check(service, { survey, namespace }) {
    const spec = service.get("spec");
    const name = service.value?.metadata?.name ?? "";
    const ports = spec.get("ports").items();
    const claims = [...ports.map((port) => port.get("nodePort")), spec.get("healthCheckNodePort")].flatMap(
      ({ value: port, path }) => (port ? [{ name, namespace, port, path }] : []),
    );
    return survey.whenComplete(deferred(structuredClone(claims), survey));
  },
});
