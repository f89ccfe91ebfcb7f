import { isUtf8 } from "node:buffer";
import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { decodeText, readBytes } from "./bytes.ts";
import { describeError, UsageError } from "./errors.ts";

export function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${describeError(error)}`);
  }
}

const RAW_BYTE = /([\udc80-\udcff])/u;

/** A file's name as text. In one that is not UTF-8, a lone surrogate stands for each byte above ASCII. */
export const nameOfBytes = (name: Buffer) =>
  isUtf8(name)
    ? name.toString()
    : String.fromCharCode(...Array.from(name, (byte) => (byte < 0x80 ? byte : 0xdc00 + byte)));

/** The same for a whole path, with forward slashes. */
export const pathOfBytes = (path: Buffer) =>
  path
    .toString("latin1")
    .split("/")
    .map((name) => nameOfBytes(Buffer.from(name, "latin1")))
    .join("/");

/** A path with such names, as the system knows it. */
export function systemPath(path: string): string | Buffer {
  if (!RAW_BYTE.test(path)) return path;
  const parts = path.split(RAW_BYTE);
  return Buffer.concat(parts.map((part) => (RAW_BYTE.test(part) ? Buffer.of(part.charCodeAt(0)) : Buffer.from(part))));
}

/** Such a path as reports give it, since no format can hold a lone surrogate. */
export const shownName = (path: string) => (RAW_BYTE.test(path) ? Buffer.from(path).toString() : path);

/** Once all links are followed; `undefined` if nothing is there. */
export const realPath = (path: string) =>
  existsSync(systemPath(path)) ? pathOfBytes(realpathSync.native(systemPath(path), "buffer")) : undefined;

export const readText = (file: string) => reading(file, () => decodeText(readBytes(systemPath(file))));

/** Whether `path` is `folder`, or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps !== ".." && !steps.startsWith(`..${sep}`) && !isAbsolute(steps);
}

/** The folders that hold an absolute path, nearest first. */
export function* foldersHolding(path: string): Iterable<string> {
  for (let inner = path; dirname(inner) !== inner; inner = dirname(inner)) yield dirname(inner);
}

/** The folders above one, from the root of its Git repository down; none outside a repository. */
export function foldersAbove(folder: string): string[] {
  const chain = [resolve(folder), ...foldersHolding(resolve(folder))];
  const root = chain.findIndex((candidate) => existsSync(join(candidate, ".git")));
  return chain.slice(1, root + 1).reverse();
}
