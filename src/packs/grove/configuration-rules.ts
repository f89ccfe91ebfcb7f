// Grove reads its configuration once, at start, and exits on any fault in it.
import { checkReference } from "../../admission/cluster.ts";
import { defineKind } from "../../admission/kind.ts";
import { defineRule } from "../../admission/rule.ts";
import { formatDuration, parseDuration } from "../../field/duration.ts";
import { type Path, valueAt } from "../../field/path.ts";
import { invalid, listOf, type Problem, quote, required, unknownField } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { checkDecoding } from "../../schema/round-trip.ts";
import type { Schema } from "../../schema/schema.ts";
import { isObject, type Json, own } from "../../util/json.ts";
import { notNegative, oneOf, positive, unique } from "../kubernetes/checks.ts";
import { BACKEND_NAMES, DEFAULT_SCHEDULER, namesOf } from "./backends.ts";
import { CONFIGURATION_SCHEMA, CONTROLLERS, OperatorConfiguration, schedulersOf } from "./configuration.ts";
import { isBlank } from "./set.ts";

const kind = OperatorConfiguration;
const LEASE_DEFAULTS = { leaseDuration: "15s", renewDeadline: "10s", retryPeriod: "2s" };

const profiles = defineRule({
  id: "grove/configuration-profiles",
  kind,
  effect: "crashes",
  summary: "Each scheduler profile names another of Grove's backends, and the default profile is one of them.",
  *check(configuration) {
    const scheduler = configuration.get("scheduler");
    const names = scheduler
      .get("profiles")
      .items()
      .map((profile) => profile.get("name"));
    for (const name of names) {
      if (isBlank(name.value)) yield required(name, "a profile needs a name", { help: `use ${listOf(BACKEND_NAMES)}` });
      else yield* oneOf(name, BACKEND_NAMES);
    }
    yield* unique(names, "profile name");

    const field = scheduler.get("defaultProfileName");
    const { enabled, defaultName, find } = schedulersOf(configuration.value ?? {});
    if (find(defaultName)) return;
    const message = `the default profile ${quote(defaultName)} is not one of ${listOf(namesOf(enabled))}`;
    const help = didYouMean(defaultName, namesOf(enabled));
    yield (isBlank(defaultName) ? required : invalid)(field, message, { help });
  },
});

const values = defineRule({
  id: "grove/configuration-values",
  kind,
  effect: "crashes",
  summary: "The operator's log settings, burst and concurrency are in range, and its durations parse.",
  *check(configuration) {
    const isDuration = (key: string) => Object.hasOwn(LEASE_DEFAULTS, key);
    yield* checkDecoding(configuration.value, CONFIGURATION_SCHEMA, { isDuration });
    const [level, format] = [configuration.get("logLevel"), configuration.get("logFormat")];
    if (!isBlank(level.value)) yield* oneOf(level, ["debug", "info", "error"]);
    if (!isBlank(format.value)) yield* oneOf(format, ["json", "text"]);
    yield* notNegative(configuration.get("runtimeClientConnection").get("burst"));
    for (const name of CONTROLLERS)
      yield* positive(configuration.get("controllers").entry(name).get("concurrentSyncs"));
  },
});

const leaderElection = defineRule({
  id: "grove/configuration-leader-election",
  kind,
  effect: "crashes",
  summary: "With leader election, its periods are positive, and the lease outlasts the deadline for renewing it.",
  *check(configuration) {
    const election = configuration.get("leaderElection");
    if (!election.value?.enabled) return;
    const [lease, renewal, retry] = (["leaseDuration", "renewDeadline", "retryPeriod"] as const).map((key) => {
      const field = election.get(key);
      const written = parseDuration(field.value ?? "0");
      return { field, nanos: written === 0n ? parseDuration(LEASE_DEFAULTS[key]) : written };
    });
    for (const period of [lease, renewal, retry]) {
      if (period?.nanos && period.nanos < 0n) yield invalid(period.field, `${quote(period.field.value)} is negative`);
    }
    if (lease?.nanos && renewal?.nanos && lease.nanos > 0n && lease.nanos <= renewal.nanos) {
      const [lasts, deadline] = [lease.nanos, renewal.nanos].map(formatDuration);
      yield invalid(lease.field, `the lease of ${lasts} must be longer than \`renewDeadline\` of ${deadline}`);
    }
  },
});

const Crd = defineKind<{ spec?: { versions?: readonly { name?: string; schema?: Json }[] } }>(
  "apiextensions.k8s.io/v1",
  "CustomResourceDefinition",
);
const POD_GROUPS = "podgroups.scheduling.volcano.sh";
const SUB_GROUP_POLICY = ["openAPIV3Schema", "properties", "spec", "properties", "subGroupPolicy"];
const NO_START = "so Grove does not start";

const neededCrds = defineRule({
  id: "grove/configuration-needs-crd",
  kind,
  effect: "crashes",
  summary: "The `volcano` profile needs the PodGroup CRD of Volcano 1.14 or later, and MNNVL the ComputeDomain CRD.",
  reads: [Crd],
  *check(configuration, { cluster }) {
    const mnnvl = configuration.get("network").get("autoMNNVLEnabled");
    if (mnnvl.value) {
      yield* checkReference(mnnvl, cluster, { kind: Crd, name: "computedomains.resource.nvidia.com" }, NO_START);
    }
    const profiles = configuration.get("scheduler").get("profiles").items();
    const volcano = profiles.find(({ value }) => value?.name === "volcano")?.get("name");
    if (!volcano) return;
    yield* checkReference(volcano, cluster, { kind: Crd, name: POD_GROUPS }, NO_START);
    const crd = cluster.find(Crd, POD_GROUPS).object?.value;
    const version = crd?.spec?.versions?.find((version) => version?.name === "v1beta1");
    if (crd && valueAt(version?.schema, SUB_GROUP_POLICY) === undefined) {
      const message = `the CRD ${quote(POD_GROUPS)} has no \`spec.subGroupPolicy\`, ${NO_START}`;
      yield invalid(volcano, message, { help: "install Volcano 1.14 or later" });
    }
  },
});

/** Only a near miss is reported: any other field may belong to another release. */
function* misspeltFields(value: unknown, { properties, items }: Schema, path: Path): Iterable<Problem> {
  if (Array.isArray(value) && items) {
    for (const [index, item] of value.entries()) yield* misspeltFields(item, items, [...path, index]);
  }
  if (!isObject(value) || !properties) return;
  for (const [key, child] of Object.entries(value)) {
    const schema = own(properties, key);
    const help = schema ? undefined : didYouMean(key, Object.keys(properties));
    if (schema) yield* misspeltFields(child, schema, [...path, key]);
    else if (help) yield unknownField({ path: [...path, key] }, `Grove ignores the field ${quote(key)}`, { help });
  }
}

const ignored = defineRule({
  id: "grove/configuration-ignored",
  kind,
  effect: "harms",
  summary: "Grove ignores a misspelt setting, and a default profile that is given without profiles.",
  *check(configuration) {
    yield* misspeltFields(configuration.value, CONFIGURATION_SCHEMA, []);
    const scheduler = configuration.get("scheduler");
    const name = scheduler.get("defaultProfileName");
    if (name.value && name.value !== DEFAULT_SCHEDULER && !scheduler.value?.profiles?.length) {
      const message = `without profiles, Grove replaces ${quote(name.value)} by \`${DEFAULT_SCHEDULER}\``;
      yield invalid(name, message, { help: "list it in `scheduler.profiles`" });
    }
  },
});

export const configurationRules = [profiles, values, leaderElection, neededCrds, ignored];
