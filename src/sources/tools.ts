import { spawnSync } from "node:child_process";
import { decodeText } from "../util/bytes.ts";
import { describeError, UsageError } from "../util/errors.ts";

const MAX_COMPLAINT_LENGTH = 1000;

export interface ToolOptions {
  readonly input?: string;
  readonly env?: Readonly<Record<string, string>>;
}

/** Runs one of the user's programs, without a shell. Gives its output, or `undefined` if it is not installed. */
export function runTool(name: string, args: readonly string[], { input, env }: ToolOptions = {}): string | undefined {
  const { error, status, signal, stdout, stderr } = spawnSync(name, args, {
    input: input ?? "",
    env: { ...process.env, ...env },
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (error && "code" in error && error.code === "ENOENT") return undefined;
  if (error) throw new UsageError(`cannot run ${name}: ${describeError(error)}`);
  if (status === 0) return decodeText(stdout);
  const complaint = decodeText(stderr).replace(/\s+/g, " ").trim().slice(-MAX_COMPLAINT_LENGTH);
  throw new UsageError(`${name} failed: ${complaint || `it ended with ${signal ?? `status ${status}`}`}`);
}

export function missingTool(flag: string, tools: string): never {
  throw new UsageError(`${flag} needs ${tools} on the PATH`);
}
