// A job that is named as kubectl names one: `jobset/train`.
import { existsSync } from "node:fs";
import { listAt, textAt } from "../../field/path.ts";
import type { KindId } from "../../schema/definition.ts";
import type { JsonObject } from "../../util/json.ts";

export interface Named {
  readonly kind: string;
  readonly name: string;
}

/** A path that exists, or that ends as a manifest's does, is a file. */
export function parseNamed(argument: string): Named | undefined {
  const [, kind, name] = /^([A-Za-z][\w.-]*)\/([^/]+)$/.exec(argument) ?? [];
  const isFile = /\.(ya?ml|json)$/.test(argument) || existsSync(argument);
  return kind && name && !isFile ? { kind: kind.toLowerCase(), name } : undefined;
}

const SHORT_NAMES = new Map([
  ["deploy", "deployment"],
  ["lws", "leaderworkerset"],
  ["pcs", "podcliqueset"],
  ["po", "pod"],
  ["sts", "statefulset"],
  ["vcjob", "job.batch.volcano.sh"],
  ["wl", "workload"],
]);

/** By its kind, its plural or its short name, with or without its group. */
export function isCalled(word: string, { kind, group }: KindId): boolean {
  const singular = kind.toLowerCase();
  const names = [singular, `${singular}s`].flatMap((name) => [name, `${name}.${group}`]);
  return names.includes(SHORT_NAMES.get(word) ?? word);
}

const ENDINGS = ["Complete", "Completed", "Succeeded", "Failed", "Finished"];

/** Each kind says so in a condition or in a phase, with one of a few words. */
export function hasEnded(job: JsonObject): boolean {
  const conditions = listAt(job, "status", "conditions").filter((each) => textAt(each, "status") === "True");
  const phases = [textAt(job, "status", "phase"), textAt(job, "status", "state", "phase")];
  return [...conditions.map((each) => textAt(each, "type")), ...phases].some((word) => ENDINGS.includes(word));
}
