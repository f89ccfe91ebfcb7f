import { isUtf8 } from "node:buffer";
import { makeSafe } from "../../packs/volcano-scheduler/make-safe.ts";
import type { Scheduler } from "../../packs/volcano-scheduler/scheduler.ts";
import { writeAtomically } from "../../util/atomic-write.ts";
import { decodeText } from "../../util/bytes.ts";
import { readSettingsFile } from "../../util/watch.ts";

/** The file that the scheduler reads. It also carries the last good configuration from one process to the next. */
export class Target {
  private readonly file: string;
  /** What the file should hold; `undefined` until there is something good to put in it. */
  private content: Buffer | undefined;

  constructor(file: string, scheduler: Scheduler) {
    this.file = file;
    const found = this.read();
    const text = found && isUtf8(found) ? decodeText(found) : undefined;
    if (text !== undefined && makeSafe(text, scheduler) === text) this.content = found;
  }

  get lastGood(): string | undefined {
    return this.content && decodeText(this.content);
  }

  /** Says whether the file had to change. */
  write(content: Buffer): boolean {
    const differs = !this.read()?.equals(content);
    if (differs) writeAtomically(this.file, content);
    this.content = content;
    return differs;
  }

  /** Writes the last good content again, if the file has been deleted or changed. Says whether it had. */
  restore(): boolean {
    return this.content !== undefined && this.write(this.content);
  }

  private read(): Buffer | undefined {
    try {
      return readSettingsFile(this.file);
    } catch {
      return undefined;
    }
  }
}
