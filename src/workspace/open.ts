// A workspace that is ready to judge: indexed, and given all that takes I/O to get.
import type { Engine } from "../admission/engine.ts";
import type { Setup } from "../config/setup.ts";
import { NO_PROGRESS, type Progress } from "../report/progress.ts";
import type { Unit } from "../sources/source.ts";
import type { LiveCheck } from "./live/index.ts";
import { joinHeld, readState } from "./state.ts";
import { Workspace, type WorkspaceOptions } from "./workspace.ts";

type Choices = Pick<WorkspaceOptions, "namespace" | "deleting" | "serverSide" | "showObject" | "isEdited" | "base">;

export interface OpenOptions extends Choices {
  /** With `live`, its setup. */
  readonly setup: Setup;
  readonly live?: LiveCheck | undefined;
  readonly progress?: Progress | undefined;
  note(text: string): void;
}

/** The schemas of catalogues and comments, if either is switched on. */
async function publishedSchemas({ setup, deleting, note }: OpenOptions) {
  if (deleting || (setup.schemaLocations.length === 0 && !setup.schemaComments)) return undefined;
  return new (await import("../catalogue/index.ts")).PublishedSchemas(setup, note);
}

export async function openWorkspace(units: readonly Unit[], options: OpenOptions): Promise<Workspace> {
  const { setup, live, note, progress = NO_PROGRESS, ...choices } = options;
  const schemas = await publishedSchemas(options);
  const observers = (engine: Engine) => [live?.observer(engine) ?? [], schemas?.observer(engine) ?? []].flat();
  const workspace = new Workspace(units, { ...setup, ...choices, schemas, observers, isUnread: live?.isUnread });
  await live?.read();
  let shared: Awaited<ReturnType<typeof readState>> | undefined;
  for (const cluster of workspace.clusters) {
    const { engine, unit } = cluster;
    shared ??= await readState(engine, setup, note);
    const fromCluster = { existing: live?.listed, base: live?.fetched };
    const own = joinHeld(await readState(engine, unit, note), fromCluster);
    cluster.provide(choices.base?.compare(cluster, { shared, own }) ?? joinHeld(shared, own));
    live?.cover(engine);
  }
  await schemas?.fetch(progress);
  return workspace;
}
