import { randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

/**
 * Replaces a file in one step: a reader sees the old content or the new, even if this process is killed.
 * The file keeps its mode, and a link keeps pointing at it. A watcher of the folder sees a create event.
 * If it cannot be given to `owner`, nothing is written.
 */
export function writeAtomically(
  path: string,
  content: string | Uint8Array,
  owner?: { uid: number; gid: number },
): void {
  const file = existsSync(path) ? realpathSync(path) : path;
  const mode = statSync(file, { throwIfNoEntry: false })?.mode;
  // A rename is atomic only within one file system, so the draft goes beside the file.
  const draft = join(dirname(file), `.usher-${randomUUID()}.tmp`);
  const descriptor = openSync(draft, "wx", mode);
  try {
    try {
      if (owner !== undefined) fchownSync(descriptor, owner.uid, owner.gid);
      if (mode !== undefined) fchmodSync(descriptor, mode);
      writeFileSync(descriptor, content);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
