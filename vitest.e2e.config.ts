import { existsSync, readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";
import { UPSTREAM } from "./test/support/upstream.ts";

const files = readdirSync("test/e2e", { recursive: true })
  .filter((name) => name.endsWith(".test.ts"))
  .map((name) => `test/e2e/${name}`);
const leftOut = existsSync(UPSTREAM) ? [] : files.filter((file) => /\bUPSTREAM\b/.test(readFileSync(file, "utf8")));
if (leftOut.length > 0) console.log(`Left out, because ${UPSTREAM} is missing: ${leftOut.join(", ")}`);

export default defineConfig({
  test: { include: files, exclude: leftOut, fileParallelism: false, testTimeout: 300_000, hookTimeout: 300_000 },
});
