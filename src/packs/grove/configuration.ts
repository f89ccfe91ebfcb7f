// Grove's OperatorConfiguration: its shape, where it is kept, and what it means for admission.

import type { Cluster } from "../../admission/cluster.ts";
import { defineKind } from "../../admission/kind.ts";
import type { Embedding } from "../../admission/pack.ts";
import { type Help, withNote } from "../../field/suggest.ts";
import type { Schema } from "../../schema/schema.ts";
import { ConfigMap } from "../kubernetes/kinds.generated.ts";
import { DEFAULT_SCHEDULER, type Registry, registryOf } from "./backends.ts";

export interface OperatorConfiguration {
  readonly logLevel?: string;
  readonly logFormat?: string;
  readonly runtimeClientConnection?: { readonly burst?: number | bigint };
  readonly leaderElection?: {
    readonly enabled?: boolean;
    readonly leaseDuration?: string;
    readonly renewDeadline?: string;
    readonly retryPeriod?: string;
  };
  readonly controllers?: Readonly<Record<string, { readonly concurrentSyncs?: number | bigint }>>;
  readonly authorizer?: { readonly enabled?: boolean };
  readonly topologyAwareScheduling?: { readonly enabled?: boolean };
  readonly network?: { readonly autoMNNVLEnabled?: boolean };
  readonly scheduler?: {
    readonly profiles?: readonly { readonly name?: string }[];
    readonly defaultProfileName?: string;
  };
}

export const OperatorConfiguration = defineKind<OperatorConfiguration>(
  "operator.config.grove.io/v1alpha1",
  "OperatorConfiguration",
);

export const CONTROLLERS = ["podCliqueSet", "podClique", "podCliqueScalingGroup", "podGang"];

const string = { type: "string" };
const integer = { type: "integer" };
const boolean = { type: "boolean" };
/** Grove passes over the fields that it does not know. */
const object = (properties: Record<string, Schema>): Schema => ({
  type: "object",
  properties,
  "x-kubernetes-preserve-unknown-fields": true,
});
const address = { bindAddress: string, port: integer };

export const CONFIGURATION_SCHEMA = object({
  apiVersion: string,
  kind: string,
  logLevel: string,
  logFormat: string,
  runtimeClientConnection: object({
    qps: { type: "number" },
    burst: integer,
    contentType: string,
    acceptContentTypes: string,
  }),
  leaderElection: object({
    enabled: boolean,
    leaseDuration: string,
    renewDeadline: string,
    retryPeriod: string,
    resourceLock: string,
    resourceName: string,
    resourceNamespace: string,
  }),
  server: object({
    webhooks: object({ ...address, serverCertDir: string, secretName: string, certProvisionMode: string }),
    healthProbes: object(address),
    metrics: object(address),
  }),
  debugging: object({ enableProfiling: boolean, pprofBindHost: string, pprofBindPort: integer }),
  controllers: object(Object.fromEntries(CONTROLLERS.map((name) => [name, object({ concurrentSyncs: integer })]))),
  authorizer: object({
    enabled: boolean,
    exemptServiceAccountUserNames: { type: "array", items: { ...string, nullable: true } },
  }),
  topologyAwareScheduling: object({ enabled: boolean }),
  network: object({ autoMNNVLEnabled: boolean }),
  scheduler: object({ profiles: { type: "array", items: object({ name: string }) }, defaultProfileName: string }),
});

export const configurationInConfigMap: Embedding<ConfigMap> = {
  kind: OperatorConfiguration,
  host: ConfigMap,
  marker: OperatorConfiguration.group,
  operator: { group: "grove.io", namespaces: ["grove-system"] },
  find(configMap) {
    const text = configMap.get("data").entry("config.yaml");
    return text.value?.includes(OperatorConfiguration.group) ? text : undefined;
  },
};

export interface Settings {
  /** No configuration is known, so these are the settings of the Helm chart. */
  readonly assumed: boolean;
  readonly schedulers: Registry;
  readonly topology: boolean;
  readonly mnnvl: boolean;
  readonly authorizer: boolean;
}

const OF_THE_CHART: OperatorConfiguration = { scheduler: { profiles: [{ name: "kai-scheduler" }] } };

/** `default-scheduler` is always enabled, and without profiles it is the default whatever the file says. */
export function schedulersOf({ scheduler }: OperatorConfiguration): Registry {
  const names = scheduler?.profiles?.map((profile) => profile.name ?? "") ?? [];
  const defaultName = (names.length > 0 && scheduler?.defaultProfileName) || DEFAULT_SCHEDULER;
  return registryOf([DEFAULT_SCHEDULER, ...names], defaultName);
}

function readSettings(cluster: Cluster): Settings {
  const known = cluster.list(OperatorConfiguration).at(-1)?.value;
  const configuration = known ?? OF_THE_CHART;
  return {
    assumed: known === undefined,
    schedulers: schedulersOf(configuration),
    topology: configuration.topologyAwareScheduling?.enabled === true,
    mnnvl: configuration.network?.autoMNNVLEnabled === true,
    authorizer: configuration.authorizer?.enabled === true,
  };
}

export const settingsOf = (cluster: Cluster) => cluster.derive(readSettings);

/** The help of a finding that rests on the settings. */
export function withAssumption({ assumed }: Settings, advice: Help): Help {
  const note = "this assumes Grove's default install: pass its OperatorConfiguration or ConfigMap with `--existing`";
  return assumed ? withNote(advice, note) : advice;
}
