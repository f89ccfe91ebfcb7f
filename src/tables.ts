import { createRequire } from "node:module";

/** Reads `tables/NAME.json`. This file lies as deep as the bundles in `dist/`, so one path serves both. */
export function readTable<T>(name: string): T {
  return createRequire(import.meta.url)(`../tables/${name}.json`);
}
