// A Service and the pods that it is meant to reach.
import { defineRule } from "../../admission/rule.ts";
import type { Deferred, Origin, Survey } from "../../admission/survey.ts";
import type { Labels } from "../../field/labels.ts";
import type { Path } from "../../field/path.ts";
import { listOf, notFound, type Problem, quote } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { own } from "../../util/json.ts";
import { Deployment, Pod, Service, StatefulSet } from "../kubernetes/kinds.generated.ts";
import type { Workload } from "./inventory/holdings.ts";
import { INVENTORY, type Inventory } from "./inventory/index.ts";
import { hasPlaceholder } from "./inventory/offer.ts";
import { isNear, MAX_CANDIDATES } from "./near.ts";

/** Controllers add these to a pod, so no template has them. */
const ADDED_LATER =
  /(?:pod-template-hash|revision-hash|\/pod-name|\/pod-index|job-name|completion-index|controller-uid)$|^deployment(?:config)?$/;
const SELECTOR: Path = ["spec", "selector"];

/** A Service, holding nothing of its object. */
interface Selection {
  readonly name: string;
  readonly namespace: string;
  readonly selector: Labels;
  /** The old object's selector. */
  readonly before: Labels | undefined;
  readonly targets: readonly { readonly name: string; readonly path: Path }[];
}

function written(selector: Labels = {}): Labels {
  const isWritten = (key: string) => !ADDED_LATER.test(key);
  if (Object.keys(selector).every(isWritten)) return selector;
  return Object.fromEntries(Object.entries(selector).filter(([key]) => isWritten(key)));
}

const selectedFrom = (inventory: Inventory, origin: Origin, namespace: string, selector: Labels) =>
  inventory.around(origin, namespace).flatMap((holdings) => holdings.selected(selector));

const nameOf = ({ owner }: Workload) => `the ${owner.kind} ${quote(owner.name)}`;

/** Why these look like the pods that were meant. A label that they merely lack may be one that they get when they run. */
function nearMiss({ name, selector }: Selection, workload: Workload): { key?: string; help: string } | undefined {
  const { labels, owner } = workload;
  const unmet = Object.keys(selector).filter((key) => own(labels, key) !== selector[key]);
  const isNamesake = owner.name === name;
  for (const key of isNamesake || unmet.length === 1 ? unmet : []) {
    const [wanted = "", actual] = [selector[key], own(labels, key)];
    const misspelt = Object.keys(labels).find((other) => labels[other] === wanted && isNear(key, other));
    if (actual === undefined ? misspelt : !hasPlaceholder(actual) && (isNamesake || isNear(wanted, actual))) {
      return { key, help: `the pods of ${nameOf(workload)} have ${quote(`${misspelt ?? key}: ${actual ?? wanted}`)}` };
    }
  }
  if (!isNamesake || unmet.length < Object.keys(selector).length || unmet.some((key) => own(labels, key)))
    return undefined;
  return { help: `the pods of ${nameOf(workload)} have no such label` };
}

function evidenceFor(
  selection: Selection,
  inventory: Inventory,
  isPartial: boolean,
): { key?: string; help: string } | undefined {
  const { namespace, selector, before } = selection;
  for (const origin of ["input", "existing"] as const) {
    const holdings = inventory.in(origin, namespace);
    const candidates = [
      ...(holdings?.ownedBy(selection.name) ?? []),
      ...(holdings?.workloads.slice(0, MAX_CANDIDATES) ?? []),
    ];
    for (const workload of candidates) {
      const miss = nearMiss(selection, workload);
      if (miss) return miss;
    }
  }
  const isOperated = (origin: Origin) =>
    Object.values(selector).some((value) => inventory.isNamedAfterCustom(origin, value, namespace));
  if (isOperated("added")) return undefined;
  const [lost] = selectedFrom(inventory, "base", namespace, selector);
  if (lost) return { help: `at the base it selected the pods of ${nameOf(lost)}` };
  if (isPartial) return undefined;
  const [left] =
    before && inventory.hasBase
      ? (["input", "base"] as const).flatMap((origin) => selectedFrom(inventory, origin, namespace, before))
      : [];
  if (left) return { help: `it selected the pods of ${nameOf(left)} before` };
  const isListed = inventory.in("existing", namespace)?.kinds.has("Pod") && !isOperated("input");
  return isListed ? { help: "no pod of the cluster, and none of the inputs, has these labels" } : undefined;
}

