import { missingTool, runTool } from "./tools.ts";

/** A path that no program takes for a flag. */
const operand = (path: string) => (path.startsWith("-") ? `./${path}` : path);

/** `release` is the minor version of Kubernetes that the chart is told of. */
export function renderChart(chart: string, values: readonly string[], release: number | undefined): string {
  const args = ["template", operand(chart), "--include-crds", ...values.flatMap((file) => ["--values", operand(file)])];
  if (release !== undefined) args.push("--kube-version", `1.${release}.0`);
  return runTool("helm", args) ?? missingTool("--helm", "`helm`");
}

export function renderKustomization(folder: string): string {
  return (
    runTool("kustomize", ["build", operand(folder)]) ??
    runTool("kubectl", ["kustomize", operand(folder)]) ??
    missingTool("--kustomize", "`kustomize` or `kubectl`")
  );
}
