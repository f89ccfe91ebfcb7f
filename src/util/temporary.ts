import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const turnOfLoop = () => new Promise((done) => setImmediate(done));

/** Lends a temporary folder, and removes it afterwards, also if the process is told to end. */
export async function withTemporaryFolder<T>(prefix: string, use: (folder: string) => Promise<T> | T): Promise<T> {
  let folder: string | undefined;
  function release(): void {
    if (folder !== undefined) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    for (const signal of SIGNALS) process.off(signal, end);
  }
  function end(signal: NodeJS.Signals): void {
    release();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  }

  for (const signal of SIGNALS) process.on(signal, end);
  try {
    folder = mkdtempSync(join(realpathSync(tmpdir()), prefix));
    return await use(folder);
  } finally {
    // A signal that came during synchronous work is delivered when the loop next polls, which takes up to two turns.
    await turnOfLoop().then(turnOfLoop);
    release();
  }
}
