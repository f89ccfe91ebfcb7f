import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

const MAX_FILE_MIB = 256;
const CHUNK_SIZE = 1 << 16;

function refuseAbove(size: number): void {
  if (size > MAX_FILE_MIB * 2 ** 20) throw new Error(`it is larger than the limit of ${MAX_FILE_MIB} MiB; split it`);
}

/** Reads or writes a descriptor that our parent may have made non-blocking, waiting as a blocking one would. */
export function whenReady<T>(transfer: () => T): T {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** All of a file or a pipe. A pipe has no size, and may have no end, so it is counted as it comes. */
export function readAll(descriptor: number): Buffer {
  const stats = fstatSync(descriptor);
  refuseAbove(stats.size);
  if (stats.isFile()) return readFileSync(descriptor);
  const chunks: Buffer[] = [];
  const chunk = Buffer.allocUnsafe(CHUNK_SIZE);
  const next = () => whenReady(() => readSync(descriptor, chunk));
  let size = 0;
  for (let read = next(); read > 0; read = next()) {
    chunks.push(Buffer.from(chunk.subarray(0, read)));
    size += read;
    refuseAbove(size);
  }
  return Buffer.concat(chunks);
}

export function readBytes(file: string | Buffer): Buffer {
  const descriptor = openSync(file, "r");
  try {
    return readAll(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** UTF-8, or UTF-16 by its byte order mark, as kubectl reads a file. The mark is dropped. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
