import type { Cluster } from "../../../admission/cluster.ts";
import { groupKind } from "../../../admission/kind.ts";
import type { LabelSelector } from "../../../field/labels.ts";
import type { Problem } from "../../../field/problem.ts";
import { Pod } from "../../kubernetes/kinds.generated.ts";
import { NAMESPACE_NAME } from "../namespaces.ts";
import { type Release, releaseOf } from "../version.ts";
import { gatesOf, isOn } from "./gates.ts";
import { Configuration } from "./kind.ts";
import { DEFAULT_GATES, FRAMEWORKS, type Gate } from "./names.ts";

/** How Kueue runs. */
export interface Settings {
  /** No Configuration is known, so these are the default install's. */
  readonly assumed: boolean;
  readonly gates: Readonly<Record<Gate, boolean>>;
  /** The kinds of the enabled frameworks, as `groupKind` names them. */
  readonly managedKinds: ReadonlySet<string>;
  readonly managesJobsWithoutQueue: boolean;
  readonly managedNamespaces: LabelSelector;
  readonly ignoresUndeclared: boolean;
  /** Whether a request for this resource counts against quota as it is written. */
  counts(resource: string): boolean;
}

export const systemNamespaces = (config: Configuration | undefined) => [
  "kube-system",
  config?.namespace || "kueue-system",
];

function managedKindsOf(config: Configuration | undefined): Set<string> {
  const { frameworks = [], externalFrameworks = [] } = config?.integrations ?? {};
  const listed = (frameworks.length > 0 ? frameworks : ["batch/job"]).flatMap((name) => FRAMEWORKS.get(name) ?? []);
  const enabled = config ? listed : [...FRAMEWORKS.values()].filter(({ installed }) => installed);
  const kinds = new Set(enabled.map(({ manages }) => manages));
  if (enabled.some(({ throughPods }) => throughPods)) kinds.add(groupKind(Pod));
  for (const external of externalFrameworks) {
    const [kind = "", _version, ...group] = external.split(".");
    kinds.add(groupKind({ group: group.join("."), kind }));
  }
  return kinds;
}

function gatesIn(release: Release, config: Configuration | undefined): Settings["gates"] {
  const given = config?.featureGates;
  if (release.isAssumed) return { ...DEFAULT_GATES, ...given };
  const known = Object.fromEntries(gatesOf(release).map((gate) => [gate, isOn(gate, release, given)]));
  const lacking = Object.fromEntries(Object.keys(DEFAULT_GATES).map((gate) => [gate, false]));
  // This check is older than its gate.
  return { ...DEFAULT_GATES, ...lacking, WorkloadValidateResourcesAreNonNegative: true, ...known };
}

function readSettings(cluster: Cluster): Settings {
  const config = cluster.list(Configuration).at(-1)?.value;
  const { excludeResourcePrefixes = [], transformations = [], quotaCheckStrategy } = config?.resources ?? {};
  const transformed = new Set(
    transformations.flatMap((step) => [step?.input, step?.multiplyBy, ...Object.keys(step?.outputs ?? {})]),
  );
  return {
    assumed: config === undefined,
    gates: gatesIn(releaseOf(cluster.target), config),
    managedKinds: managedKindsOf(config),
    managesJobsWithoutQueue: config?.manageJobsWithoutQueueName === true,
    managedNamespaces: config?.managedJobsNamespaceSelector ?? {
      matchExpressions: [{ key: NAMESPACE_NAME, operator: "NotIn", values: systemNamespaces(config) }],
    },
    ignoresUndeclared: quotaCheckStrategy === "IgnoreUndeclared",
    counts: (resource) =>
      !transformed.has(resource) && !excludeResourcePrefixes.some((prefix) => resource.startsWith(prefix)),
  };
}

/** The caller's `reads` must name `Configuration`. */
export const settingsOf = (cluster: Cluster) => cluster.derive(readSettings);

/** Where the settings are only assumed, each problem's help says what it rests on. */
export function* assuming(settings: Settings, premise: string, problems: Iterable<Problem>): Iterable<Problem> {
  for (const problem of problems) {
    const note = `this assumes Kueue's default install, where ${premise}: pass your Configuration with \`--existing\``;
    yield settings.assumed ? { ...problem, help: problem.help ? `${problem.help} (${note})` : note } : problem;
  }
}

/** Runs a check that only holds while a gate is on. */
export function behindGate(settings: Settings, gate: Gate, check: () => Iterable<Problem>): Iterable<Problem> {
  return settings.gates[gate] ? assuming(settings, `the gate \`${gate}\` is on`, check()) : [];
}
