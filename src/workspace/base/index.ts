// `--base`: the same sources at an earlier revision are the old objects.
import type { Outcome } from "../../admission/engine.ts";
import type { Scope } from "../../admission/pipeline.ts";
import { settle } from "../../admission/settle.ts";
import { diskFiles } from "../../sources/files.ts";
import type { GatherRequest } from "../../sources/gather.ts";
import { Revision } from "../../sources/git/revision.ts";
import type { Unit } from "../../sources/source.ts";
import { UsageError } from "../../util/errors.ts";
import { clone } from "../../util/json.ts";
import type { ClusterModel } from "../cluster-model.ts";
import type { Judgeable } from "../indexing.ts";
import type { Subject } from "../judge.ts";
import type { Held } from "../state.ts";
import { Comparison, isRecreated } from "./comparison.ts";
import { updateOrCreate } from "./doubt.ts";
import { type OldSide, readOldSide } from "./old.ts";

export function openRevision(name: string, { paths, helm = [], kustomize = [], note }: GatherRequest): Revision {
  const path = [...paths, ...helm, ...kustomize].find((candidate) => diskFiles.typeOf(candidate));
  if (path === undefined || paths.includes("-")) {
    throw new UsageError("--base needs files, folders, --helm or --kustomize of a Git repository, not standard input");
  }
  return new Revision(name, path, note);
}

export class Base {
  readonly revision: Revision;
  private readonly side: OldSide;
  private readonly comparisons = new Map<ClusterModel, Comparison>();

  private constructor(revision: Revision, side: OldSide) {
    this.revision = revision;
    this.side = side;
  }

  /** Gathers at the revision what the request has gathered `today`. */
  static async read(revision: Revision, request: GatherRequest, today: readonly Unit[]): Promise<Base> {
    return new Base(revision, await readOldSide(request, revision, today));
  }

  /** Pairs a cluster's objects with their old selves, and gives all that the cluster is to be provided with. */
  compare(cluster: ClusterModel, held: Held): Held {
    const comparison = new Comparison(cluster, this.side, held);
    this.comparisons.set(cluster, comparison);
    return comparison.state(held);
  }

  /** Judges a manifest as an update of its old self, if it has one. */
  apply(subject: Subject<Judgeable>, scope: Scope): Outcome {
    const { cluster, manifest } = subject;
    const comparison = this.comparisons.get(cluster);
    const old = isRecreated(manifest) ? undefined : comparison?.previous(subject);
    if (!comparison || !old) return cluster.engine.apply(manifest.object, scope);
    const create = cluster.engine.apply(clone(manifest.object), scope, null);
    const update = cluster.engine.apply(manifest.object, scope, old.manifest.object);
    return updateOrCreate(update, create, () => {
      const before = comparison.oldCluster();
      before.lookFrom(old.source);
      const { reported, caveats } = before.engine.apply(clone(old.manifest.object), scope);
      return settle(reported, { caveats: [...(old.manifest.caveats ?? []), ...caveats] }).verdict === "denied";
    });
  }
}
