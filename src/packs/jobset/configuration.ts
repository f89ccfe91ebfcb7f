// The Configuration of JobSet's manager, which reads it once, strictly, and exits on a fault.
import type { Cluster } from "../../admission/cluster.ts";
import { defineKind } from "../../admission/kind.ts";
import type { Embedding, Resolution } from "../../admission/pack.ts";
import { noSuchKind, noSuchVersion } from "../../admission/served.ts";
import type { Field } from "../../field/field.ts";
import { forbidden, type Problem, quote } from "../../field/problem.ts";
import type { KindId } from "../../schema/definition.ts";
import type { Schema } from "../../schema/schema.ts";
import { lazy } from "../../util/lazy.ts";
import { ConfigMap } from "../kubernetes/kinds.generated.ts";

export interface Configuration {
  readonly featureGates?: Readonly<Record<string, boolean>>;
  readonly internalCertManagement?: {
    readonly enable?: boolean;
    readonly webhookServiceName?: string;
    readonly webhookSecretName?: string;
  };
  readonly tls?: { readonly minVersion?: string; readonly cipherSuites?: readonly string[] };
}

export const Configuration = defineKind<Configuration>("config.jobset.x-k8s.io/v1alpha1", "Configuration");

export const DURATIONS = ["leaseDuration", "renewDeadline", "retryPeriod"];

const schema = lazy((): Schema => {
  const [string, boolean] = [{ type: "string" }, { type: "boolean" }];
  const strings = (...keys: string[]) => Object.fromEntries(keys.map((key) => [key, string]));
  const object = (properties: Record<string, Schema>) => ({ type: "object", properties });
  return object({
    ...strings("apiVersion", "kind"),
    clientConnection: object({ qps: { type: "number" }, burst: { type: "integer", format: "int32" } }),
    featureGates: { type: "object", additionalProperties: boolean },
    health: object(strings("healthProbeBindAddress", "readinessEndpointName", "livenessEndpointName")),
    internalCertManagement: object({ enable: boolean, ...strings("webhookServiceName", "webhookSecretName") }),
    leaderElection: object({
      leaderElect: boolean,
      ...strings(...DURATIONS, "resourceLock", "resourceName", "resourceNamespace"),
    }),
    metrics: object(strings("bindAddress", "certDir")),
    tls: object({ minVersion: string, cipherSuites: { type: "array", items: string } }),
    webhook: object({ port: { type: "integer" }, ...strings("host", "certDir") }),
  });
});

export function resolveConfiguration(id: KindId): Resolution | undefined {
  const { group, version, kind } = Configuration;
  if (id.group !== group) return undefined;
  if (id.kind !== kind) return { findings: [noSuchKind(id, [kind])] };
  if (id.version !== version) return { findings: [noSuchVersion(id, [version])] };
  return { definition: { ...id, style: "configuration", schema: schema(), namespaced: false } };
}

export const configurationInConfigMap: Embedding<ConfigMap> = {
  kind: Configuration,
  host: ConfigMap,
  marker: Configuration.group,
  operator: { group: "jobset.x-k8s.io", namespaces: ["jobset-system"] },
  find(configMap) {
    const text = configMap.get("data").entry("controller_manager_config.yaml");
    return text.value?.includes(Configuration.group) ? text : undefined;
  },
};

/** The gates that affect admission. All are alpha, and so off by default. */
export const GATES = ["ElasticJobSet", "InPlaceRestart", "RestartJob"] as const;
type Gate = (typeof GATES)[number];

const configurationOf = (cluster: Cluster) => cluster.list(Configuration).at(-1)?.value;

/** The caller's `reads` must name `Configuration`. */
export function isOn(gate: Gate, cluster: Cluster): boolean {
  const gates = cluster.derive(configurationOf)?.featureGates;
  return gates?.[gate] ?? gates?.AllAlpha ?? false;
}

export function needsGate(field: Field<string>, gate: Gate, cluster: Cluster): Problem {
  const help = cluster.derive(configurationOf)
    ? "switch it on under `featureGates` in JobSet's Configuration"
    : "this assumes JobSet's default install: pass your Configuration with `--existing`";
  return forbidden(field, `${quote(field.value)} needs JobSet's gate \`${gate}\`, which is off`, { help });
}
