// Kueue's part of a job's way: its queue, those ahead of it, flavors, quota, preemption and topology.
import { listOf, quote } from "../../../field/problem.ts";
import type { Submission } from "../../../scheduling/batch-system.ts";
import { type Job, pathOf } from "../../../scheduling/job.ts";
import { type Decision, decide, MAX_ATTEMPTS } from "../../../scheduling/quota/admission.ts";
import { uncoveredIn } from "../../../scheduling/quota/assignment.ts";
import { explainRefusal } from "../../../scheduling/quota/explain.ts";
import { type Line, outbidBy } from "../../../scheduling/quota/pending.ts";
import { mayPreempt, type Queue } from "../../../scheduling/quota/queue.ts";
import {
  blocks,
  endsAt,
  type Load,
  type Passage,
  passes,
  type Stage,
  type Step,
  unknown,
  unlessThat,
  type Variant,
} from "../../../scheduling/stage.ts";
import { counted } from "../../../scheduling/words.ts";
import { lazy } from "../../../util/lazy.ts";
import { Configuration } from "../configuration/kind.ts";
import { settingsOf } from "../configuration/settings.ts";
import { type ClusterQueue, Workload } from "../kinds.generated.ts";
import { isTrue } from "./activity.ts";
import { grant } from "./grant.ts";
import { type Queues, valuesOf } from "./queues.ts";
import { type Route, routeOf } from "./route.ts";
import { goesByStatus, lineFor } from "./snapshot.ts";
import { variantsOf } from "./variants.ts";
import { isFinished, refOf } from "./workloads.ts";

/** What Kueue is asked, apart from the pod sets. */
export interface Ticket {
  readonly queueName: string;
  readonly priority: number;
  readonly queuedAt: number;
  readonly own: Workload | undefined;
  readonly queues: Queues;
  /** As if neither queue had a `stopPolicy`. */
  readonly released?: boolean;
}

type Target = NonNullable<Route["target"]>;

export class KueueStage implements Stage {
  private readonly ticket: Ticket;
  private readonly submission: Submission;
  private readonly route: () => Route;
  private readonly lines = new Map<Load, Line>();

  constructor(ticket: Ticket, submission: Submission) {
    this.ticket = ticket;
    this.submission = submission;
    this.route = lazy(() => routeOf(ticket, submission.job.ref.namespace, submission));
  }

  pass(job: Job, load: Load, brief = false): Passage {
    const { steps, target } = this.route();
    const passage = target && this.admit(job, target, load, brief);
    return { ...passage, steps: [...steps, ...(passage?.steps ?? [])] };
  }

  variants(job: Job): Iterable<Iterable<Variant>> {
    const { ticket, submission } = this;
    const target = this.route().target;
    const refusal = () => target && this.decide(job, target.queue, "current");
    return variantsOf(
      { job, ticket, target, refusal, cluster: submission.cluster },
      (edit) => new KueueStage({ ...ticket, ...edit }, submission),
    );
  }

  private decide(job: Job, queue: Queue, load: Load): Decision & { line: Line } {
    const line = this.lines.get(load) ?? lineFor({ ...this.ticket, queue }, load, this.submission);
    this.lines.set(load, line);
    const { counts } = settingsOf(this.submission.cluster);
    const groups = queue.groups.map(({ resources, flavors }) => ({
      resources: new Set([...resources].filter(counts)),
      flavors,
    }));
    return { ...decide({ ...this.ticket, queue: { ...queue, groups }, podSets: job.podSets }, line.snapshot), line };
  }

  private admit(job: Job, target: Target, load: Load, brief: boolean): Passage {
    const { submission } = this;
    const { queue, object } = target;
    const { counts, ignoresUndeclared, assumed } = settingsOf(submission.cluster);
    const uncovered = [
      ...new Set(job.podSets.flatMap((podSet) => (podSet.count > 0 ? uncoveredIn(podSet, queue) : []))),
    ].filter(counts);
    if (uncovered.length > 0 && !ignoresUndeclared) {
      const message = `the ClusterQueue ${quote(queue.node.name)} has no quota for ${listOf(uncovered, "and")}`;
      const details = assumed ? ["this assumes that Kueue's Configuration neither excludes nor transforms that"] : [];
      const lack = endsAt(blocks("flavors", message, details));
      return submission.isWithheld(Configuration)
        ? unlessThat("Kueue's Configuration, which may not be read, may exclude that", lack)
        : lack;
    }
    const { success, failures, cutShort, line } = this.decide(job, queue, load);
    if (brief && !success) return endsAt(blocks("quota", ""));
    const held = load === "current" ? this.heldUp(line, target) : undefined;
    if (held) return held;
    if (cutShort)
      return endsAt(
        unknown("flavors", `Kueue has more than ${MAX_ATTEMPTS} ways to try of giving its pod sets flavors`),
      );
    const hope =
      load === "current" && (!success || success.victims.length > 0) ? this.unseenPreemption(target) : undefined;
    if (!success) {
      const shown = failures.find(({ seating }) => seating?.failure) ?? failures[0];
      const refusal = shown ? explainRefusal(shown, job, queue, line.snapshot) : { steps: [] };
      const isUnsure = load === "empty" && failures.some(({ seating }) => seating?.failure?.certain === false);
      const growth = shown?.seating?.failure && submission.growth();
      const doubt =
        hope ??
        (growth && `nodes may be added: ${growth}`) ??
        (isUnsure ? "another choice of domains might fit all" : undefined);
      return doubt ? unlessThat(doubt, refusal) : refusal;
    }
    if (hope)
      return { ...endsAt(unknown("preemption", `it needs quota that others hold, and ${hope}`)), isShort: true };
    const rivals = outbidBy({ ...this.ticket, queue, podSets: job.podSets }, success, line).map(({ ref }) => ref);
    if (rivals.length > 0) {
      const message = `the free quota is kept for ${listOf(rivals.map(pathOf), "and")}, at the head of a \`StrictFIFO\` queue of the cohort`;
      return { steps: [blocks("quota", message)], waitsOn: rivals };
    }
    const granted = grant(success, job, target, line.snapshot, submission);
    return { ...granted, steps: [...this.aboutOthers(job, line, object), ...granted.steps] };
  }

