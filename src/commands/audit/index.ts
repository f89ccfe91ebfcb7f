import { Engine } from "../../admission/engine.ts";
import type { Target } from "../../admission/rule.ts";
import type { ClusterFlags } from "../../cluster/kubeconfig.ts";
import type { Setup } from "../../config/setup.ts";
import { shownPath } from "../../net/address.ts";
import type { Summary } from "../../report/summary.ts";
import { listInputs } from "../../sources/paths.ts";
import { UsageError } from "../../util/errors.ts";
import type { JsonObject } from "../../util/json.ts";
import { lazy } from "../../util/lazy.ts";
import { inputsAt, readObjects, readState } from "../../workspace/state.ts";
import { openDump } from "./dump.ts";
import { type AuditOptions, auditSnapshot } from "./run.ts";
import type { Snapshot } from "./snapshot.ts";
import { Upgrade } from "./upgrade.ts";

interface AuditRequest extends Omit<AuditOptions, "policy"> {
  readonly setup: Setup;
  readonly paths: readonly string[];
  readonly cluster: ClusterFlags & { readonly live?: boolean | undefined };
  /** Paths of the next release. */
  readonly to: readonly string[] | undefined;
  readStdin(): Uint8Array;
  /** Is called before any result. */
  onOpened(snapshot: Snapshot): void;
}

async function readRelease(engine: Engine, path: string, note: (text: string) => void): Promise<JsonObject[]> {
  const objects = readObjects(engine, await inputsAt(path, note)).filter((object) => engine.matters(object));
  if (objects.length === 0) throw new UsageError(`found no CRD and no operator's configuration in ${shownPath(path)}`);
  return objects;
}

async function openSnapshot(engine: Engine, request: AuditRequest): Promise<Snapshot> {
  const { setup, paths, cluster: flags, progress } = request;
  const { policy } = setup;
  if (flags.live) return (await import("./live.ts")).openCluster(engine, { flags, policy, progress });
  const inputs = listInputs(paths, request.readStdin).filter(({ file }) => !policy.ignores(file));
  return openDump(engine, inputs, flags.namespace);
}

/** Audits what is stored against the target. */
export async function runAudit(request: AuditRequest): Promise<Summary> {
  const { setup, to, note } = request;
  const { packs, policy, crds, existing, target } = setup;
  const engine = new Engine(setup);
  const next = to && (await Promise.all(to.map((path) => readRelease(engine, path, note)))).flat();
  const known = await readState(engine, { crds, existing }, note);
  const snapshot = await openSnapshot(engine, request);
  request.onOpened(snapshot);
  const releases = { ...target.releases, kubernetes: target.releases?.kubernetes ?? snapshot.release };
  const stored = [...known.crds, ...known.existing, ...snapshot.kept];
  function upgradeTo(known: Target, next: readonly JsonObject[] | undefined): Upgrade {
    const upgrade = new Upgrade({ packs, target: { ...target, ...known }, stored, next });
    for (const [kind, coverage] of snapshot.coverage ?? []) upgrade.engine.cover(kind, coverage);
    return upgrade;
  }
  const today = lazy(() => upgradeTo({ releases: { kubernetes: snapshot.release }, versions: {} }, []));
  return auditSnapshot(snapshot, { upgrade: upgradeTo({ releases }, next), today }, { ...request, policy });
}
