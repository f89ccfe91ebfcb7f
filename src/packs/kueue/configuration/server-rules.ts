// The sections about the manager's own process: its lease, its certificates, its servers and its metrics.
import type { Field } from "../../../field/field.ts";
import { parseAddress } from "../../../field/ip.ts";
import { checkSelector } from "../../../field/labels.ts";
import {
  checkName,
  dns1035LabelFault,
  dns1123SubdomainFault,
  type NameValidator,
  qualifiedNameFault,
} from "../../../field/names.ts";
import { invalid, type Problem, quote } from "../../../field/problem.ts";
import {
  atMostItems,
  inRange,
  needed,
  neededName,
  notAllowed,
  oneOf,
  oneOfIfPresent,
  optionalName,
  port,
  unique,
  uniqueBy,
} from "../../kubernetes/checks.ts";
import { checkTls } from "../../operators/tls.ts";
import { configurationRule, durationOf } from "./rule.ts";
import type { CustomLabel } from "./shape.ts";

const SECOND = 1_000_000_000n;

const leaderElection = configurationRule({
  id: "kueue/config-leader-election",
  when: ["leaderElection"],
  since: "0.7",
  summary: "The leader's lock is `leases`, its lease outlasts `renewDeadline`, and that outlasts 1.2 retry periods.",
  *check(config) {
    const section = config.get("leaderElection");
    if (!section.present || section.value?.leaderElect === false) return;
    yield* oneOf(section.get("resourceLock"), ["leases"]);
    const [lease, renew, retry] = [
      section.get("leaseDuration"),
      section.get("renewDeadline"),
      section.get("retryPeriod"),
    ];
    const renewal = durationOf(renew) || 10n * SECOND;
    if ((durationOf(lease) || 15n * SECOND) <= renewal) {
      const help = "unless they are given, they are `15s` and `10s`";
      yield invalid(lease.present ? lease : renew, "`leaseDuration` must be longer than `renewDeadline`", { help });
    } else if (renewal * 10n <= (durationOf(retry) || 2n * SECOND) * 12n) {
      const help = "unless they are given, they are `10s` and `2s`";
      yield invalid(renew.present ? renew : retry, "`renewDeadline` must be over 1.2 times `retryPeriod`", { help });
    }
  },
});

const tls = configurationRule({
  id: "kueue/config-tls",
  when: ["tls", "internalCertManagement"],
  since: "0.7",
  summary:
    "TLS is 1.2 with suites that Go has, or 1.3 with none, and the webhook's Service and Secret have valid names.",
  *check(config, { release, isOn }) {
    const certificates = config.get("internalCertManagement");
    if (certificates.value?.enable !== false) {
      yield* checkName(certificates.get("webhookServiceName"), dns1035LabelFault);
      yield* checkName(certificates.get("webhookSecretName"), dns1123SubdomainFault);
    }
    if (!release.isAtLeast("0.18") && !isOn("TLSOptions")) return;
    const section = config.get("tls");
    yield* checkTls(section);
    for (const curve of section.get("curvePreferences").items()) yield* inRange(curve, 1, 0xffff);
  },
});

const visibility = configurationRule({
  id: "kueue/config-visibility-server",
  when: ["visibilityServer"],
  summary: "The visibility server binds to an IP address, and to a port from 1 to 65535.",
  *check(config) {
    const address = config.get("visibilityServer").get("bindAddress");
    if (address.value !== undefined && !parseAddress(address.value, "refused")) {
      yield invalid(address, `${quote(address.value)} is not an IP address`, { help: "the port goes in `bindPort`" });
    }
    yield* port(config.get("visibilityServer").get("bindPort"));
  },
});

const MAX_LABELS = 20;
/** How many labels may come from each kind, and how many values each may track. */
const LABEL_SOURCES = new Map([
  ["ClusterQueue", { labels: 6, values: 16 }],
  ["LocalQueue", { labels: 6, values: 16 }],
  ["Cohort", { labels: 6, values: 16 }],
  ["Workload", { labels: 2, values: 12 }],
]);

const sourceOf = (label: CustomLabel | undefined) => label?.sourceKind ?? "ClusterQueue";

const metricLabelFault: NameValidator = (text) =>
  /^[A-Za-z]\w*$/.test(text) ? undefined : "must start with a letter, and hold only letters, digits and `_`";

function* checkCustomLabel(label: Field<CustomLabel>): Iterable<Problem> {
  const [fromLabel, fromAnnotation] = [label.get("sourceLabelKey"), label.get("sourceAnnotationKey")];
  yield* neededName(label.get("name"), metricLabelFault);
  if (fromLabel.value) yield* notAllowed(fromAnnotation, "together with `sourceLabelKey`");
  const key = [fromLabel, fromAnnotation].find(({ value }) => value) ?? label.get("name");
  if (key.step !== "name" || !metricLabelFault(key.value ?? "")) yield* optionalName(key, qualifiedNameFault);
  yield* oneOfIfPresent(label.get("sourceKind"), [...LABEL_SOURCES.keys()]);
  const values = label.get("trackedValues");
  if (sourceOf(label.value) === "Workload") yield* needed(values, "list the values that get a series of their own");
  yield* atMostItems(values, LABEL_SOURCES.get(sourceOf(label.value))?.values ?? Number.POSITIVE_INFINITY);
  yield* unique(values.items(), "value");
}

const metrics = configurationRule({
  id: "kueue/config-metrics",
  when: ["metrics.customLabels", "metrics.localQueueMetrics"],
  summary: "Custom metric labels have distinct names and one source each, within the number that their kind allows.",
  *check(config, { release }) {
    const labels = config.get("metrics").get("customLabels");
    for (const label of labels.items()) yield* checkCustomLabel(label);
    yield* uniqueBy(labels, (label) => label.get("name"), "label name");
    if (!release.isAtLeast("0.19")) return;
    yield* atMostItems(labels, MAX_LABELS);
    for (const [kind, most] of LABEL_SOURCES) {
      const extra = labels.items().filter(({ value }) => sourceOf(value) === kind)[most.labels];
      if (extra) yield invalid(extra, `at most ${most.labels} labels may come from a ${kind}`);
    }
    const local = config.get("metrics").get("localQueueMetrics");
    if (release.isAtLeast("0.20") && local.value?.enable) yield* checkSelector(local.get("localQueueSelector"));
  },
});

export const serverRules = [leaderElection, tls, visibility, metrics];
