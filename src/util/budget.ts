// What one object may cost. Judging is synchronous, so the budget in force is that of the object at hand, however deep
// in a schema, a pattern or an expression the work is done.
import { type Deadline, never } from "./deadline.ts";
import { PlainFault } from "./errors.ts";

/** A step takes some tens of nanoseconds at worst. */
const MAX_STEPS = 100_000_000;
/** Nothing can interrupt one piece of work, so none may take much more than a second. */
const MAX_STEPS_AT_ONCE = 50_000_000;

export class OutOfTime extends PlainFault {
  constructor() {
    super("the time for this object ran out");
  }
}

export class Budget {
  /** How many pieces of work were left undone. What rests on one of them is not known. */
  refusals = 0;
  private steps = 0;
  private readonly deadline: Deadline;

  constructor(deadline = never) {
    this.deadline = deadline;
  }

  /** Pays for work that is about to be done; false if it must be left undone. */
  afford(steps: number): boolean {
    this.stopIfLate();
    const isAffordable = steps <= MAX_STEPS_AT_ONCE && this.steps + steps <= MAX_STEPS;
    if (isAffordable) this.steps += steps;
    else this.refusals++;
    return isAffordable;
  }

  stopIfLate(): void {
    if (this.deadline()) throw new OutOfTime();
  }
}

let inForce: Budget | undefined;

/** Between objects, each piece of work has a budget to itself. */
export const budget = (): Budget => inForce ?? new Budget();

/** Judges one object, and says whether all the work was done. What it holds or creates shares its budget. */
export function withinBudget(deadline: Deadline | undefined, judge: () => void): boolean {
  const outer = inForce;
  const own = outer ?? new Budget(deadline);
  inForce = own;
  try {
    judge();
    return outer !== undefined || own.refusals === 0;
  } finally {
    inForce = outer;
  }
}