  /** What keeps it from being tried at all. */
  private heldUp({ heads }: Line, { queue, object }: Target): Passage | undefined {
    const { cluster } = this.submission;
    const head = heads.find(({ pending }) => pending.queue === queue)?.pending;
    const name = quote(queue.node.name);
    if (head) {
      const isHopeless = !decide(head, lineFor({ ...this.ticket, queue }, "empty", this.submission).snapshot).success;
      const message = `the ClusterQueue ${name} is \`StrictFIFO\`, and ${quote(pathOf(head.ref))} waits ahead of it`;
      const details = isHopeless ? ["that one can never be admitted, and holds up the queue until it is deleted"] : [];
      const passage = { steps: [blocks("queue", message, details)], waitsOn: [head.ref] };
      return object.spec?.admissionScope?.admissionMode === "UsageBasedAdmissionFairSharing"
        ? unlessThat("fair sharing sets the order", passage)
        : passage;
    }
    if (!cluster.list(Configuration).at(-1)?.value?.waitForPodsReady?.blockAdmission) return undefined;
    const starting = valuesOf(cluster.list(Workload)).filter(
      (each) =>
        isTrue(each.status?.conditions, "Admitted") &&
        !isTrue(each.status?.conditions, "PodsReady") &&
        !isFinished(each),
    );
    const message = "Kueue admits nothing until the pods of all admitted Workloads are ready (`blockAdmission`)";
    return starting.length > 0 ? { steps: [blocks("queue", message)], waitsOn: starting.map(refOf) } : undefined;
  }

  /** Why evictions may turn out otherwise than they are worked out here. */
  private unseenPreemption({ queue, object }: Target): string | undefined {
    const { cluster, isWithheld } = this.submission;
    if (!mayPreempt(queue)) return undefined;
    if (goesByStatus(this.submission) && (isWithheld(Workload) || object.status))
      return "it may preempt Workloads that are not known";
    const isFair = cluster.list(Configuration).at(-1)?.value?.fairSharing || object.status?.fairSharing;
    return isFair ? "fair sharing decides whom it may preempt" : undefined;
  }

  /** What may yet take the quota that it was found to get. */
  private aboutOthers(job: Job, { admitted, undecided }: Line, { spec, status }: ClusterQueue): Step[] {
    const { cluster, isWithheld } = this.submission;
    const steps =
      admitted.length > 0
        ? [passes("queue", `it comes after ${counted(admitted.length, "pending Workload")} that can start too`)]
        : [];
    if (undecided > 0)
      steps.push(unknown("queue", `Kueue has yet to try ${counted(undecided, "Workload")} ahead of it`));
    const unseen = goesByStatus(this.submission)
      ? (status?.pendingWorkloads ?? 0) - Number(this.ticket.own !== undefined)
      : 0;
    if (unseen > 0 && spec?.queueingStrategy === "StrictFIFO") {
      steps.push(
        unknown(
          "queue",
          `${counted(unseen, "Workload")} that may be ahead of it in a \`StrictFIFO\` queue are not known`,
        ),
      );
    }
    if (isWithheld(Workload) && !status)
      steps.push(unknown("quota", "the Workloads may not be listed, so what is in use is not known"));
    const { transformations = [] } = cluster.list(Configuration).at(-1)?.value?.resources ?? {};
    const { input } =
      transformations.find((each) => job.podSets.some(({ requests }) => requests.has(each.input ?? ""))) ?? {};
    if (input)
      steps.push(
        unknown("quota", `the quota that it needs depends on how the Configuration transforms ${quote(input)}`),
      );
    return steps;
  }
}
