// A reference by name, and the evidence on which it is called broken. A repository never holds all of a cluster.
import { defineKind } from "../../admission/kind.ts";
import type { Context } from "../../admission/rule.ts";
import type { Deferred, Origin, Survey } from "../../admission/survey.ts";
import type { Field } from "../../field/field.ts";
import type { Path } from "../../field/path.ts";
import { listOf, notFound, type Problem, quote } from "../../field/problem.ts";
import { didYouMean, type Help, Suggestion } from "../../field/suggest.ts";
import { equal } from "../../util/json.ts";
import { INVENTORY, type Inventory } from "./inventory/index.ts";
import { detached, hasPlaceholder, type Offer } from "./inventory/offer.ts";
import { nearName } from "./near.ts";

export interface Reference {
  readonly kind: string;
  readonly name: Field<string>;
  /** If it is not that of the object that refers. */
  readonly namespace?: string | undefined;
  /** A key of the object, or a port. */
  readonly part?: Field<string | number> | undefined;
  /** What follows from its absence, after "so". */
  readonly consequence: string;
  /** Clusters often lack it and do well, so the cluster's word alone is no evidence. */
  readonly isDispensable?: boolean | undefined;
  /** Other kinds under which the name may have been meant. */
  readonly siblings?: readonly string[] | undefined;
}

/** The same, holding nothing of its object. */
interface Wanted extends Omit<Reference, "name" | "part" | "namespace"> {
  readonly name: string;
  readonly namespace: string;
  readonly path: Path;
  readonly part: { readonly value: string | number; readonly path: Path } | undefined;
  /** What the old object named here, if it names that no longer. */
  readonly before: string | undefined;
}

const IN_APPS = ["Deployment", "StatefulSet", "ReplicaSet"];

const ALWAYS_THERE = new Set([
  "ConfigMap kube-root-ca.crt",
  "ConfigMap openshift-service-ca.crt",
  "Service kubernetes",
  "ServiceAccount default",
]);

const holds = ({ parts }: Offer, part: string | number | undefined) =>
  part === undefined || (parts?.includes(part) ?? true);

function offered(inventory: Inventory, origin: Origin, { kind, namespace }: Wanted, name: string) {
  return inventory.around(origin, namespace).flatMap((holdings) => holdings.named(kind, name));
}

function missingPart(wanted: Wanted, offers: readonly Offer[]): Problem[] {
  const { kind, name, part, consequence } = wanted;
  if (!part || offers.some((offer) => holds(offer, part.value))) return [];
  const parts = [...new Set(offers.flatMap(({ parts = [] }) => parts))];
  const help =
    didYouMean(
      String(part.value),
      parts.filter((one) => typeof one === "string"),
    ) ?? `it has ${listOf(parts, "and")}`;
  const what = kind === "Service" ? "port" : "key";
  return [
    notFound(part, `the ${kind} ${quote(name)} has no ${what} ${quote(part.value)}, so ${consequence}`, { help }),
  ];
}

/** Why an absence is more than a gap in what we see; `undefined` if it is not. */
function evidenceFor(wanted: Wanted, inventory: Inventory, isPartial: boolean): Help | undefined {
  const { kind, name, namespace, before, siblings = [] } = wanted;
  const [inputs, existing] = [inventory.in("input", namespace), inventory.in("existing", namespace)];
  const meant = nearName(name, inputs?.names(kind) ?? []) ?? nearName(name, existing?.names(kind) ?? []);
  if (meant) return new Suggestion(name, meant);
  const sibling = siblings.find((other) => (inputs ?? existing)?.named(other, name).length);
  if (sibling) return `there is a ${sibling} of that name`;
  if (inventory.isNamedAfterCustom("added", name, namespace)) return undefined;
  if (offered(inventory, "base", wanted, name).length > 0)
    return "it was there at the base, and this change removes it";
  if (isPartial) return undefined;
  if (
    before &&
    inventory.hasBase &&
    (["input", "base"] as const).some((origin) => offered(inventory, origin, wanted, before).length > 0)
  ) {
    return `this named ${quote(before)} before, which could be found`;
  }
  const isListed =
    (existing?.kinds.has(kind) || offered(inventory, "missing", wanted, name).length > 0) &&
    !inventory.isNamedAfterCustom("input", name, namespace);
  return isListed && !wanted.isDispensable ? "neither the cluster nor the inputs have it" : undefined;
}

function judge(wanted: Wanted, survey: Survey): Problem[] {
  const { kind, name, namespace, consequence } = wanted;
  const inventory = survey.indexOf(INVENTORY);
  const inputs = offered(inventory, "input", wanted, name);
  const existing = [...offered(inventory, "existing", wanted, name), ...offered(inventory, "fetched", wanted, name)];
  // An apply leaves the keys that others have added, so the stored ones count unless the inputs once had them too.
  const wasOurs = offered(inventory, "base", wanted, name).length > 0 && inputs.length > 0;
  const offers = wasOurs ? inputs : [...inputs, ...existing];
  if (offers.length > 0) return missingPart(wanted, offers);
  if (inventory.around("input", namespace).some((holdings) => holdings.mayMake(kind, name))) return [];
  const help = evidenceFor(wanted, inventory, survey.isPartial);
  const message = `there is no ${kind} ${quote(name)} in namespace ${quote(namespace)}, so ${consequence}`;
  return help ? [notFound(wanted, message, { help })] : [];
}

/** Apart from its caller, so that the closure holds nothing else. */
const deferred = (all: readonly Wanted[], survey: Survey): Deferred => ({
  check: () => all.flatMap((wanted) => judge(wanted, survey)),
  inquiries: () =>
    all
      .filter(
        (wanted) =>
          !offered(survey.indexOf(INVENTORY), "input", wanted, wanted.name).some((offer) =>
            holds(offer, wanted.part?.value),
          ),
      )
      .map(({ kind, name, namespace }) => ({
        kind: defineKind(IN_APPS.includes(kind) ? "apps/v1" : "v1", kind),
        name,
        namespace,
      })),
});

/** Checks the references that `find` gives for an object. */
export function checkReferences<T>(object: Field<T>, context: Context<T>, find: (object: Field<T>) => Reference[]) {
  const { survey, old } = context;
  const references = find(object);
  if (references.length === 0) return [];
  const inventory = survey.indexOf(INVENTORY);
  // A kind with no schema is given no namespace.
  const home = context.namespace || inventory.fallback;
  const open = references.filter(({ kind, name: { value: name }, namespace = home, part }) => {
    if (
      !name ||
      inventory
        .in("input", namespace)
        ?.named(kind, name)
        .some((offer) => holds(offer, part?.value))
    )
      return false;
    return !hasPlaceholder(`${name}${part?.value}`) && !ALWAYS_THERE.has(`${kind} ${name}`);
  });
  if (open.length === 0) return [];
  const named = new Set(references.map(({ kind, name }) => `${kind} ${name.value}`));
  const dropped = (old ? find(old) : []).filter(({ kind, name }) => !named.has(`${kind} ${name.value}`));
  const all = open.map(({ name, part, namespace = home, ...rest }): Wanted => {
    const { path } = name;
    return {
      ...rest,
      name: detached(name.value ?? ""),
      namespace: detached(namespace),
      path,
      part: part?.value
        ? { value: typeof part.value === "string" ? detached(part.value) : part.value, path: part.path }
        : undefined,
      before: dropped.find((other) => equal(other.name.path, path))?.name.value,
    };
  });
  return survey.whenComplete(deferred(all, survey));
}
