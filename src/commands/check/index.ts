// One run of `check`: gathers the inputs and their state, makes or shows corrections, and judges.
import type { Setup } from "../../config/setup.ts";
import type { Progress } from "../../report/progress.ts";
import type { Reporter } from "../../report/reporter.ts";
import type { Summary } from "../../report/summary.ts";
import { type GatherRequest, gather, type Sources } from "../../sources/gather.ts";
import { lazy } from "../../util/lazy.ts";
import type { LiveCheck, LiveCheckFlags } from "../../workspace/live/index.ts";
import { openWorkspace } from "../../workspace/open.ts";
import { reportAll } from "../../workspace/run.ts";

export interface CheckOptions extends LiveCheckFlags {
  readonly live?: boolean | undefined;
  readonly base?: string | undefined;
  readonly newOnly?: boolean | undefined;
  readonly serverSide?: boolean | undefined;
  readonly showObject?: boolean | undefined;
  readonly fix?: boolean | undefined;
  readonly diff?: boolean | undefined;
}

interface CheckRequest {
  readonly setup: Setup;
  readonly sources: Sources;
  readonly options: CheckOptions;
  readonly reporter: Pick<Reporter, "add">;
  onJudged(count: number): void;
}

interface Streams {
  readonly progress: Progress;
  write(text: string): void;
  note(text: string): void;
  readStdin(): Uint8Array;
}

interface Checked {
  readonly summary: Summary;
  /** What could not be read of the cluster. */
  readonly unread: readonly string[];
  /** Why a schema or a named build could not be had. Such a run has not passed, whatever is silenced. */
  readonly failure: string | undefined;
}

async function openCluster({ setup, options }: CheckRequest, { progress }: Streams): Promise<LiveCheck | undefined> {
  return options.live
    ? (await import("../../workspace/live/index.ts")).openLiveCheck(options, setup, progress)
    : undefined;
}

/** The clusters as they are today and, with `--base`, as they were. */
async function gatherSides(request: GatherRequest, setup: Setup, { base: revision, newOnly }: CheckOptions) {
  if (revision === undefined) return { units: await gather(request), base: undefined };
  return (await import("../../workspace/base/index.ts")).gatherChange(request, { revision, newOnly, setup });
}

export async function runCheck(request: CheckRequest, streams: Streams): Promise<Checked> {
  const { options, reporter, onJudged } = request;
  const { note, progress } = streams;
  const readStdin = lazy(streams.readStdin);
  const live = await openCluster(request, streams);
  const setup = live?.setup ?? request.setup;
  const { packs, policy, target, clusters } = setup;
  const namespace = live?.setup.namespace ?? (options.namespace || undefined);
  const ignores = (file: string) => policy.ignores(file);
  const sources = { ...request.sources, target, clusters, namespace, progress, runs: new Map() };
  async function open() {
    const { units, base } = await gatherSides({ ...sources, packs, ignores, readStdin, note }, setup, options);
    const { delete: deleting, serverSide, showObject } = options;
    return openWorkspace(units, { setup, live, base, note, progress, namespace, deleting, serverSide, showObject });
  }
  let workspace = await open();
  if (options.diff || options.fix) {
    const { fixFiles, showFixes } = await import("../../workspace/fix/index.ts");
    if (options.diff) showFixes(workspace, streams);
    else workspace = await fixFiles(workspace, open, streams);
  }
  const summary = reportAll(workspace, { reporter, progress, onJudged });
  const unbuilt = workspace.clusters.find(({ unit }) => unit.failure)?.unit.failure;
  return { summary, unread: live?.unread.describe() ?? [], failure: unbuilt ?? workspace.options.schemas?.failure() };
}
