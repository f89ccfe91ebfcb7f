import type { Meter } from "../../cel/meter.ts";

/** In the meter's steps, of about a tenth of a microsecond. A whole library of policies takes 10,000 for an object. */
const AT_FIRST = 30_000_000;
const FOR_EACH_REQUEST = 100_000;
const CHEAP_RUN = 2_000;

/**
 * The API server limits what one request may cost, and a run has thousands of requests. They share this allowance, and
 * while it is overdrawn the policies that have been dear are left out.
 */
export class Allowance {
  private left = AT_FIRST;
  private readonly dear = new WeakSet<object>();

  /** To be called once for each request. */
  replenish(): void {
    this.left = Math.min(AT_FIRST, this.left + FOR_EACH_REQUEST);
  }

  covers(policy: object): boolean {
    return this.left > 0 || !this.dear.has(policy);
  }

  spend<V>(policy: object, meter: Meter, run: () => V): V {
    const before = meter.worked;
    const result = run();
    this.left -= meter.worked - before;
    if (meter.worked - before > CHEAP_RUN) this.dear.add(policy);
    return result;
  }
}
