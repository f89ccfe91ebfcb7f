// The scheduler's configuration as cluster state: what decides whether a gang is enqueued and placed.
import type { Cluster } from "../../admission/cluster.ts";
import type { TextEmbedding } from "../../admission/embedded.ts";
import { defineKind } from "../../admission/kind.ts";
import { Field } from "../../field/field.ts";
import { ConfigMap } from "../kubernetes/kinds.generated.ts";
import { analyse, fateOf } from "./analysis.ts";
import { parseConfiguration } from "./loader/parse.ts";
import { BUILT_IN_CONFIGURATION, NEWEST_RELEASE } from "./scheduler.ts";
import { FILE_GROUP, sourceIn } from "./sources.ts";

export const SchedulerSettings = defineKind<{ readonly text?: string }>(`${FILE_GROUP}/v1`, "SchedulerSettings");

export const settingsInConfigMap: TextEmbedding<ConfigMap> = {
  kind: SchedulerSettings,
  host: ConfigMap,
  isText: true,
  marker: "tiers:",
  operator: { group: "scheduling.volcano.sh", namespaces: ["volcano-system"] },
  find(host) {
    const { value, parent, step } = sourceIn(host, ConfigMap)?.field ?? {};
    return typeof value === "string" ? new Field(value, parent, step) : undefined;
  },
};

export interface Plugins {
  /** No configuration that runs is known, so these are the default install's. */
  readonly assumed: boolean;
  readonly actions: readonly string[];
  readonly names: ReadonlySet<string>;
  /** Whether `capacity` holds a queue to the limits of its ancestors. */
  readonly hierarchical: boolean;
}

function readPlugins(cluster: Cluster): Plugins {
  const analysed = (text: string) =>
    analyse(parseConfiguration(text), { release: cluster.target.releases?.volcano ?? NEWEST_RELEASE });
  const text = cluster.list(SchedulerSettings).at(-1)?.value?.text;
  const given = text === undefined ? undefined : analysed(text);
  const running = given && fateOf(given) === "runs" ? given : undefined;
  const { order, tiers } = running ?? analysed(BUILT_IN_CONFIGURATION);
  const plugins = tiers.flat();
  return {
    assumed: !running,
    actions: order,
    names: new Set(plugins.map(({ name }) => name)),
    hierarchical: plugins.some(({ name, entry }) => name === "capacity" && entry?.switches.get("enableHierarchy")?.on),
  };
}

/** The caller's `reads` must name `SchedulerSettings`. */
export const pluginsOf = (cluster: Cluster) => cluster.derive(readPlugins);
