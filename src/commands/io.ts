import { fstatSync, writeSync } from "node:fs";
import { isatty } from "node:tty";
import { NO_PROGRESS, type Progress, progressOn } from "../report/progress.ts";
import { printable, wantsColour, withoutCommands } from "../report/terminal.ts";
import { readAll, whenReady } from "../util/bytes.ts";
import { describeError, UsageError } from "../util/errors.ts";

/** All that a command knows of its process, so that tests can run it in theirs. */
export interface Io {
  write(text: string): void;
  /** One line on standard error. */
  note(text: string): void;
  readStdin(): Uint8Array;
  readonly colour: boolean;
  readonly progress: Progress;
  exitCode: number;
}

const BUFFER_SIZE = 1 << 16;

const isTerminal = (descriptor: number) => fstatSync(descriptor).isCharacterDevice() && isatty(descriptor);

/** To a file or a pipe. `process.stdout` would do, but loading it takes a tenth of a small check. */
function writeOut(text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += whenReady(() => writeSync(1, bytes, written));
    } catch (error) {
      // Whoever closed the pipe has read enough.
      if ((error as NodeJS.ErrnoException).code === "EPIPE") return;
      throw new UsageError(`cannot write the report: ${describeError(error)}`);
    }
  }
}

export function processIo(): Io & { flush(): void } {
  const progress = isTerminal(2) ? progressOn(process.stderr) : NO_PROGRESS;
  const isTTY = isTerminal(1);
  let buffer = "";

  function flush(): void {
    const text = buffer;
    buffer = "";
    progress.clear();
    if (isTTY) process.stdout.write(text);
    else writeOut(text);
  }

  return {
    flush,
    progress,
    colour: wantsColour({ isTTY }),
    exitCode: 0,
    readStdin: () => readAll(0),
    write(text) {
      buffer += text;
      if (isTTY || buffer.length > BUFFER_SIZE) flush();
    },
    note(text) {
      flush();
      process.stderr.write(`usher: ${withoutCommands(printable(text))}\n`);
    },
  };
}
