import { setTimeout } from "node:timers/promises";

/** Work that is asked for again and again, and runs once at a time. Asking while it runs makes it run once more. */
export class Job {
  private readonly work: () => Promise<void>;
  private readonly onFault: (fault: unknown) => void;
  private running: Promise<void> | undefined;
  private isDue = false;

  constructor(work: () => Promise<void>, onFault: (fault: unknown) => void) {
    this.work = work;
    this.onFault = onFault;
  }

  /** Resolves once it has no more to do. */
  get done(): Promise<void> {
    return this.running ?? Promise.resolve();
  }

  request(): void {
    this.isDue = true;
    this.running ??= this.run();
  }

  private async run(): Promise<void> {
    while (this.isDue) {
      // What else has arrived is heard first, so a burst of requests makes one run.
      await setTimeout(1);
      this.isDue = false;
      await this.work().catch(this.onFault);
    }
    this.running = undefined;
  }
}
