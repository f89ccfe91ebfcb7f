import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dump, load } from "js-yaml";
import { printTable, runOnce, USHER } from "./measure.ts";
import type { Workbench } from "./workbench.ts";

const SIZES = [10_000, 100_000];
const WORKLOADS_A_FILE = 500;
const MAX_MEGABYTES = 500;
const KIND = { apiVersion: "kueue.x-k8s.io/v1beta2", kind: "Workload" };
const TIME = "2026-01-12T09:30:00Z";

/** An admitted Workload as a cluster stores it. One in a hundred is frozen, by a negative request. */
function workload(index: number): object {
  const name = `train-${index}`;
  const requests = { cpu: index % 100 === 0 ? "-2" : "2", memory: "8Gi" };
  const container = { name: "main", image: "trainer:1.4", args: ["--shard", `${index}`], resources: { requests } };
  const condition = (type: string) => ({ type, status: "True", reason: type, message: "", lastTransitionTime: TIME });
  const assignment = { name: "main", count: 4, flavors: { cpu: "spot", memory: "spot" } };
  return {
    ...KIND,
    metadata: {
      name: `job-${name}`,
      namespace: `team-${Math.floor(index / WORKLOADS_A_FILE)}`,
      uid: `00000000-0000-4000-8000-${String(index).padStart(12, "0")}`,
      resourceVersion: `${index + 1}`,
      creationTimestamp: TIME,
      finalizers: ["kueue.x-k8s.io/resource-in-use"],
      ownerReferences: [{ apiVersion: "batch/v1", kind: "Job", name, uid: `job-${index}`, controller: true }],
    },
    spec: {
      active: true,
      queueName: "main",
      priority: 0,
      podSets: [{ name: "main", count: 4, template: { spec: { restartPolicy: "Never", containers: [container] } } }],
    },
    status: {
      admission: { clusterQueue: "research", podSetAssignments: [assignment] },
      conditions: ["QuotaReserved", "Admitted"].map(condition),
    },
  };
}

const asItems = (objects: readonly unknown[]) => dump(objects, { noRefs: true, sortKeys: true });
const asList = (items: string) => `apiVersion: v1\nitems:\n${items}kind: List\n`;

/** As `kubectl get -o yaml` prints them: a folder with a List for each namespace, and one List of all. */
function writeDumps(scratch: string, crd: unknown, count: number): { folder: string; file: string } {
  const [folder, file] = [join(scratch, `dump-${count}`), join(scratch, `dump-${count}.yaml`)];
  const parts = [asItems([crd])];
  for (let first = 0; first < count; first += WORKLOADS_A_FILE) {
    parts.push(asItems(Array.from({ length: WORKLOADS_A_FILE }, (_, index) => workload(first + index))));
  }
  mkdirSync(folder);
  for (const [index, part] of parts.entries()) writeFileSync(join(folder, `${index}.yaml`), asList(part));
  writeFileSync(file, asList(parts.join("")));
  return { folder, file };
}

/** Audits stored Workloads against the built-in Kueue. Pages and folders must stay under the bound on memory. */
export async function benchAudit({ fromShared, scratch }: Workbench): Promise<void> {
  const crdFile = fromShared("upstream/kueue/crds/kueue.x-k8s.io_workloads.yaml", "the audit");
  if (!crdFile) return;
  // Named so that the compiler does not follow it: test code has no types.
  const { startApiServer } = await import(new URL("../test/support/api-server.ts", import.meta.url).href);
  const crd = load(readFileSync(crdFile, "utf8"));
  const rows: (string | number)[][] = [];
  for (const count of SIZES) {
    const { folder, file } = writeDumps(scratch, crd, count);
    const resources = [{ ...KIND, plural: "workloads", namespaced: true, generated: { count, item: workload } }];
    const server = await startApiServer({ objects: [crd], resources });
    const expect = new RegExp(`${count / 100} of ${count + 1} stored objects have errors`);
    const sources = [
      { name: "a mock server's pages", args: ["--live", "--kubeconfig", server.kubeconfig], isStreamed: true },
      { name: "a folder", args: [folder], isStreamed: true },
      { name: `one List of ${Math.round(statSync(file).size / 2 ** 20)} MB`, args: [file], isStreamed: false },
    ];
    try {
      for (const { name, args, isStreamed } of sources) {
        const { wall, cpu, megabytes } = await runOnce({ name, command: [...USHER, "audit", ...args], expect });
        if (isStreamed && megabytes > MAX_MEGABYTES) throw new Error(`${name} took ${Math.round(megabytes)} MB`);
        rows.push([count, name, wall, cpu, (cpu * 1000) / count, megabytes]);
      }
    } finally {
      await server.stop();
    }
  }
  printTable(["Workloads", "from", "wall ms", "CPU ms", "CPU µs each", "peak MB"], rows);
}
