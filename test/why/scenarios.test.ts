// What Kueue v0.19.2 and kube-scheduler 1.34.3 did with one new job. SCENARIOS names a folder of more.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { why } from "./support.ts";

const folder = process.env.SCENARIOS ?? join(import.meta.dirname, "scenarios");
const scenarios = readdirSync(folder)
  .filter((name) => name.endsWith(".jsonl"))
  .flatMap((name) => readFileSync(join(folder, name), "utf8").trim().split("\n"))
  .map((line) => JSON.parse(line));

const names = (victims) => victims?.map(({ kind, namespace, name }) => `${kind} ${namespace}/${name}`).sort();

test.each(scenarios)("$id", async ({ input, existing, expect: { answer, flavors, victims } }) => {
  const result = await why(input, existing);
  expect(result.answer, result.message).toBe(answer);
  if (flavors) expect(result.flavors).toEqual(flavors);
  expect(names(result.victims)).toEqual(names(victims));
});
