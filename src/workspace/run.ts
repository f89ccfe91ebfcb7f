import type { Progress } from "../report/progress.ts";
import type { Reporter } from "../report/reporter.ts";
import { Summary } from "../report/summary.ts";
import type { Workspace } from "./workspace.ts";

/** Judges and reports every source of every cluster, in order. */
export function reportAll(workspace: Workspace, reporter: Pick<Reporter, "add">, progress?: Progress): Summary {
  const summary = new Summary();
  const reading = { onPassOver: () => summary.passedOver++ };
  for (const cluster of workspace.clusters) {
    const { sources, unit } = cluster;
    for (const omitted of unit.omitted ?? []) summary.notBuilt.push({ ...omitted, cluster: unit.name });
    for (const [index, source] of sources.entries()) {
      for (const { judgement, result } of workspace.judgeIn(cluster, source, reading)) {
        progress?.update(() => `source ${index + 1} of ${sources.length}, ${summary.objects} objects: ${source.id}`);
        summary.internalFaults += judgement.outcome?.crashes.length ?? 0;
        summary.count(result);
        reporter.add(result);
      }
    }
  }
  return summary;
}
