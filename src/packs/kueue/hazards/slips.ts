// Names that Kueue takes without complaint, and that are one slip away from the one that was meant.
import type { Cluster } from "../../../admission/cluster.ts";
import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { invalid, quote } from "../../../field/problem.ts";
import { nearest, Suggestion } from "../../../field/suggest.ts";
import type { ObjectMeta } from "../../kubernetes/kinds.generated.ts";
import { podSetsOfJob } from "../jobs/integrations.ts";
import { ALL_JOBS } from "../jobs/job.ts";
import * as keys from "../keys.ts";
import { ClusterQueue, Cohort } from "../kinds.generated.ts";

const MIN_WORD_LENGTH = 4;

/** `reserch` is a slip of `research`, while `team-a` and `team-b`, or `pool1` and `pool2`, are names in a series. */
function isSlipOf(name: string, other: string): boolean {
  const [left = [], right = []] = [name, other].map((each) => each.toLowerCase().split(/[-_./]/));
  if (name === other || left.join("") === right.join("")) return name !== other;
  const [word, ...more] = left.flatMap((each, index) =>
    each === right[index] ? [] : { written: each, meant: right[index] ?? "" },
  );
  if (!word || more.length > 0 || left.length !== right.length) return false;
  const { written, meant } = word;
  const isSeries =
    written.replace(/\d/g, "") === meant.replace(/\d/g, "") || written.slice(0, -1) === meant.slice(0, -1);
  const isClose =
    nearest(written.slice(0, 8), [meant.slice(0, 8)]) !== undefined ||
    nearest(written.slice(-8), [meant.slice(-8)]) !== undefined;
  return !isSeries && meant.length >= MIN_WORD_LENGTH && isClose && nearest(written, [meant]) !== undefined;
}

/** How many objects name or declare each cohort. */
function countCohorts(cluster: Cluster): Map<string, number> {
  const names = [
    ...cluster.list(ClusterQueue).map(({ value }) => value?.spec?.cohortName),
    ...cluster
      .list(Cohort)
      .flatMap(({ value }) => [value?.metadata?.name, value?.metadata?.name, value?.spec?.parentName]),
  ];
  const counts = new Map<string, number>();
  for (const name of names) if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

const cohortSlip = defineRule<ClusterQueue & Cohort>({
  id: "kueue/cohort-slip",
  kind: [ClusterQueue, Cohort],
  effect: "harms",
  when: ["spec.cohortName", "spec.parentName"],
  reads: [ClusterQueue, Cohort],
  summary:
    "A cohort exists as soon as it is named, so a misspelt name makes a new one, in which nothing can be borrowed.",
  *check(holder, { cluster, definition }) {
    const field = holder.get("spec").get(definition.kind === Cohort.kind ? "parentName" : "cohortName");
    const [name, counts] = [field.value, cluster.derive(countCohorts)];
    if (!name || (counts.get(name) ?? 0) > 1) return;
    const meant = nearest(name, counts.keys());
    if (!meant || !isSlipOf(name, meant) || meant === holder.value?.metadata?.name) return;
    const message = `nothing else is in the cohort ${quote(name)}, so no quota is shared with ${quote(meant)}`;
    yield invalid(field, message, { help: new Suggestion(name, meant) });
  },
});

const LABELS = [keys.QUEUE_NAME, keys.PRIORITY_CLASS];
const ANNOTATIONS = [
  keys.REQUIRED_TOPOLOGY,
  keys.PREFERRED_TOPOLOGY,
  keys.UNCONSTRAINED_TOPOLOGY,
  keys.SLICE_TOPOLOGY,
  keys.SLICE_SIZE,
  keys.POD_SET_GROUP,
];

const lastPart = (key: string) => key.slice(key.indexOf("/") + 1);

/** The same name under a prefix that only looks like Kueue's, or a misspelt or shortened one. */
function meantBy(key: string, known: readonly string[]): string | undefined {
  if (known.includes(key) || !/^(kueue|queue)\.[^/]*\//.test(key)) return undefined;
  const name = lastPart(key);
  return known.find((each) => {
    const meant = lastPart(each);
    return name === meant || isSlipOf(name, meant) || meant === `${name}-name` || meant === `podset-${name}`;
  });
}

const keySlip = defineRule<{ readonly metadata?: ObjectMeta }>({
  id: "kueue/key-slip",
  kind: ALL_JOBS,
  effect: "harms",
  when: ["metadata.labels[kueue*]", "metadata.labels[queue*]", "spec.template.metadata.annotations[kueue*]"],
  summary: "Kueue ignores a label or a topology annotation whose key is misspelt.",
  *check(job, context) {
    const written = (podSetsOfJob(job, context) ?? []).filter(({ pathIn }) => !pathIn);
    const maps: [Field<Readonly<Record<string, string>>>, readonly string[]][] = [
      [job.get("metadata").get("labels"), LABELS],
    ];
    for (const { template } of written) maps.push([template.get("metadata").get("annotations"), ANNOTATIONS]);
    for (const [map, known] of maps) {
      for (const [key, field] of map.entries()) {
        const meant = meantBy(key, known);
        if (meant && !map.entry(meant).present)
          yield invalid(field, `Kueue does not read ${quote(key)}`, { help: new Suggestion(key, meant) });
      }
    }
  },
});

export const slipHazards = [cohortSlip, keySlip];
