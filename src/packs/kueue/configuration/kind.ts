// The manager's configuration file.
import { defineKind } from "../../../admission/kind.ts";
import type { Conversion, Embedding, Resolution } from "../../../admission/pack.ts";
import { noSuchKind, noSuchVersion } from "../../../admission/served.ts";
import { listAt } from "../../../field/path.ts";
import type { KindId } from "../../../schema/definition.ts";
import { clone, isObject, type JsonObject } from "../../../util/json.ts";
import { ConfigMap } from "../../kubernetes/kinds.generated.ts";
import { FORMER, HUB } from "../release.ts";
import { OPERATOR, type Release } from "../version.ts";
import { lenient, schemaOf } from "./schema.ts";
import type { ConfigurationShape } from "./shape.ts";

const CONFIG_GROUP = "config.kueue.x-k8s.io";
const VERSIONS = [HUB, FORMER];

export type Configuration = ConfigurationShape;
export const Configuration = defineKind<Configuration>(`${CONFIG_GROUP}/${HUB}`, "Configuration");

/** Both versions, for what must see the file as it is written. */
export const CONFIGURATIONS = VERSIONS.map((version) =>
  defineKind<JsonObject>(`${CONFIG_GROUP}/${version}`, "Configuration"),
);

export const DEFAULT_STRATEGIES = ["LessThanOrEqualToFinalShare", "LessThanInitialShare"] as const;

/** An earlier manager ignores the fields that it does not know. */
export const isStrict = (release: Release) => release.isAtLeast("0.8");

export function resolveConfiguration(id: KindId, release: Release): Resolution | undefined {
  if (id.group !== CONFIG_GROUP) return undefined;
  if (id.kind !== Configuration.kind) return { findings: [noSuchKind(id, [Configuration.kind])] };
  if (!VERSIONS.includes(id.version)) return { findings: [noSuchVersion(id, [HUB])] };
  const schema = isStrict(release) ? schemaOf(id.version) : lenient(schemaOf(id.version));
  return { definition: { ...id, style: "configuration", schema, namespaced: false } };
}

/** In `v1beta1` two sections have a switch. In `v1beta2` they are on by being there. */
function withoutSwitches(config: JsonObject): JsonObject {
  for (const key of ["waitForPodsReady", "fairSharing"]) {
    const section = config[key];
    if (isObject(section) && section.enable === true) delete section.enable;
    else delete config[key];
  }
  const { waitForPodsReady, fairSharing } = config;
  if (isObject(waitForPodsReady)) waitForPodsReady.blockAdmission ??= true;
  if (isObject(fairSharing) && listAt(fairSharing, "preemptionStrategies").length === 0) {
    fairSharing.preemptionStrategies = [...DEFAULT_STRATEGIES];
  }
  return config;
}

export const configurationConversion: Conversion = {
  hub: Configuration,
  convert(object, version) {
    if (!VERSIONS.includes(version)) return undefined;
    const converted = { ...clone(object), apiVersion: `${CONFIG_GROUP}/${version}` };
    return version === HUB && object.apiVersion !== converted.apiVersion ? withoutSwitches(converted) : converted;
  },
  pathIn: (_sent, path) => path,
};

/** The ConfigMap is known by its key and content, since a Helm release gives it a name of its own. */
export const configurationInConfigMap: Embedding<ConfigMap> = {
  kind: Configuration,
  host: ConfigMap,
  marker: CONFIG_GROUP,
  operator: OPERATOR,
  find(configMap) {
    const text = configMap.get("data").entry("controller_manager_config.yaml");
    return text.value?.includes(CONFIG_GROUP) ? text : undefined;
  },
};
