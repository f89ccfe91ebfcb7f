// What is admitted, and takes down one release or a few.
import type { Cluster } from "../../../admission/cluster.ts";
import { defineRule } from "../../../admission/rule.ts";
import { invalid, quote, required } from "../../../field/problem.ts";
import { cycleThrough, indexCohorts } from "../hazards/cohort-cycle.ts";
import { ClusterQueue, Cohort } from "../kinds.generated.ts";
import { nameTheRelease, type Release, releaseOf } from "../version.ts";

const missingBorrowPolicy = defineRule({
  id: "kueue/missing-borrow-policy",
  kind: ClusterQueue,
  effect: "crashes",
  when: ["spec.preemption"],
  summary: "The webhook of v0.6.0-rc.1 panics on a queue that never reclaims and has no `borrowWithinCohort`.",
  *check(queue, { target }) {
    const preemption = queue.get("spec").get("preemption");
    const borrowing = preemption.get("borrowWithinCohort");
    const release = releaseOf(target);
    if (release.version !== "0.6.0-rc.1" || borrowing.present || preemption.value?.reclaimWithinCohort !== "Never")
      return;
    yield required(
      borrowing,
      `without \`borrowWithinCohort\`, each update of the queue panics the webhook of ${release}`,
      {
        help: "upgrade to v0.6.0 or later instead, or set `borrowWithinCohort: {policy: Never}`",
      },
    );
  },
});

/** These look for a queue's root cohort without end. Later patches were not read. */
const followsCycles = ({ minor, isUnread }: Release) => (minor === 18 || minor === 19) && !isUnread;

const stopped = (release: Release) => `which stops the manager of ${release}`;
const helpWith = (release: Release) =>
  `remove \`parentName\` from the cohort that is meant to be the root${nameTheRelease(release)}`;

/** The cohorts that have a queue in or below them. */
function cohortsWithQueues(cluster: Cluster): Set<string> {
  const { parents } = cluster.derive(indexCohorts);
  const found = new Set<string>();
  for (const { value } of cluster.list(ClusterQueue)) {
    for (let at = value?.spec?.cohortName; at && !found.has(at); at = parents.get(at)) found.add(at);
  }
  return found;
}

/** The cohorts in or below a cycle. */
function rootlessCohorts(cluster: Cluster): Set<string> {
  const { parents, places } = cluster.derive(indexCohorts);
  const children = new Map<string, string[]>();
  for (const [name, parent] of parents)
    children
      .set(parent, children.get(parent) ?? [])
      .get(parent)
      ?.push(name);
  const found = new Set(places.keys());
  for (const name of found) for (const child of children.get(name) ?? []) found.add(child);
  return found;
}

const cycleWithQueue = defineRule({
  id: "kueue/cohort-cycle-with-queue",
  kind: Cohort,
  effect: "crashes",
  when: ["spec.parentName"],
  reads: [Cohort, ClusterQueue],
  summary: "A cycle of cohorts with a queue in or below it stops the manager of v0.18 and v0.19.",
  *check(cohort, { cluster, target }) {
    const [name = "", parent] = [cohort.value?.metadata?.name, cohort.get("spec").get("parentName")];
    const release = releaseOf(target);
    if (!parent.value || !followsCycles(release) || !cluster.derive(cohortsWithQueues).has(name)) return;
    if (!cycleThrough(name, parent.value, cluster)) return;
    const message = `the cohort's parents lead back to it with a queue below, ${stopped(release)}`;
    yield invalid(parent, message, { help: helpWith(release) });
  },
});

const queueInCycle = defineRule({
  id: "kueue/queue-in-cohort-cycle",
  kind: ClusterQueue,
  effect: "crashes",
  when: ["spec.cohortName"],
  reads: [Cohort],
  summary: "A queue that joins a cycle of cohorts stops the manager of v0.18 and v0.19.",
  *check(queue, { cluster, target, unchanged }) {
    const cohort = queue.get("spec").get("cohortName");
    const release = releaseOf(target);
    // A queue that is there already must stay free to be repaired or deleted.
    if (!cohort.value || unchanged(cohort) || !followsCycles(release)) return;
    if (!cluster.derive(rootlessCohorts).has(cohort.value)) return;
    const message = `the parents of ${quote(cohort.value)} form a cycle, ${stopped(release)} once a queue joins it`;
    yield invalid(cohort, message, { help: helpWith(release) });
  },
});

export const crashRules = [missingBorrowPolicy, cycleWithQueue, queueInCycle];
