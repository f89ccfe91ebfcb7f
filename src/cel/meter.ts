import type { Deadline } from "../util/deadline.ts";
import { Halt } from "./faults.ts";

/** Steps of some tens of nanoseconds, for all the evaluations of one meter. */
const MAX_WORK = 100_000_000;
/** Characters and items, for one evaluation. */
const MAX_ALLOCATED = 32_000_000;
const WORK_BETWEEN_LOOKS = 4096;

/**
 * Counts what evaluations spend. The API server's cost decides the verdict, but it prices some long
 * operations at 1, so work and memory are counted beside it: they keep any rule from hanging us.
 */
export class Meter {
  /** Of the current evaluation, in the API server's units. */
  cost = 0;
  /** Of all evaluations, in steps. */
  worked = 0;
  private mostCost = 0;
  private allocated = 0;
  private nextLook = 0;
  private readonly deadline: Deadline;

  constructor(deadline: Deadline) {
    this.deadline = deadline;
  }

  begin(mostCost: number): void {
    this.mostCost = mostCost;
    this.cost = 0;
    this.allocated = 0;
  }

  /** Runs another evaluation in the middle of this one. It has limits of its own. */
  nested<V>(evaluate: () => V): V {
    const { cost, mostCost, allocated } = this;
    const result = evaluate();
    Object.assign(this, { cost, mostCost, allocated: allocated + this.allocated });
    return result;
  }

  charge(cost: number): void {
    this.cost += cost;
    if (this.cost > this.mostCost) throw new Halt("cost");
    this.work(1);
  }

  work(steps: number): void {
    this.worked += steps;
    if (this.worked < this.nextLook) return;
    if (this.worked > MAX_WORK) throw new Halt("work");
    if (this.deadline()) throw new Halt("time");
    this.nextLook = this.worked + WORK_BETWEEN_LOOKS;
  }

  /** To be called before building something whose size the cost does not bound. */
  allocate(size: number): void {
    this.allocated += size;
    if (this.allocated > MAX_ALLOCATED) throw new Halt("memory");
    this.work(1 + size / 16);
  }
}
