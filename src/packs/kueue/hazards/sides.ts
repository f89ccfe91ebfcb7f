// The cluster's queues before and after one of them, or a cohort, is changed or deleted.
import type { Context } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { type QuotaNode, queuesBelow, rootOf } from "../../../scheduling/quota/tree.ts";
import { equal } from "../../../util/json.ts";
import { memoizeLast } from "../../../util/lazy.ts";
import { ClusterQueue, Cohort, type LocalQueue, Workload } from "../kinds.generated.ts";
import { buildQueues, type Queues, valuesOf } from "../scheduling/queues.ts";

export type Holder = ClusterQueue & Cohort & LocalQueue;

export const nameOf = ({ metadata }: Pick<Holder, "metadata"> = {}) => metadata?.name ?? "";

export interface Side {
  readonly objects: ReadonlyMap<string, ClusterQueue>;
  readonly queues: Queues;
}

/** The queues with the old object and with the new one, and the names of those in its tree. */
export const sidesOf = memoizeLast(
  (object: Field<Holder>, { cluster, old, operation, definition }: Context<Holder>) => {
    const [name, next] = [nameOf(object.value), operation === "DELETE" ? undefined : object.value];
    const isBusy =
      cluster.list(Workload).length > 0 || old?.value?.status?.flavorsReservation || definition.kind === Cohort.kind;
    if (!old || !isBusy || equal(old.value?.spec, next?.spec)) return undefined;
    const sideWith = (version: Holder | undefined): Side => {
      const all = <T extends ClusterQueue | Cohort>(kind: string, known: readonly T[]) =>
        kind === definition.kind
          ? [...known.filter((each) => nameOf(each) !== name), ...(version ? [version] : [])]
          : known;
      const queues = all(ClusterQueue.kind, valuesOf(cluster.list(ClusterQueue)));
      const cohorts = all(Cohort.kind, valuesOf(cluster.list(Cohort)));
      return {
        objects: new Map(queues.map((each) => [nameOf(each), each])),
        queues: buildQueues(queues, cohorts, cluster),
      };
    };
    const [before, after] = [sideWith(old.value), sideWith(next)];
    const isIt = (node: QuotaNode | undefined): boolean =>
      node !== undefined &&
      ((node.name === name && node.isQueue === (definition.kind === ClusterQueue.kind)) || isIt(node.parent));
    const roots = new Set([...before.queues.values()].filter(({ node }) => isIt(node)).map(({ node }) => rootOf(node)));
    return { before, after, touched: [...roots].flatMap(queuesBelow).map((node) => node.name) };
  },
);
