import type { Field } from "../../../field/field.ts";
import { forbidden, invalid, notSupported, type Problem, quote, required } from "../../../field/problem.ts";
import { Quantity } from "../../../field/quantity.ts";
import { didYouMean } from "../../../field/suggest.ts";
import { NONE, type Problems } from "../checks.ts";
import type { ResourceRequirements } from "../kinds.generated.ts";
import { containersTotal, isHugePages, isPodLevel } from "./requests.ts";
import { canOvercommit, containerResourceFault, isExtended, STANDARD_RESOURCES } from "./resource-names.ts";
import { inContainers, type PodCheck, type PodView } from "./view.ts";

type Amount = Field<string | number | bigint>;
type ResourceList = Field<NonNullable<ResourceRequirements["limits"]>>;

const MAX_INT64 = 2n ** 63n - 1n;

const amountsIn = (resources: Field<ResourceRequirements>) => [
  ...resources.get("limits").entries(),
  ...resources.get("requests").entries(),
];

export function checkAmount(name: string, amount: Amount): Problems {
  const fault = containerResourceFault(name);
  if (fault) {
    const help = name.toLowerCase() === "gpu" ? "name its vendor too, as in `nvidia.com/gpu`" : undefined;
    return [
      invalid(amount, `the resource ${quote(name)} ${fault}`, { help: help ?? didYouMean(name, STANDARD_RESOURCES) }),
    ];
  }
  const quantity = amount.quantity();
  if (quantity === undefined) return NONE;
  if (quantity.nanos < 0n) return [invalid(amount, `the amount of ${quote(name)} must not be negative`)];
  if (!isExtended(name) || quantity.roundedToMillis().isWhole) return NONE;
  return [invalid(amount, `${quote(name)} comes only in whole units, but the amount is ${quantity}`)];
}

function* checkList(list: ResourceList): Iterable<Problem> {
  for (const [name, amount] of list.entries()) yield* checkAmount(name, amount);
}

function* checkRequirements(resources: Field<ResourceRequirements>): Iterable<Problem> {
  const limits = resources.get("limits");
  yield* checkList(limits);
  for (const [name, request] of resources.get("requests").entries()) {
    yield* checkAmount(name, request);
    const limit = limits.entry(name);
    if (limit.value === request.value) continue;
    const [asked, most] = [request.quantity()?.roundedToMillis(), limit.quantity()?.roundedToMillis()];
    if (!limit.present && !canOvercommit(name)) {
      yield required(limit, `a request for ${quote(name)} needs an equal limit`, { help: "move it to `limits`" });
    } else if (asked && most && !canOvercommit(name) && asked.compare(most) !== 0) {
      const message = `the request for ${quote(name)} must equal its limit of ${most}, but is ${asked}`;
      yield invalid(request, message, { help: "remove the request: it defaults to the limit" });
    } else if (asked && most && asked.compare(most) > 0) {
      const message = `the request for ${quote(name)} is ${asked}, more than its limit of ${most}`;
      yield invalid(request, message, { help: "lower the request, or raise the limit" });
    }
  }
}

export const containerResources: PodCheck = {
  id: "kubernetes/container-resources",
  upstream: { function: "validateResourceRequirements" },
  effect: "refused",
  summary:
    "A container asks for known resources, within its limits, and for devices in whole units equal to its limits.",
  *check(pod) {
    for (const container of pod.containers) yield* checkRequirements(container.get("resources"));
    if (pod.spec.value?.overhead) yield* checkList(pod.spec.get("overhead"));
  },
};

const namesHugePages = (list: object | undefined) => list !== undefined && Object.keys(list).some(isHugePages);

const usesHugePages = (resources: ResourceRequirements | undefined) =>
  namesHugePages(resources?.limits) || namesHugePages(resources?.requests);

