// Runs the user's kustomize, helm and git: without a shell, a few at a time, and within limits.
import { spawn } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import pLimit from "p-limit";
import type { Progress } from "../../report/progress.ts";
import { decodeText } from "../../util/bytes.ts";
import { describeError } from "../../util/errors.ts";
import { memoizeBy } from "../../util/lazy.ts";
import { MAX_TOOL_OUTPUT_MIB, MAX_TOOL_SECONDS } from "./limits.ts";

export interface Ran {
  readonly output: string;
  /** What it said if it failed. */
  readonly complaint?: string;
  /** The limit at which it was stopped. */
  readonly exceeded?: string;
}

export interface RunOptions {
  readonly cwd: string;
  readonly env?: Readonly<Record<string, string>>;
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function runOnce(program: string, args: readonly string[], { cwd, env }: RunOptions, seconds: number): Promise<Ran> {
  return new Promise((done, fail) => {
    const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] });
    const [output, errors]: [Buffer[], Buffer[]] = [[], []];
    let size = 0;
    // The pipes are closed too, since a program that it started may hold them open.
    function stop(exceeded: string): void {
      clearTimeout(timer);
      child.kill("SIGKILL");
      child.stdout.destroy();
      child.stderr.destroy();
      done({ output: "", exceeded });
    }
    const timer = setTimeout(() => stop(`it ran for more than the limit of ${seconds} s`), seconds * 1000);
    const collect = (chunks: Buffer[]) => (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_TOOL_OUTPUT_MIB * 2 ** 20) stop(`it printed more than the limit of ${MAX_TOOL_OUTPUT_MIB} MiB`);
    };
    child.stdout.on("data", collect(output));
    child.stderr.on("data", collect(errors));
    child.on("error", (error) => {
      clearTimeout(timer);
      fail(error);
    });
    child.on("close", (status, signal) => {
      clearTimeout(timer);
      if (status === 0) return done({ output: decodeText(Buffer.concat(output)) });
      const said = decodeText(Buffer.concat(errors)).trim();
      done({ output: "", complaint: said || `it ended with ${signal ?? `status ${status}`}` });
    });
  });
}

export class Programs {
  private readonly limit = pLimit(availableParallelism());
  private readonly seconds = Number(process.env.USHER_TOOL_TIMEOUT) || MAX_TOOL_SECONDS;

  private readonly progress: Progress | undefined;

  constructor(progress?: Progress) {
    this.progress = progress;
  }

  /** The program's path, if it is installed. A relative entry of PATH would find the repository's own files. */
  readonly find = memoizeBy((name) =>
    (process.env.PATH ?? "")
      .split(delimiter)
      .filter(isAbsolute)
      .map((folder) => join(folder, process.platform === "win32" ? `${name}.exe` : name))
      .find(isExecutable),
  );

  /** `prepare` is called only when the program's turn has come, so that few builds lie on the disk at once. */
  run(name: string, args: readonly string[], options: RunOptions, prepare?: () => void): Promise<Ran> {
    return this.limit(async () => {
      this.progress?.update(() => `building: ${name} is running, and ${this.limit.pendingCount} more runs wait`);
      prepare?.();
      // An argument may be too long for the system, or hold a zero byte.
      const refused = (error: unknown) => ({ output: "", complaint: `it cannot be started: ${describeError(error)}` });
      return runOnce(this.find(name) ?? name, args, options, this.seconds).catch(refused);
    });
  }

  /** Those that still wait for their turn will not run. */
  close(): void {
    this.limit.clearQueue();
  }
}
