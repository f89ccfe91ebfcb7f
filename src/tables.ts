// The files that ship beside the code. This one lies as deep as the bundles in `dist/`, so one path serves both.
import { createRequire } from "node:module";
import { join } from "node:path";

/** Reads `tables/NAME.json`. */
export function readTable<T>(name: string): T {
  return createRequire(import.meta.url)(`../tables/${name}.json`);
}

export const packagedFile = (path: string) =>
  join(createRequire(import.meta.url).resolve("../package.json"), "..", path);
