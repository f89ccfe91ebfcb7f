import { builtInProjects, tableOf } from "../../../catalogue/built-in/projects.ts";
import { listAt, textAt } from "../../../field/path.ts";
import type { KindId } from "../../../schema/definition.ts";
import { openedTables } from "../../../schema/table.ts";
import type { JsonObject } from "../../../util/json.ts";
import type { ClusterModel } from "../../../workspace/cluster-model.ts";

/** The kinds that the cluster serves, as far as is known, without those that are deprecated. */
export function servedKinds(cluster: ClusterModel, heldCrds: readonly JsonObject[]): KindId[] {
  const { catalogue } = cluster.engine;
  const popular = builtInProjects().flatMap((project) => tableOf(project).kinds());
  const supplied = [...heldCrds, ...cluster.inputs].flatMap((crd) => {
    const defined = catalogue.definedBy(crd);
    return defined ? listAt(crd, "spec", "versions").map((one) => ({ ...defined, version: textAt(one, "name") })) : [];
  });
  const isServed = (id: KindId) => {
    const { definition, findings = [] } = catalogue.resolve(id);
    return definition !== undefined && findings.length === 0;
  };
  const isPopular = new Set<KindId>(popular);
  const ofPacks = [...openedTables].flatMap((table) => table.kinds()).filter((id) => !isPopular.has(id));
  return [...[...ofPacks, ...supplied].filter(isServed), ...popular.filter(({ deprecated }) => !deprecated)];
}
