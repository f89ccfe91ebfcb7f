import { defineMutation, defineRule } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { checkName, type NameValidator, qualifiedNameFault } from "../../../field/names.ts";
import { forbidden, invalid, type Problem, quote, required } from "../../../field/problem.ts";
import { Quantity } from "../../../field/quantity.ts";
import { neededOneOf, uniqueBy } from "../checks.ts";
import { LimitRange, type LimitRangeItem } from "../kinds.generated.ts";
import { itemsOf } from "../pod/defaults.ts";
import { canOvercommit, containerResourceFault } from "../pod/resource-names.ts";
import { isQuotaName } from "./quota-names.ts";

const TYPES = ["Container", "Pod", "PersistentVolumeClaim"];
/** Stands for the UUID that the API server draws. */
const RANDOM_NAME = "00000000-0000-0000-0000-000000000000";
const BOUNDS = ["min", "defaultRequest", "default", "max"] as const;
type Bound = (typeof BOUNDS)[number];

/** The smaller, the larger, and the one at which the API server reports that they are not in order. */
const ORDER: readonly (readonly [Bound, Bound, Bound])[] = [
  ["min", "max", "min"],
  ["min", "defaultRequest", "defaultRequest"],
  ["defaultRequest", "max", "defaultRequest"],
  ["defaultRequest", "default", "defaultRequest"],
  ["min", "default", "default"],
  ["default", "max", "default"],
];

const anyResourceFault: NameValidator = (name) =>
  qualifiedNameFault(name) ??
  (name.includes("/") || name === "storage" || isQuotaName(name) ? undefined : "is not known, and has no prefix");

function defaultsOf({ type, min, max, default: written, defaultRequest }: LimitRangeItem): Partial<LimitRangeItem> {
  if (type !== "Container") return {};
  const limits = { ...max, ...written };
  const requests = { ...min, ...limits, ...defaultRequest };
  return { ...(max && { default: limits }), ...((min || max || written) && { defaultRequest: requests }) };
}

/** Last of all, so that the rule can tell a list that the author wrote from one that follows from another. */
export const limitRangeDefaults = defineMutation({
  id: "kubernetes/limit-range-defaults",
  kind: LimitRange,
  stage: "store",
  summary: "A container's default limit is its maximum, and its default request that limit, or else its minimum.",
  apply({ spec }) {
    for (const item of itemsOf(spec?.limits)) Object.assign(item, defaultsOf(item));
  },
});

export const limitRangeName = defineMutation({
  id: "kubernetes/limit-range-name",
  kind: LimitRange,
  stage: "prepare",
  effect: "harms",
  summary: "A LimitRange with no name is given a random one, so it cannot be applied or found again.",
  *apply(range) {
    if (range.metadata?.name) return;
    range.metadata = { ...range.metadata, name: RANDOM_NAME };
    yield required(
      { path: ["metadata", "name"] },
      "a LimitRange with no `name` gets a random one, and `kubectl apply` refuses it",
    );
  },
});

function* checkResource(item: Field<LimitRangeItem>, name: string, written: LimitRangeItem): Iterable<Problem> {
  const at = (bound: Bound) => item.get(bound).entry(name);
  const amount = (bound: Bound) => at(bound).quantity()?.roundedToMillis();
  const reported = new Set<Bound>();
  for (const [smaller, larger, place] of ORDER) {
    const [low, high] = [amount(smaller), amount(larger)];
    // A default that follows from a faulty bound is no second mistake.
    if (reported.has(place) || !written[place] || !low || !high || low.compare(high) <= 0) continue;
    reported.add(place);
    yield invalid(at(place), `the \`${smaller}\` of ${quote(name)} is ${low}, above its \`${larger}\` of ${high}`);
  }
  const [least, request, limit, most] = BOUNDS.map(amount);
  if (!canOvercommit(name) && request && limit && request.compare(limit) < 0) {
    yield invalid(
      at("defaultRequest"),
      `the \`defaultRequest\` of ${quote(name)} must equal its \`default\` of ${limit}`,
    );
  }
  const field = item.get("maxLimitRequestRatio").entry(name);
  const ratio = field.quantity();
  if (ratio && ratio.compare(Quantity.of(1)) < 0) {
    yield invalid(field, `the ratio of limit to request must be at least 1, but is ${ratio}`);
  } else if (ratio && least && most && Number(ratio.millis) > (1000 * Number(most.millis)) / Number(least.millis)) {
    yield invalid(field, `the ratio ${ratio} is more than that of \`max\` (${most}) to \`min\` (${least})`);
  }
}

function* checkItem({ value: written = {}, parent, step }: Field<LimitRangeItem>): Iterable<Problem> {
  const item = new Field({ ...written, ...defaultsOf(written) }, parent, step);
  const { type, min, max } = written;
  yield* type?.includes("/") ? checkName(item.get("type"), qualifiedNameFault) : neededOneOf(item.get("type"), TYPES);
  const form = type === "Pod" || type === "Container" ? containerResourceFault : anyResourceFault;
  const names = new Set<string>();
  for (const list of ["max", "min", "default", "defaultRequest", "maxLimitRequestRatio"] as const) {
    const entries = written[list] ? item.get(list).entries() : [];
    if (type === "Pod" && list.startsWith("default") && entries.length > 0) {
      yield forbidden(item.get(list), `a limit of type \`Pod\` has no \`${list}\``, { help: "set it for `Container`" });
      continue;
    }
    for (const [name, amount] of entries) {
      const fault = form(name);
      if (fault) yield invalid(amount, `the resource ${quote(name)} ${fault}`);
      names.add(name);
    }
  }
  for (const name of names) yield* checkResource(item, name, written);
  if (type === "PersistentVolumeClaim" && (min?.storage ?? max?.storage) === undefined) {
    yield required(item, "a limit of type `PersistentVolumeClaim` needs a `min` or a `max` for `storage`");
  }
}

export const limitRange = defineRule({
  id: "kubernetes/limit-range",
  upstream: { function: "ValidateLimitRange" },
  kind: LimitRange,
  effect: "refused",
  summary: "A LimitRange has one limit for each type, with `min` ≤ `defaultRequest` ≤ `default` ≤ `max`.",
  *check(range) {
    const limits = range.get("spec").get("limits");
    yield* uniqueBy(limits, (item) => item.get("type"), "type");
    for (const item of limits.items()) yield* checkItem(item);
  },
});
