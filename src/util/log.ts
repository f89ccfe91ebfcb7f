import type { Logger } from "pino";
import { PlainFault } from "./errors.ts";
import { lazyModule } from "./lazy.ts";

/** What a service logs with: pino's logger, or anything like it. */
export type Log = Record<"info" | "warn" | "error", (fields: object, message: string) => void>;

const pino = lazyModule<typeof import("pino")>("pino");

/** One JSON object a line, on standard output unless told otherwise. */
export function jsonLog(destination?: { write(line: string): void }): Logger {
  const { pino: create, stdTimeFunctions } = pino();
  const formatters = { level: (level: string) => ({ level }) };
  return create({ base: null, timestamp: stdTimeFunctions.isoTime, formatters }, destination);
}

const MAX_FRAMES = 3;

/** What was thrown, and where. Not its message, which may quote an object, as that of `JSON.parse` does. */
export function withoutContent(cause: unknown): { error: string; code?: string; at?: string[] } {
  if (cause instanceof PlainFault) return { error: cause.message };
  if (!(cause instanceof Error)) return { error: `a thrown ${typeof cause}` };
  const { name, message, stack = "" } = cause;
  const start = stack.indexOf(`${message}\n    at `);
  const frames = start < 0 ? [] : stack.slice(start + message.length).split("\n    at ");
  const code = "code" in cause && typeof cause.code === "string" ? { code: cause.code } : {};
  return { error: name, ...code, at: frames.slice(1, MAX_FRAMES + 1) };
}
