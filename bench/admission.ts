import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Scope } from "../src/admission/attributes.ts";
import { Engine } from "../src/admission/engine.ts";
import type { Pack } from "../src/admission/pack.ts";
import { isAdmissionChain } from "../src/admission/registry.ts";
import { readDocuments } from "../src/manifest/read.ts";
import { builtInPacks } from "../src/packs/index.ts";
import type { JsonObject } from "../src/util/json.ts";
import { printTable, quantile, ratio } from "./measure.ts";
import type { Workbench } from "./workbench.ts";

const COUNT = 3000;
const ROUNDS = 7;
const WITHOUT_CHILDREN: Scope = { stages: ["decode", "webhook", "prepare", "schema", "rules", "store"] };

const objectsIn = (text: string) => [...readDocuments(text)].flatMap(({ object }) => (object ? [object] : []));

const policiesOf = (name: string) => `
---
{apiVersion: v1, kind: Namespace, metadata: {name: ${name}, labels: {pod-security.kubernetes.io/enforce: baseline}}}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: a, namespace: ${name}}, spec: {limits: [{type: Container, max: {cpu: 1k}}]}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: a, namespace: ${name}}, spec: {hard: {cpu: 1M, pods: 1M}}}`;

/** The CPU milliseconds that it takes to read and judge the texts, once the engine holds `kept`. */
function timeRun(
  texts: readonly string[],
  packs: readonly Pack[],
  scope: Scope,
  kept: readonly JsonObject[] = [],
): number {
  const start = process.cpuUsage();
  const engine = new Engine({ packs });
  engine.load({ inputs: kept });
  for (const text of texts) for (const object of objectsIn(text)) engine.apply(object, scope);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** What the admission chain and the children of workloads add, within one warm process. */
export async function benchAdmission({ scratch }: Workbench): Promise<void> {
  const folder = join(scratch, "corpus");
  execFileSync(process.execPath, ["bench/corpus.js", folder, String(COUNT)]);
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".yaml"));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8"));
  const namespaces = new Set(texts.flatMap((text) => text.match(/(?<=^ {2}namespace: ).+/gm) ?? []));
  const governed = [[...namespaces].map(policiesOf).join(""), ...texts].flatMap(objectsIn);
  const others = builtInPacks.filter((pack) => !isAdmissionChain(pack));
  const runs = {
    "without the chain and the children": () => timeRun(texts, others, WITHOUT_CHILDREN),
    "no policy in sight": () => timeRun(texts, builtInPacks, {}),
    "Pod Security, a LimitRange and a quota in each namespace": () => timeRun(texts, builtInPacks, {}, governed),
  };
  const rounds = Array.from({ length: ROUNDS + 1 }, () => Object.values(runs).map((run) => run())).slice(1);
  const timesOf = (index: number) => rounds.map((round) => round[index] ?? Number.NaN);
  printTable(
    [`${COUNT} objects`, "CPU ms", "ratio"],
    Object.keys(runs).map((name, index) => [name, quantile(timesOf(index), 0.5), ratio(timesOf(index), timesOf(0))]),
  );
}
