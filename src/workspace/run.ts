import type { Progress } from "../report/progress.ts";
import type { Reporter } from "../report/reporter.ts";
import { Summary } from "../report/summary.ts";
import type { Judged, Workspace } from "./workspace.ts";

interface RunOptions {
  readonly reporter: Pick<Reporter, "add">;
  readonly progress?: Progress | undefined;
  /** Told how many objects have been judged. The reporter may hear of them only at the end. */
  readonly onJudged?: ((count: number) => void) | undefined;
}

/** Judges and reports each cluster in turn. With a base, that decides what there is to say. */
export function reportAll(workspace: Workspace, { reporter, progress, onJudged }: RunOptions): Summary {
  const { base } = workspace.options;
  const summary = new Summary();
  const reading = {
    onPassOver: () => summary.passedOver++,
    onPreexisting(count: number) {
      summary.preexisting = (summary.preexisting ?? 0) + count;
    },
  };
  let judged = 0;
  function keep({ source, judgement, result }: Judged) {
    judged++;
    onJudged?.(judged);
    progress?.update(() => `${judged} objects: ${source.id}`);
    return { result, crashes: judgement.outcome?.crashes.length ?? 0 };
  }
  for (const cluster of workspace.clusters) {
    const { name, omitted = [] } = cluster.unit;
    for (const root of omitted) summary.notBuilt.push({ ...root, cluster: name });
    const all =
      base?.judge(workspace, cluster, keep, reading) ?? workspace.judgeAll(cluster, cluster.sources, keep, reading);
    for (const { result, crashes } of all) {
      summary.internalFaults += crashes;
      summary.count(result);
      reporter.add(result);
    }
  }
  summary.changes = base && (() => base.changes());
  return summary;
}
