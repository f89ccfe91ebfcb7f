import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { type Contender, interleave, medianOf, printTable, ratio, USHER, wallsOf } from "./measure.ts";
import type { Workbench } from "./workbench.ts";

const APPS = 40;
const ENVIRONMENTS = ["dev", "staging", "prod"];
const ROUNDS = 2;

const base = (app: string) => `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${app}}
spec:
  selector: {matchLabels: {app: ${app}}}
  template:
    metadata: {labels: {app: ${app}}}
    spec:
      serviceAccountName: ${app}
      containers:
        - name: main
          image: registry.example.com/${app}:1
          ports: [{name: http, containerPort: 8080}]
          envFrom: [{configMapRef: {name: ${app}}}]
          resources: {requests: {cpu: 100m, memory: 128Mi}}
---
apiVersion: v1
kind: Service
metadata: {name: ${app}}
spec: {selector: {app: ${app}}, ports: [{port: 80, targetPort: http}]}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: ${app}}
`;

/** Bases with an overlay for each environment. Gives the overlays' folders. */
function writeRepository(folder: string): string[] {
  function write(path: string, text: string): void {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return Array.from({ length: APPS }, (_, index) => `app-${index}`).flatMap((app) => {
    write(`${app}/base/objects.yaml`, base(app));
    write(
      `${app}/base/kustomization.yaml`,
      `resources: [objects.yaml]\nconfigMapGenerator: [{name: ${app}, literals: [MODE=a]}]\n`,
    );
    return ENVIRONMENTS.map((name) => {
      write(
        `${app}/${name}/kustomization.yaml`,
        `namespace: ${name}\nresources: [../base]\npatches: [{path: scale.yaml}]\n`,
      );
      write(
        `${app}/${name}/scale.yaml`,
        `apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: ${app}}\nspec:\n  replicas: 2\n`,
      );
      return join(folder, app, name);
    });
  });
}

/** A full build beside the bare `kustomize build`s of the same roots, and a change to one file beside the full build. */
export async function benchBuild({ scratch }: Workbench): Promise<void> {
  if (spawnSync("kustomize", ["version"]).error)
    return console.log("Left out, because kustomize is missing: building.\n");
  const folder = join(scratch, "repository");
  const roots = writeRepository(folder);
  const git = (...args: string[]) =>
    execFileSync("git", ["-C", folder, "-c", "user.name=bench", "-c", "user.email=bench@example.com", ...args]);
  git("init", "--quiet");
  git("add", ".");
  git("commit", "--quiet", "--no-gpg-sign", "--message=base");
  appendFileSync(join(roots[0] ?? "", "scale.yaml"), "  minReadySeconds: 5\n");
  writeFileSync(join(scratch, "roots"), roots.join("\n"));

  const check = [...USHER, "check", "--no-config", "--build", folder];
  const inParallel = [
    "xargs",
    `--arg-file=${join(scratch, "roots")}`,
    "--max-args=1",
    `--max-procs=${availableParallelism()}`,
  ];
  const contenders: Contender[] = [
    {
      name: "kustomize build, in parallel",
      command: [...inParallel, "kustomize", "build"],
      expect: /kind: Deployment/,
    },
    { name: "check", command: check, expect: new RegExp(`^${roots.length * 4} objects: `, "m") },
    {
      name: "check --base --new-only, one file changed",
      command: [...check, "--base=HEAD", "--new-only"],
      expect: /^1 object: /m,
    },
  ];
  const costs = await interleave(contenders, ROUNDS);
  const rows = costs.map((own, i) => [
    contenders[i]?.name ?? "",
    medianOf(own, "wall"),
    medianOf(own, "cpu"),
    i === 0 ? "" : ratio(wallsOf(own), wallsOf(costs[i - 1] ?? [])),
  ]);
  printTable([`${roots.length} overlays`, "wall, ms", "CPU, ms", "over the row above"], rows);
}
