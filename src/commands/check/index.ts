// One run of `check`: gathers the inputs and their state, makes or shows corrections, and judges.
import { Engine } from "../../admission/engine.ts";
import type { Setup } from "../../config/setup.ts";
import type { Progress } from "../../report/progress.ts";
import type { Reporter } from "../../report/reporter.ts";
import type { Summary } from "../../report/summary.ts";
import { readBase } from "../../sources/base.ts";
import { gatherInputs, type Sources } from "../../sources/gather.ts";
import type { Input } from "../../sources/input.ts";
import { allowForWebhooks } from "../../sources/webhooks.ts";
import { fixFiles, showFixes } from "../../workspace/fix/index.ts";
import type { LiveCheck, LiveCheckFlags } from "../../workspace/live/index.ts";
import { checkInputs } from "../../workspace/run.ts";
import { loadState } from "../../workspace/state.ts";

export interface CheckOptions extends LiveCheckFlags {
  readonly live?: boolean | undefined;
  readonly base?: string | undefined;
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
  /** Why a schema could not be had. Such a run has not passed, whatever is silenced. */
  readonly failure: string | undefined;
}

async function openCluster({ setup, options }: CheckRequest, { progress }: Streams): Promise<LiveCheck | undefined> {
  return options.live
    ? (await import("../../workspace/live/index.ts")).openLiveCheck(options, setup, progress)
    : undefined;
}

/** The `inputs` to judge, `all` that they may find, and their old objects. */
function gather({ policy, packs, target }: Setup, request: CheckRequest, { readStdin, note }: Streams) {
  const sources = { ...request.sources, kubernetesVersion: target.releases?.kubernetes };
  const revision = request.options.base;
  const isWanted = ({ file }: Input) => !policy.ignores(file);
  const gathered = gatherInputs(sources, readStdin);
  const inputs = gathered.inputs.filter(isWanted);
  return {
    inputs,
    all: [...gathered.neighbours.filter(isWanted), ...inputs],
    base: revision === undefined ? undefined : readBase({ revision, sources, inputs, packs, note }),
  };
}

/** The schemas that the inputs need from catalogues and comments, if either is switched on. */
async function fetchSchemas(engine: Engine, setup: Setup, inputs: readonly Input[], { note, progress }: Streams) {
  if (setup.schemaLocations.length === 0 && !setup.schemaComments) return undefined;
  const { PublishedSchemas } = await import("../../catalogue/index.ts");
  const schemas = new PublishedSchemas(engine, setup, note);
  await schemas.fetchFor(inputs, progress);
  return schemas;
}

export async function runCheck(request: CheckRequest, streams: Streams): Promise<Checked> {
  const { options, reporter } = request;
  const live = await openCluster(request, streams);
  const setup = live?.setup ?? { ...request.setup, namespace: options.namespace || undefined };
  const { inputs, all, base } = gather(setup, request, streams);
  await live?.read(inputs);

  async function loadEngine(): Promise<Engine> {
    const engine = new Engine(setup);
    const state = { ...setup, inputs: all, base: base?.objects, live, deleting: options.delete };
    await loadState(engine, state, streams.note);
    live?.cover(engine);
    return engine;
  }

  let engine = await loadEngine();
  const schemas = options.delete ? undefined : await fetchSchemas(engine, setup, inputs, streams);
  const judging = {
    policy: setup.policy,
    base,
    schemas,
    isUnread: live?.isUnread,
    delete: options.delete,
    serverSide: options.serverSide,
    inFolder: allowForWebhooks(setup.packs, all),
  };
  if (options.diff) showFixes(engine, inputs, judging, streams);
  // What the inputs say about each other may have changed with them.
  else if (options.fix && fixFiles(engine, inputs, judging, streams)) engine = await loadEngine();
  const reporting = { reporter, showObject: options.showObject, progress: streams.progress };
  const summary = checkInputs(engine, inputs, { ...judging, ...reporting });
  return { summary, unread: live?.unread.describe() ?? [], failure: schemas?.failure() };
}
