import { type FSWatcher, readFileSync, statSync, watch } from "node:fs";
import { dirname } from "node:path";

/** Four times what a ConfigMap or a Secret can hold. */
export const MAX_WATCHED_FILE = 4 * 1024 * 1024;
/** The kubelet's swap, or an editor's save, is a burst of events. */
const SETTLE_MILLISECONDS = 50;
const POLL_MILLISECONDS = 5000;
const MAX_REREADS = 3;

type Contents<Files extends readonly string[]> = { readonly [K in keyof Files]: Buffer };

export interface WatchOptions<Files extends readonly string[], T> {
  /** Files that make one value together, such as a certificate and its key. */
  readonly files: Files;
  /** Makes the value, and puts it to use if that can fail. It throws to refuse the content. */
  load(contents: Contents<Files>): T;
  /** Called after each successful `load`, the first included. */
  onLoad?(value: T): void;
  /** Called once for each refused content, and when a file cannot be read. */
  onFault?(fault: Error): void;
  /** How often to look when no event comes, as on a network file system. Five seconds, unless given. */
  readonly pollMilliseconds?: number | undefined;
}

export interface Watched<T> {
  /** The last good value; `undefined` until there has been one. */
  readonly value: T | undefined;
  /** Why the files as they are now are not in force, if they are not. */
  readonly fault: Error | undefined;
  /** For a value that fails after `load` has returned: it is loaded again at the next poll. */
  refuse(fault: Error): void;
  close(): void;
}

/** Reads a file of settings. A pipe, a device or a huge file is refused, since it could stall the service. */
export function readSettingsFile(path: string): Buffer {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error(`${path} is not a regular file`);
  if (stats.size > MAX_WATCHED_FILE) throw new Error(`${path} is larger than ${MAX_WATCHED_FILE} bytes`);
  return readFileSync(path);
}

const same = (left: readonly Buffer[] | undefined, right: readonly Buffer[] | undefined) =>
  left === right || (left?.every((content, i) => right?.[i]?.equals(content)) ?? false);

/** Reads until two passes agree, so that a swap between two files does not pair the old with the new. */
function readTogether(files: readonly string[]): Buffer[] {
  let contents = files.map(readSettingsFile);
  for (let pass = 0; pass < MAX_REREADS; pass++) {
    const earlier = contents;
    contents = files.map(readSettingsFile);
    if (same(earlier, contents)) break;
  }
  return contents;
}

/** A folder that cannot be watched, or is not there yet, is left to the poll. */
function watchFolder(folder: string, onEvent: () => void): FSWatcher[] {
  try {
    return [watch(folder, onEvent).on("error", onEvent)];
  } catch {
    return [];
  }
}

/** Calls `look` soon after each change beside these files, and at each poll. It returns the way to stop. */
export function watchFolders(
  files: readonly string[],
  look: () => void,
  pollMilliseconds = POLL_MILLISECONDS,
): () => void {
  let settling: NodeJS.Timeout | undefined;
  function lookSoon(): void {
    settling ??= setTimeout(() => {
      settling = undefined;
      look();
    }, SETTLE_MILLISECONDS);
  }
  const watchers = [...new Set(files.map((file) => dirname(file)))].flatMap((folder) => watchFolder(folder, lookSoon));
  const poll = setInterval(lookSoon, pollMilliseconds);
  return () => {
    for (const watcher of watchers) watcher.close();
    clearInterval(poll);
    clearTimeout(settling);
  };
}

/**
 * Loads files now, and again whenever their content changes, keeping the last good value. It watches their
 * folders: the kubelet updates a mounted ConfigMap or Secret by swapping the link `..data`, which a watch on
 * the file itself never sees. A refused content is tried again at each poll, in case the cause lay elsewhere.
 */
export function watchFiles<const Files extends readonly string[], T>(options: WatchOptions<Files, T>): Watched<T> {
  let value: T | undefined;
  let fault: Error | undefined;
  let seen: Buffer[] | undefined;

  function refresh(): void {
    let contents: Buffer[] | undefined;
    try {
      contents = readTogether(options.files);
      if (!fault && same(seen, contents)) return;
      value = options.load(contents as unknown as Contents<Files>);
    } catch (cause) {
      const error = cause instanceof Error ? cause : new Error(String(cause));
      const known = fault?.message === error.message && same(seen, contents);
      [fault, seen] = [error, contents];
      if (!known) options.onFault?.(error);
      return;
    }
    [fault, seen] = [undefined, contents];
    options.onLoad?.(value);
  }

  const close = watchFolders(options.files, refresh, options.pollMilliseconds);
  refresh();

  return {
    get value() {
      return value;
    },
    get fault() {
      return fault;
    },
    refuse(error) {
      fault = error;
    },
    close,
  };
}
