// The manager's configuration file. The schema is closed only where we know every field.
import { defineKind } from "../../../admission/kind.ts";
import type { Conversion, Embedding, Resolution } from "../../../admission/pack.ts";
import { noSuchKind, noSuchVersion } from "../../../admission/served.ts";
import type { LabelSelector } from "../../../field/labels.ts";
import type { KindId } from "../../../schema/definition.ts";
import type { Schema } from "../../../schema/schema.ts";
import { clone } from "../../../util/json.ts";
import { lazy } from "../../../util/lazy.ts";
import { ConfigMap } from "../../kubernetes/kinds.generated.ts";
import { FORMER, HUB } from "../release.ts";

const CONFIG_GROUP = "config.kueue.x-k8s.io";

/** The part that admission depends on. It is the same in both versions. */
export interface Configuration {
  readonly namespace?: string;
  readonly manageJobsWithoutQueueName?: boolean;
  readonly managedJobsNamespaceSelector?: LabelSelector;
  readonly integrations?: { readonly frameworks?: readonly string[]; readonly externalFrameworks?: readonly string[] };
  readonly featureGates?: Readonly<Record<string, boolean>>;
  readonly resources?: {
    readonly quotaCheckStrategy?: string;
    readonly excludeResourcePrefixes?: readonly string[];
    readonly transformations?: readonly {
      readonly input?: string;
      readonly multiplyBy?: string;
      readonly outputs?: Readonly<Record<string, unknown>>;
    }[];
  };
}

export const Configuration = defineKind<Configuration>(`${CONFIG_GROUP}/${HUB}`, "Configuration");

const TEXT: Schema = { type: "string" };
const BOOLEAN: Schema = { type: "boolean" };
const OPEN: Schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
const list = (items: Schema): Schema => ({ type: "array", items });
const map = (values: Schema): Schema => ({ type: "object", additionalProperties: values });
const fields = (properties: Record<string, Schema>): Schema => ({ type: "object", properties });

const OTHER_SECTIONS = [
  ...["webhook", "leaderElection", "metrics", "health", "controller", "tls", "internalCertManagement"],
  ...["waitForPodsReady", "clientConnection", "multiKueue", "fairSharing", "admissionFairSharing"],
  "objectRetentionPolicies",
];

function schemaOf(version: string): Schema {
  const only = (owner: string, properties: Record<string, Schema>) => (version === owner ? properties : {});
  const names = list(TEXT);
  return fields({
    apiVersion: TEXT,
    kind: TEXT,
    namespace: TEXT,
    pprofBindAddress: TEXT,
    manageJobsWithoutQueueName: BOOLEAN,
    managedJobsNamespaceSelector: fields({
      matchLabels: map(TEXT),
      matchExpressions: list(fields({ key: TEXT, operator: TEXT, values: names })),
    }),
    featureGates: map(BOOLEAN),
    integrations: fields({
      frameworks: names,
      externalFrameworks: names,
      labelKeysToCopy: names,
      ...only(FORMER, { podOptions: OPEN }),
    }),
    resources: fields({
      excludeResourcePrefixes: names,
      transformations: list(fields({ input: TEXT, strategy: TEXT, multiplyBy: TEXT, outputs: OPEN })),
      deviceClassMappings: list(OPEN),
      ...only(HUB, { quotaCheckStrategy: TEXT }),
    }),
    ...Object.fromEntries(OTHER_SECTIONS.map((name) => [name, OPEN])),
    ...only(FORMER, { queueVisibility: OPEN }),
    ...only(HUB, { visibilityServer: OPEN }),
  });
}

const schemas = lazy(() => new Map([HUB, FORMER].map((version) => [version, schemaOf(version)])));

export function resolveConfiguration(id: KindId): Resolution | undefined {
  if (id.group !== CONFIG_GROUP) return undefined;
  if (id.kind !== Configuration.kind) return { findings: [noSuchKind(id, [Configuration.kind])] };
  const schema = schemas().get(id.version);
  if (!schema) return { findings: [noSuchVersion(id, [HUB])] };
  return { definition: { ...id, style: "configuration", schema, namespaced: false } };
}

export const configurationConversion: Conversion = {
  hub: Configuration,
  convert: (object, version) =>
    schemas().has(version) ? { ...clone(object), apiVersion: `${CONFIG_GROUP}/${version}` } : undefined,
  pathIn: (_sent, path) => path,
};

/** The ConfigMap is known by its key and content, since a Helm release gives it a name of its own. */
export const configurationInConfigMap: Embedding<ConfigMap> = {
  kind: Configuration,
  host: ConfigMap,
  marker: CONFIG_GROUP,
  operator: { group: "kueue.x-k8s.io", namespaces: ["kueue-system"] },
  find(configMap) {
    const text = configMap.get("data").entry("controller_manager_config.yaml");
    return text.value?.includes(CONFIG_GROUP) ? text : undefined;
  },
};
