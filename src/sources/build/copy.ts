// Kustomize and Helm run on a copy of the files that a root reads, so that they can reach nothing else.
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { buildLimit } from "../../config/build-rules.ts";
import { memoize } from "../../util/lazy.ts";
import { BuildFailure, invalidAt } from "./fault.ts";
import type { Builder } from "./job.ts";
import type { Ran } from "./programs.ts";
import type { TreeFile } from "./tree.ts";
import type { Written } from "./written.ts";

interface Run {
  readonly program: string;
  readonly args: readonly string[];
  /** By their paths from where the program runs. */
  readonly files: readonly (readonly [string, TreeFile])[];
  readonly reference: Written;
}

/** Kustomize would take a file that it cannot parse for a repository, if its name looked like one. */
const OFFLINE = { GIT_ALLOW_PROTOCOL: "none" };

const digest = (content: string | Uint8Array) => createHash("sha256").update(content).digest("base64");
const digestOf = memoize((file: TreeFile) => digest(file.bytes()));

async function run({ programs, scratch }: Builder, { program, args, files }: Run): Promise<Ran> {
  const cwd = scratch();
  function copy(): void {
    for (const folder of new Set(files.map(([path]) => dirname(join(cwd, path)))))
      mkdirSync(folder, { recursive: true });
    for (const [path, file] of files) writeFileSync(join(cwd, path), file.bytes());
  }
  const ran = await programs.run(program, args, { cwd, env: OFFLINE }, copy);
  await rm(cwd, { recursive: true, force: true });
  return ran.complaint === undefined ? ran : { ...ran, complaint: ran.complaint.replaceAll(cwd, "") };
}

/** What two clusters or two revisions have in common is built once. */
export async function runOnCopy(builder: Builder, request: Run): Promise<Ran> {
  const { program, args, files, reference } = request;
  const key = digest(JSON.stringify([program, args, files.map(([path, file]) => [path, digestOf(file)])]));
  const running = builder.runs.get(key) ?? run(builder, request);
  builder.runs.set(key, running);
  const ran = await running;
  if (ran.exceeded) throw new BuildFailure(invalidAt(buildLimit, reference, `${program} was stopped: ${ran.exceeded}`));
  return ran;
}
