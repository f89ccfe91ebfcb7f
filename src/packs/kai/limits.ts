// The most that KAI lets a queue have, and which of a job's pods it starts together.
import type { Cluster } from "../../admission/cluster.ts";
import { listAt, textAt, valueAt } from "../../field/path.ts";
import { quote } from "../../field/problem.ts";
import type { QueueLimit } from "../../scheduling/gang.ts";
import type { PodSet } from "../../scheduling/job.ts";
import { resourcesOf } from "../../scheduling/resources.ts";
import type { KindId } from "../../schema/definition.ts";
import { type JsonObject, own } from "../../util/json.ts";
import { Queue } from "./kinds.generated.ts";

export const QUEUE_LABEL = "kai.scheduler/queue";
export const KAI_SCHEDULER = "kai-scheduler";

/** KAI counts millicores and megabytes. */
const UNITS = [
  { key: "gpu", resource: "nvidia.com/gpu", scale: 1 },
  { key: "cpu", resource: "cpu", scale: 1 },
  { key: "memory", resource: "memory", scale: 1e6 },
] as const;

const MAX_ANCESTORS = 50;
/** From this priority on, a job is not preempted, and so may not go above its queue's quota. */
export const NON_PREEMPTIBLE = 100;

type Usage = Readonly<Record<string, string | number | bigint>>;
type StoredQueue = Queue & {
  readonly status?: { readonly allocated?: Usage; readonly allocatedNonPreemptible?: Usage };
};

const labelOf = (key: string, object: JsonObject, podSets: readonly PodSet[]) =>
  textAt(object, "metadata", "labels", key) || podSets.map(({ metadata }) => own(metadata.labels, key)).find(Boolean);

export const queueNameOf = (object: JsonObject, podSets: readonly PodSet[]) => labelOf(QUEUE_LABEL, object, podSets);

export function isPreemptible(object: JsonObject, podSets: readonly PodSet[]): boolean {
  const stated = labelOf("kai.scheduler/preemptibility", object, podSets);
  return stated ? stated !== "non-preemptible" : podSets.some(({ spec }) => (spec.priority ?? 0) < NON_PREEMPTIBLE);
}

/** Those of the queue and of its ancestors. An absent amount is 0, and a negative one is no limit. */
export function limitsOf(name: string, preemptible: boolean, cluster: Cluster): QueueLimit[] {
  const chain = new Set<StoredQueue>();
  for (
    let queue = cluster.find(Queue, name).object?.value;
    queue && !chain.has(queue) && chain.size < MAX_ANCESTORS;
  ) {
    chain.add(queue);
    queue = cluster.find(Queue, queue.spec?.parentQueue ?? "").object?.value;
  }
  return [...chain].flatMap(({ metadata, spec, status }) =>
    UNITS.flatMap(({ key, resource, scale }) => {
      const { limit = 0, quota = 0 } = spec?.resources?.[key] ?? {};
      const bounds = [
        { amount: limit, what: "limit", usage: status?.allocated },
        ...(preemptible
          ? []
          : [
              {
                amount: quota,
                what: "quota, which binds a job that cannot be preempted,",
                usage: status?.allocatedNonPreemptible,
              },
            ]),
      ];
      return bounds.flatMap(({ amount, what, usage }) => {
        const [most, used] = [Math.floor(Number(amount) * scale), resourcesOf(usage).get(resource) ?? 0n];
        return most >= 0 && Number.isFinite(most)
          ? { resource, most: BigInt(most), used, title: `the ${what} of the queue ${quote(metadata?.name)}` }
          : [];
      });
    }),
  );
}

/** Whether all pods start together, or each by itself. Other kinds and settings are grouped in ways of their own. */
export function gangOf(object: JsonObject, { group, kind }: KindId): boolean | "unknown" {
  const spec = (...path: string[]) => valueAt(object, ["spec", ...path]);
  const annotations = Object.keys(valueAt(object, ["metadata", "annotations"]) ?? {});
  if (annotations.some((key) => key.startsWith("kai.scheduler/") && key.endsWith("min-member"))) return "unknown";
  if (["", "apps", "batch"].includes(group)) return false;
  const isStaged =
    spec("startupPolicy", "startupPolicyOrder") === "InOrder" ||
    listAt(object, "spec", "replicatedJobs").some((job) => valueAt(job, ["dependsOn"]));
  const isElastic =
    spec("elasticPolicy") ||
    spec("runPolicy", "schedulingPolicy", "minAvailable") ||
    spec("launcherCreationPolicy") === "WaitForWorkersReady";
  return (kind === "JobSet" && !isStaged) || (group === "kubeflow.org" && !isElastic) || "unknown";
}
