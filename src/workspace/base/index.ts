// `--base`: the same sources at an earlier revision are the old objects.

import type { Scope } from "../../admission/attributes.ts";
import type { Outcome } from "../../admission/decision.ts";
import { settle } from "../../admission/settle.ts";
import type { Setup } from "../../config/setup.ts";
import type { ClusterChanges } from "../../report/changes.ts";
import { diskFiles } from "../../sources/files.ts";
import { type GatherRequest, gather } from "../../sources/gather.ts";
import { Revision } from "../../sources/git/revision.ts";
import type { Unit } from "../../sources/source.ts";
import { UsageError } from "../../util/errors.ts";
import { clone, equal } from "../../util/json.ts";
import type { ClusterModel } from "../cluster-model.ts";
import type { Judgeable } from "../indexing.ts";
import type { Subject } from "../judge.ts";
import { identify } from "../results.ts";
import type { Held } from "../state.ts";
import type { Keep, Workspace } from "../workspace.ts";
import { asStored, isRecreated } from "./as-stored.ts";
import { Comparison, type Provided } from "./comparison.ts";
import { asUpdateOfManifest } from "./doubt.ts";
import { type NewOnlyOptions, newIn } from "./new-only.ts";
import { type OldSide, readOldSide } from "./old.ts";
import { prunedIn } from "./pruning.ts";

interface BaseOptions {
  readonly revision: string;
  readonly newOnly?: boolean | undefined;
  readonly setup: Setup;
}

export class Base {
  private readonly side: OldSide;
  private readonly newOnly: boolean;
  private readonly comparisons = new Map<ClusterModel, Comparison>();

  constructor(side: OldSide, newOnly: boolean) {
    this.side = side;
    this.newOnly = newOnly;
  }

  /** Pairs a cluster's objects with their old selves, and gives all that the cluster is to be provided with. */
  compare(cluster: ClusterModel, provided: Provided): Held {
    const comparison = new Comparison(cluster, this.side, provided);
    this.comparisons.set(cluster, comparison);
    const changes = comparison.changes();
    const added = changes.flatMap(({ before, after }) => (after && !before ? [after.manifest.object] : []));
    cluster.engine.survey.hold(
      changes.flatMap(({ before }) => (before ? [before.manifest.object] : [])),
      "base",
    );
    cluster.engine.survey.hold(added, "added");
    return comparison.state();
  }

  /** Judges a manifest as an update of its old self, if it has one. In a cluster of the base, it is its own. */
  apply(subject: Subject<Judgeable>, scope: Scope): Outcome {
    const { cluster, source, manifest } = subject;
    const { engine } = cluster;
    const comparison = this.comparisons.get(cluster);
    const itself = () =>
      isRecreated(manifest) ? undefined : { source, manifest: { ...manifest, object: clone(manifest.object) } };
    const old = comparison ? comparison.replaced(subject) : itself();
    if (!old) return engine.apply(manifest.object, scope);
    const isSame = equal(manifest.object, old.manifest.object);
    // Only the errors of a create are compared.
    const create = engine.apply(
      clone(manifest.object),
      { ...scope, select: (hook) => "stage" in hook || hook.effect !== "harms" },
      null,
    );
    const update = engine.apply(manifest.object, scope, asStored(old.manifest.object, engine));
    const wasRefused = () => {
      const before = comparison?.oldCluster() ?? cluster;
      before.lookFrom(old.source);
      const { reported, caveats } = before.engine.apply(clone(old.manifest.object), scope);
      return settle(reported, { caveats: [...(old.manifest.caveats ?? []), ...caveats] }).verdict === "denied";
    };
    return asUpdateOfManifest(update, create, { isSame, wasRefused });
  }

  /** What there is to report of a cluster: its objects, or only the new, and then what is pruned. */
  *judge<T>(workspace: Workspace, cluster: ClusterModel, keep: Keep<T>, options: NewOnlyOptions): Iterable<T> {
    const comparison = this.comparisons.get(cluster);
    if (comparison && this.newOnly) yield* Array.from(newIn(workspace, comparison, options), keep);
    else yield* workspace.judgeAll(cluster, cluster.sources, keep, options);
    if (comparison) yield* Array.from(prunedIn(comparison, workspace.options.policy), keep);
  }

  changes(): ClusterChanges[] {
    return Array.from(this.comparisons.values(), ({ cluster, changes }) => ({
      cluster: cluster.unit.name,
      objects: changes().map(({ before, after }) => ({
        ...identify((after ?? before)?.manifest.object),
        source: (after ?? before)?.source.id ?? "",
        before: before?.manifest.object,
        after: after?.manifest.object,
        isPruned: before?.manifest.applying?.prunes === true,
      })),
    }));
  }
}

/** Gathers a request twice: from the work tree, and from where the work tree left the revision. */
export async function gatherChange(
  request: GatherRequest,
  options: BaseOptions,
): Promise<{ units: Unit[]; base: Base }> {
  const { paths, helm = [], kustomize = [], note } = request;
  const path = [...paths, ...helm, ...kustomize].find((candidate) => diskFiles.typeOf(candidate));
  if (path === undefined || paths.includes("-")) {
    throw new UsageError("--base needs files, folders, --helm or --kustomize of a Git repository, not standard input");
  }
  const { newOnly = false, setup } = options;
  const revision = new Revision(options.revision, path, note);
  // CRDs or state that have changed bear on every root.
  const isNarrow = newOnly && ![...setup.crds, ...setup.existing].some((state) => revision.touches(state));
  const narrowed = { ...request, changed: isNarrow ? revision.changed : undefined };
  const units = await gather(narrowed);
  return { units, base: new Base(await readOldSide(narrowed, revision, { today: units, setup }), newOnly) };
}
