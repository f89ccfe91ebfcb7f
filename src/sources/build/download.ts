// Remote charts and bases. They are fetched only with `--download`, by the user's own programs and credentials.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { quote } from "../../field/problem.ts";
import { shownPath } from "../../net/address.ts";
import { cacheFolder } from "../../net/cache.ts";
import { describeError } from "../../util/errors.ts";
import { failureAt, inBrief, NotBuilt, needsDownload } from "./fault.ts";
import type { Job } from "./job.ts";
import type { RunOptions } from "./programs.ts";
import { downloadedTree, type Tree } from "./tree.ts";
import type { Written } from "./written.ts";

/** The server answered, and has no such version. Any other failure may be this machine's. */
const ABSENT = /couldn't find remote ref|not found in .* (?:repository|index)|no chart version found|: not found$/m;

class Absent extends Error {}

export interface Download {
  /** Its address and its version. */
  readonly key: string;
  /** A version or a digest is fetched once. A branch or a range is fetched again by each run that may download. */
  readonly isPinned: boolean;
  /** Where it is asked for. */
  readonly reference: Written;
  fetch(folder: string): Promise<void>;
}

async function refresh(folder: string, fetch: Download["fetch"]): Promise<string> {
  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
  const partial = mkdtempSync(`${folder}.partial-`);
  try {
    await fetch(partial);
    rmSync(folder, { recursive: true, force: true });
    renameSync(partial, folder);
    return folder;
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
}

export async function cached({ builder }: Job, { key, isPinned, reference, fetch }: Download): Promise<Tree> {
  const folder = join(dirname(cacheFolder()), "sources", createHash("sha256").update(key).digest("hex"));
  if (existsSync(folder) && (isPinned || !builder.mayDownload)) return downloadedTree(folder, reference);
  if (!builder.mayDownload) throw needsDownload();
  const fetched = builder.downloads.get(key) ?? refresh(folder, fetch);
  builder.downloads.set(key, fetched);
  try {
    return downloadedTree(await fetched, reference);
  } catch (error) {
    if (error instanceof Absent) throw failureAt(reference, `there is no such version: ${error.message}`);
    throw error instanceof NotBuilt ? error : new NotBuilt(`could not be downloaded: ${describeError(error)}`);
  }
}

/** Runs a program that fetches, and gives its output. */
export async function fetchWith(job: Job, program: string, args: string[], options: RunOptions): Promise<string> {
  const { output, complaint, exceeded } = await job.builder.programs.run(job.need(program), args, options);
  if (complaint === undefined && exceeded === undefined) return output;
  const said = inBrief((complaint ?? exceeded ?? "").replace(/^(?:Error|fatal): /, "").replace(/\/\/[^/\s]*@/g, "//"));
  throw ABSENT.test(complaint ?? "") ? new Absent(said) : new Error(said);
}

/** A local path or a helper program is no remote. */
const GIT_ENV = { GIT_ALLOW_PROTOCOL: "https:http:ssh:git", GIT_TERMINAL_PROMPT: "0" };

export const isPinnedRevision = (revision: string) =>
  /^(?:[0-9a-f]{40,64}|(?:refs\/tags\/)?v?\d+\.\d+\.\d+[\w.+-]*)$/.test(revision);

export function gitTree(job: Job, url: string, revision: string, reference: Written): Promise<Tree> {
  async function fetch(cwd: string): Promise<void> {
    const git = (...args: string[]) => fetchWith(job, "git", args, { cwd, env: GIT_ENV });
    await git("init", "--quiet");
    if (/^[0-9a-f]{7,39}$/.test(revision)) {
      // A server is asked only for whole names, so a short one needs the history.
      await git("fetch", "--quiet", "--", url, "+refs/heads/*:refs/remotes/origin/*");
      await git("checkout", "--quiet", revision);
    } else {
      await git("fetch", "--quiet", "--depth=1", "--", url, revision || "HEAD");
      await git("checkout", "--quiet", "FETCH_HEAD");
    }
    rmSync(join(cwd, ".git"), { recursive: true });
  }
  return cached(job, { key: `git ${url} ${revision}`, isPinned: isPinnedRevision(revision), reference, fetch });
}

/** `address` ends in a tag or a digest. */
export function artifactTree(job: Job, address: string, isInsecure: boolean, reference: Written): Promise<Tree> {
  async function fetch(cwd: string): Promise<void> {
    const args = ["pull", "artifact", "--output=.", ...(isInsecure ? ["--insecure-registry"] : []), "--", address];
    await fetchWith(job, "flux", args, { cwd });
  }
  const isPinned = address.includes("@sha256:") || isPinnedRevision(address.replace(/.*:/, ""));
  return cached(job, { key: `artifact ${address}`, isPinned, reference, fetch });
}

export const DOWNLOADED_FILE = "downloaded.yaml";

/** A tree that holds only `DOWNLOADED_FILE`. */
export function fileTree(job: Job, url: string, reference: Written): Promise<Tree> {
  async function fetch(folder: string): Promise<void> {
    const { Downloader } = await import("../../net/downloader.ts");
    const text = await new Downloader(() => {}).get(new URL(url), (body) => body);
    if (text === undefined) throw new Absent(`${quote(shownPath(url))} does not exist`);
    writeFileSync(join(folder, DOWNLOADED_FILE), text);
  }
  return cached(job, { key: `file ${url}`, isPinned: url.split("/").some(isPinnedRevision), reference, fetch });
}