/** Each place that names huge pages, with all the amounts that it holds. */
function hugePageUsers({ spec, containers }: PodView): { place: Field<unknown>; amounts: [string, Amount][] }[] {
  const overhead = spec.get("overhead");
  const users = [spec.get("resources"), ...containers.map((container) => container.get("resources"))]
    .filter(({ value }) => usesHugePages(value))
    .map((place) => ({ place, amounts: amountsIn(place) }));
  return namesHugePages(overhead.value) ? [...users, { place: overhead, amounts: overhead.entries() }] : users;
}

function* checkWholePages(pod: PodView): Iterable<Problem> {
  for (const [name, amount] of hugePageUsers(pod).flatMap(({ amounts }) => amounts)) {
    if (!isHugePages(name)) continue;
    const size = Quantity.parseExactly(name.slice("hugepages-".length));
    if (!size || size.sign <= 0 || !size.isWhole) {
      yield invalid(amount, `${quote(name)} does not end in a page size, as \`hugepages-2Mi\` does`);
    } else if (size.units > MAX_INT64) {
      yield invalid(amount, `the page size of ${quote(name)} overflows 64 bits, and validating it divides by zero`);
    } else if ((amount.quantity()?.units ?? 0n) % size.units !== 0n) {
      yield invalid(amount, `${amount.value} is not a whole number of pages of ${size}`);
    }
  }
}

export const hugePages: PodCheck = {
  id: "kubernetes/huge-pages",
  effect: "refused",
  summary: "Huge pages come in whole pages of a real size, beside `cpu` or `memory`.",
  when: ["spec.overhead[hugepages-*]", "spec.resources.*[hugepages-*]", ...inContainers("resources.*[hugepages-*]")],
  *check(pod) {
    yield* pod.ratcheted(checkWholePages);
    for (const { place, amounts } of hugePageUsers(pod)) {
      if (amounts.some(([name]) => name === "cpu" || name === "memory")) continue;
      yield forbidden(place, "huge pages need a request or a limit for `cpu` or `memory` beside them");
    }
  },
};

function* checkCoversContainers(resources: Field<ResourceRequirements>, pod: PodView): Iterable<Problem> {
  for (const list of ["requests", "limits"] as const) {
    for (const [name, total] of containersTotal(pod.spec.value ?? {}, (own) => own[list])) {
      const amount = resources.get(list).entry(name);
      if ((list === "limits" && !isHugePages(name)) || (amount.quantity()?.compare(total) ?? 0) >= 0) continue;
      yield invalid(
        amount,
        `the pod's ${list} hold ${amount.value} of ${quote(name)}, but its containers need ${total}`,
      );
    }
  }
  for (const container of pod.mainContainers) {
    for (const [name, own] of container.get("resources").get("limits").entries()) {
      const limit = resources.get("limits").entry(name);
      if (isHugePages(name) || (limit.quantity()?.compare(own.quantity() ?? Quantity.zero) ?? 0) >= 0) continue;
      const other = `the ${own.value} of container ${quote(container.value?.name)}`;
      yield invalid(limit, `the pod's limit for ${quote(name)} is ${limit.value}, less than ${other}`);
    }
  }
}

export const podResources: PodCheck = {
  id: "kubernetes/pod-resources",
  upstream: { function: "validatePodResources" },
  effect: "refused",
  summary: "The resources of a pod as a whole are `cpu`, `memory` and huge pages, and cover those of its containers.",
  when: ["spec.resources"],
  *check(pod) {
    const resources = pod.spec.get("resources");
    if (!resources.present) return;
    if (pod.spec.value?.os?.name === "windows") {
      return yield forbidden(resources, "a Windows pod cannot have `resources` of its own");
    }
    if (resources.value?.claims) yield forbidden(resources.get("claims"), "only a container can use `claims`");
    for (const [name, amount] of amountsIn(resources)) {
      if (isPodLevel(name) || containerResourceFault(name)) continue;
      yield notSupported(amount, `a pod as a whole cannot ask for ${quote(name)}`, { help: "move it to a container" });
    }
    yield* checkRequirements(resources);
    yield* checkCoversContainers(resources, pod);
  },
};
