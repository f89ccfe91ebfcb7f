import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { writeAtomically } from "../util/atomic-write.ts";

const FRESH_FOR_MS = 24 * 60 * 60 * 1000;

export interface Entry {
  /** `undefined` where the server had no such file, which is kept as an empty one. */
  readonly body: Uint8Array | undefined;
  readonly saved: Date;
  readonly fresh: boolean;
}

export function cacheFolder(): string {
  const { USHER_CACHE_DIR: chosen, XDG_CACHE_HOME: caches } = process.env;
  return join(chosen || join(caches || join(homedir(), ".cache"), "usher"), "downloads");
}

const fileFor = (url: URL) => join(cacheFolder(), createHash("sha256").update(url.href).digest("hex"));

export function readEntry(url: URL): Entry | undefined {
  try {
    const [body, saved] = [readFileSync(fileFor(url)), statSync(fileFor(url)).mtime];
    return { body: body.length > 0 ? body : undefined, saved, fresh: Date.now() - saved.getTime() < FRESH_FOR_MS };
  } catch {
    return undefined;
  }
}

export function writeEntry(url: URL, body: Uint8Array | undefined): void {
  const file = fileFor(url);
  // What a login gave access to is for this user alone.
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeAtomically(file, body ?? "");
}
