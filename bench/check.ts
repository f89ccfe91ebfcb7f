import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { kubeconformOn } from "./kubeconform.ts";
import { type Contender, interleave, medianOf, printTable, ratio, runOnce, USHER, wallsOf } from "./measure.ts";
import { printProfile, profiled } from "./profile.ts";
import type { Workbench } from "./workbench.ts";

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - {name: web, image: "web:1", ports: [{containerPort: 8080}], resources: {limits: {cpu: 500m, memory: 1Gi}}}
`;
const ROUTE = `apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web}
spec:
  parentRefs: [{name: public}]
  hostnames: [web.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /api}}]
      backendRefs: [{name: web, port: 8080}]
`;
const EMPTY_NODE: Contender = { name: "empty node", command: [process.execPath, "--eval", ""] };

/** `usher check` beside its peers, on one object and on the generated corpus. */
export async function benchCheck(bench: Workbench): Promise<void> {
  const { fromShared, scratch, kubeconfig } = bench;
  const kubeconform = kubeconformOn(bench);
  const usher = (path: string, count: number, ...crds: string[]): Contender => ({
    name: "usher",
    command: [...USHER, "check", "--no-config", path, ...crds.flatMap((crd) => ["--crds", crd])],
    expect: new RegExp(`${count} allowed, 0 denied`),
  });
  const routeCrd = fromShared("upstream/gateway-api/crds/gateway.networking.k8s.io_httproutes.yaml", "a supplied CRD");
  const save = (name: string, text: string) => {
    writeFileSync(join(scratch, name), text);
    return join(scratch, name);
  };
  const corpus = (count: number) => {
    const folder = join(scratch, `corpus-${count}`);
    execFileSync(process.execPath, ["bench/corpus.js", folder, String(count)]);
    const reading = {
      name: "reading with js-yaml",
      command: [process.execPath, "bench/read-yaml.js", folder],
      expect: new RegExp(`read ${count} `),
    };
    return { folder, ours: usher(folder, count), reading };
  };
  const dryRun = (folder: string): Contender => ({
    name: "kubectl apply --dry-run=server",
    command: ["kubectl", `--kubeconfig=${kubeconfig}`, "apply", "--dry-run=server", "--recursive", "-f", folder],
    expect: /\(server dry run\)\n$/,
  });

  const deployment = save("deployment.yaml", DEPLOYMENT);
  const route = save("route.yaml", ROUTE);
  const [small, medium, large] = [corpus(1000), corpus(10_000), corpus(100_000)];
  const works: [string, number, Contender[]][] = [
    ["one Deployment", 21, [usher(deployment, 1), EMPTY_NODE, ...kubeconform(deployment, 1)]],
    ["one HTTPRoute, by its built-in CRD", 21, [usher(route, 1), EMPTY_NODE]],
    ["1,000 objects", 15, [small.ours, small.reading, ...kubeconform(small.folder, 1000)]],
    ["10,000 objects", 7, [medium.ours, medium.reading, ...kubeconform(medium.folder, 10_000)]],
    ["100,000 objects", 3, [large.ours, { ...medium.ours, name: "usher on 10,000" }]],
  ];
  if (kubeconfig) works.splice(3, 0, ["1,000 objects, beside a cluster", 5, [small.ours, dryRun(small.folder)]]);
  if (routeCrd) works.splice(2, 0, ["one HTTPRoute and its CRD", 21, [usher(route, 1, routeCrd), EMPTY_NODE]]);
  const rows: (string | number)[][] = [];
  for (const [work, rounds, contenders] of works) {
    const costs = await interleave(contenders, rounds);
    for (const [i, own] of costs.entries()) {
      const against = i === 0 ? "" : ratio(wallsOf(costs[0] ?? []), wallsOf(own));
      const figures = [medianOf(own, "wall"), medianOf(own, "cpu"), medianOf(own, "megabytes")];
      rows.push([i === 0 ? work : "", contenders[i]?.name ?? "", ...figures, against]);
    }
  }
  printTable(["work", "program", "wall, ms", "CPU, ms", "peak, MB", "usher's wall time over it"], rows);

  const profile = join(scratch, "check.cpuprofile");
  await runOnce({ ...medium.ours, command: profiled(medium.ours.command, profile) });
  printProfile(profile, "starting, files, the first pass and the report");
}
