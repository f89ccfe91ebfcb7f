import { Engine } from "../../admission/engine.ts";
import type { Pack } from "../../admission/pack.ts";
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
import { AdmissionAudit, changesAdmission, KEEPING_WORKLOADS } from "./admission.ts";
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

/** What matters of each path. A policy makes its parameters matter, so the engine learns of what it has seen. */
async function readTarget(
  engine: Engine,
  paths: readonly string[],
  note: (text: string) => void,
): Promise<JsonObject[]> {
  const read = await Promise.all(
    paths.map(async (path) => ({ path, objects: readObjects(engine, await inputsAt(path, note)) })),
  );
  const mattering = (objects: readonly JsonObject[]) => objects.filter((object) => engine.matters(object));
  const first = read.flatMap(({ objects }) => mattering(objects));
  if (changesAdmission(first, engine.packs)) engine.load({ inputs: first });
  return read.flatMap(({ path, objects }) => {
    const kept = mattering(objects);
    if (kept.length > 0) return kept;
    throw new UsageError(`found no CRD, no policy and no operator's configuration in ${shownPath(path)}`);
  });
}

function snapshotOpener({ setup: { policy }, paths, cluster: flags, progress, readStdin }: AuditRequest) {
  const inputs = lazy(() => listInputs(paths, readStdin).filter(({ file }) => !policy.ignores(file)));
  return async (engine: Engine): Promise<Snapshot> =>
    flags.live
      ? (await import("./live.ts")).openCluster(engine, { flags, policy, progress })
      : openDump(engine, inputs(), flags.namespace);
}

/** With the workloads, and with what stored policies name, which is known only once those are read. */
async function openForAdmission(request: AuditRequest, next: readonly JsonObject[]): Promise<Snapshot> {
  const open = snapshotOpener(request);
  function knowing(existing: readonly JsonObject[]): Engine {
    const engine = new Engine({ ...request.setup, packs: [...request.setup.packs, KEEPING_WORKLOADS] });
    engine.load({ existing, inputs: next });
    return engine;
  }
  const first = knowing([]);
  const snapshot = await open(first);
  const second = knowing(snapshot.kept);
  return second.reads.length > first.reads.length ? open(second) : snapshot;
}

/** What only a write can set off is left out, and so are the many objects that those rules would have kept. */
const forStoredObjects = (pack: Pack): Pack => ({ ...pack, rules: pack.rules.filter((rule) => !rule.isAboutWrite) });

/** Audits what is stored against the target. */
export async function runAudit(asked: AuditRequest): Promise<Summary> {
  const request = { ...asked, setup: { ...asked.setup, packs: asked.setup.packs.map(forStoredObjects) } };
  const { setup, to, note } = request;
  const { packs, policy, crds, existing, target } = setup;
  const engine = new Engine(setup);
  const next = to && (await readTarget(engine, to, note));
  const known = await readState(engine, { crds, existing }, note);
  const isOfAdmission = next !== undefined && changesAdmission(next, packs);
  const snapshot = await (isOfAdmission ? openForAdmission(request, next) : snapshotOpener(request)(engine));
  request.onOpened(snapshot);
  const releases = { ...target.releases, kubernetes: target.releases?.kubernetes ?? snapshot.release };
  const stored = [...known.crds, ...known.existing, ...snapshot.kept];
  function upgradeTo(known: Target, next: readonly JsonObject[] | undefined): Upgrade {
    const upgrade = new Upgrade({ packs, target: { ...target, ...known }, stored, next });
    for (const [kind, coverage] of snapshot.coverage ?? []) upgrade.engine.cover(kind, coverage);
    return upgrade;
  }
  const today = lazy(() => upgradeTo({ releases: { kubernetes: snapshot.release }, versions: {} }, []));
  const upgrade = upgradeTo({ releases }, next);
  const admission = isOfAdmission ? new AdmissionAudit(today().engine, upgrade.engine, snapshot.kept) : undefined;
  return auditSnapshot(snapshot, { upgrade, today, admission }, { ...request, policy });
}