function checkTargets({ targets }: Selection, workloads: readonly Workload[]): Problem[] {
  const names = [...new Set(workloads.flatMap(({ portNames }) => portNames))].filter(Boolean);
  if (names.some(hasPlaceholder)) return [];
  return targets
    .filter(({ name }) => !names.includes(name))
    .map((target) =>
      notFound(
        target,
        `no pod that this Service selects has a port named ${quote(target.name)}, so it gets no traffic`,
        {
          help:
            didYouMean(target.name, names) ??
            (names.length > 0 ? `they have ${listOf(names, "and")}` : "write the number"),
        },
      ),
    );
}

function judge(selection: Selection, survey: Survey): Problem[] {
  const { namespace, selector } = selection;
  const inventory = survey.indexOf(INVENTORY);
  const stored = selectedFrom(inventory, "existing", namespace, selector).filter(
    ({ owner }) =>
      !inventory
        .in("input", namespace)
        ?.ownedBy(owner.name)
        .some((input) => input.owner.kind === owner.kind),
  );
  const workloads = [...selectedFrom(inventory, "input", namespace, selector), ...stored];
  if (workloads.length > 0) return checkTargets(selection, workloads);
  const charts = inventory.around("input", namespace);
  if (Object.values(selector).some((value) => charts.some((one) => one.mayMake("Pod", value)))) return [];
  const evidence = evidenceFor(selection, inventory, survey.isPartial);
  if (!evidence) return [];
  const path = evidence.key ? [...SELECTOR, evidence.key] : SELECTOR;
  return [notFound({ path }, "this Service selects no pod, so it has no endpoints", { help: evidence.help })];
}

const deferred = (selection: Selection, survey: Survey): Deferred => ({
  check: () => judge(selection, survey),
  inquiries() {
    const { namespace, selector } = selection;
    if (selectedFrom(survey.indexOf(INVENTORY), "input", namespace, selector).length > 0) return [];
    // A workload may be scaled to zero.
    return [Pod, Deployment, StatefulSet].map((kind) => ({ kind, namespace }));
  },
});

export const servicePods = defineRule({
  id: "references/service-pods",
  kind: Service,
  effect: "harms",
  summary: "The selector of a Service must match some pod, and a named `targetPort` must be a port of such a pod.",
  when: ["spec.selector"],
  check(service, { survey, namespace, old }) {
    const { metadata, spec } = service.value ?? {};
    const selector = written(spec?.selector);
    const values = Object.values(selector);
    if (values.length === 0 || values.some(hasPlaceholder) || spec?.type === "ExternalName") return [];
    const reaches = ({ portNames }: Workload) =>
      spec?.ports?.every(({ targetPort }) => typeof targetPort !== "string" || portNames.includes(targetPort));
    if (survey.indexOf(INVENTORY).in("input", namespace)?.selected(selector).some(reaches)) return [];
    const targets = service
      .get("spec")
      .get("ports")
      .items()
      .map((port) => port.get("targetPort"))
      .flatMap(({ value, path }) =>
        typeof value === "string" && !hasPlaceholder(value) ? [{ name: value, path }] : [],
      );
    const before = written(old?.value?.spec?.selector);
    const selection = {
      name: metadata?.name ?? "",
      namespace,
      selector,
      targets,
      before: Object.keys(before).length > 0 ? before : undefined,
    };
    return survey.whenComplete(deferred(structuredClone(selection), survey));
  },
});
