import { resolve } from "node:path";
import type { Source } from "../../../sources/source.ts";
import type { ClusterModel } from "../../../workspace/cluster-model.ts";
import type { Judged, Workspace } from "../../../workspace/workspace.ts";
import { type Marker, markersOf } from "../features/markers.ts";
import { type Named, namedIn } from "../knowledge/names.ts";

/** All that is kept of a source once it has been judged. */
export interface Found {
  readonly markers: Marker[];
  readonly names: Named[];
}

export function foundIn(workspace: Workspace, cluster: ClusterModel, source: Source): Found {
  let names: Named[] = [];
  // The engine gives an object the default namespace, so its name is taken on its way in. It may go in twice.
  function* manifests() {
    names = [];
    for (const manifest of source.manifests()) {
      if (manifest.object) names.push(...namedIn(resolve(manifest.start().file.name), manifest.object));
      yield manifest;
    }
  }
  const keep = ({ manifest, judgement, result }: Judged) => markersOf(manifest, judgement.findings, result);
  const markers = [...workspace.judgeAll(cluster, [{ ...source, manifests }], keep)].flat();
  return { markers, names };
}
