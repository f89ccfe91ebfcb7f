import { quote } from "../field/problem.ts";
import { equal } from "../util/json.ts";
import type { Job, ObjectRef } from "./job.ts";
import { type Flavors, type Load, type Passage, type Stage, type Step, type StepOutcome, unknown } from "./stage.ts";

export type Answer = "now" | "preempts" | "partly" | "waits" | "never" | "unknown";

export interface Forecast {
  readonly answer: Answer;
  /** The step that decides it. */
  readonly decisive: Step | undefined;
  readonly steps: readonly Step[];
  readonly flavors?: Flavors | undefined;
  readonly victims?: readonly ObjectRef[] | undefined;
  readonly waitsOn?: readonly ObjectRef[] | undefined;
}

/** The job's way through all stages, under one load. */
class Walk {
  readonly passages: Passage[] = [];
  readonly steps: readonly Step[];

  constructor(job: Job, stages: readonly Stage[], load: Load, brief = false) {
    let next: Job | undefined = job;
    for (const stage of stages) {
      const passage: Passage = stage.pass(next, load, brief);
      this.passages.push(passage);
      next = passage.next;
      if (!next) break;
    }
    this.steps = this.passages.flatMap(({ steps }) => steps);
  }

  first(outcome: StepOutcome): Step | undefined {
    return this.steps.find((step) => step.outcome === outcome);
  }

  get reachesEnd(): boolean {
    return this.passages.every(({ next }) => next);
  }

  get flavors(): Flavors | undefined {
    return this.passages.find(({ flavors }) => flavors)?.flavors;
  }

  all(key: "victims" | "waitsOn"): ObjectRef[] | undefined {
    const refs = this.passages.flatMap((passage) => passage[key] ?? []);
    return refs.length > 0 ? refs : undefined;
  }
}

/** For a job that nothing stops. */
function started(walk: Walk): Forecast {
  const { steps, flavors } = walk;
  const answer = (["unknown", "partly", "preempts"] as const).find((outcome) => walk.first(outcome));
  const decisive = answer ? walk.first(answer) : steps.findLast(({ outcome }) => outcome === "passes");
  return { answer: answer ?? "now", decisive, steps, flavors, victims: walk.all("victims") };
}

/** How the whole job starts as the cluster is; `undefined` if a step stops it, or leaves some pods behind. */
export function startOf(job: Job, stages: readonly Stage[]): Answer | undefined {
  const walk = new Walk(job, stages, "current", true);
  const isStopped = walk.first("blocks") || walk.first("partly") || walk.passages.some(({ isShort }) => isShort);
  return isStopped ? undefined : started(walk).answer;
}

/** A flavor that the job does not get on an empty cluster, and with which it would pass the later stages. */
function luckyFlavor(empty: Walk, stages: readonly Stage[]): string | undefined {
  for (const [index, { otherwise }] of empty.passages.entries()) {
    for (const { flavor, next } of otherwise?.() ?? []) {
      if (!new Walk(next, stages.slice(index + 1), "empty").first("blocks")) return flavor;
    }
  }
  return undefined;
}

/** Walks the job's way as the cluster is and, if it does not start, once more on an empty cluster. */
export function forecast(job: Job, stages: readonly Stage[]): Forecast {
  const current = new Walk(job, stages, "current");
  if (current.reachesEnd) return started(current);
  const empty = new Walk(job, stages, "empty");
  const [blocked, forGood] = [current.first("blocks"), empty.first("blocks")];
  const { flavors } = current;
  if (!forGood) {
    if (!blocked) return { answer: "unknown", decisive: current.steps.at(-1), steps: current.steps, flavors };
    const reached = new Set(current.steps.map(({ step }) => step));
    const later = empty.steps.filter(({ step, outcome }) => !reached.has(step) && outcome !== "passes");
    const waitsOn = current.all("waitsOn");
    return { answer: "waits", decisive: blocked, steps: [...current.steps, ...later], flavors, waitsOn };
  }
  const lucky = flavors && equal(flavors, empty.flavors) ? undefined : luckyFlavor(empty, stages);
  if (lucky === undefined) return { answer: "never", decisive: forGood, steps: empty.steps, flavors: empty.flavors };
  const message = `it runs only if it gets the flavor ${quote(lucky)}, which depends on what is free at that time`;
  const decisive = unknown("flavors", message, [`on an empty cluster it gets another, and ${forGood.message}`]);
  return { answer: "unknown", decisive, steps: [...current.steps, decisive], flavors };
}
