import { expect, test } from "vitest";
import { app, on } from "../pod/table.ts";
import { admit, labels, manifest, template, testObjects } from "./table.ts";

const pods = (spec, metadata) => ({ template: template({ restartPolicy: "Never", ...spec }, metadata) });
const job = (spec, metadata) => manifest("Job", { ...pods(), ...spec }, metadata);
const indexed = (spec, metadata) => job({ completionMode: "Indexed", completions: 10, ...spec }, metadata);
const named = (length) => ({ name: "a".repeat(length) });

testObjects("Job", {
  "counts of zero": [job({ parallelism: 0, backoffLimit: 0, activeDeadlineSeconds: 0 })],
  "a negative one": [job({ ttlSecondsAfterFinished: -1 }), "job-settings ttlSecondsAfterFinished Invalid"],
  "no restart policy": [job({ template: template() }), "job-settings P.restartPolicy Required"],
  "a manager with no path": [job({ managedBy: "example.com" }), "job-settings managedBy Invalid"],
  "which is dropped before 1.32": [job({ managedBy: "example.com" }), "gated-job-field managedBy Forbidden?", on(31)],
  "a selector of its own": [job({ selector: { matchLabels: labels } }), "job-selector selector Invalid"],
  "that is manual": [job({ selector: { matchLabels: labels }, manualSelector: true })],
  "the name of another Job": [
    job(pods({}, { labels: { "job-name": "b" } }), { labels }),
    "job-selector template.metadata.labels.job-name Invalid",
  ],
  "the longest name": [job({}, named(63))],
  "a longer one": [
    job({}, named(64)),
    "job-name template.metadata.labels Invalid, job-name metadata.labels Invalid, name-is-no-hostname metadata.name Invalid?",
  ],
  "the longest host name": [indexed({}, named(61))],
  "one more index": [indexed({ completions: 11 }, named(61)), "job-name metadata.name Invalid"],
  "indexes with no end": [job({ completionMode: "Indexed", parallelism: 2 }), "job-indexes completions Required"],
  "too many at once": [indexed({ parallelism: 100001 }), "job-indexes parallelism Invalid"],
  "per-index limits with no index": [job({ backoffLimitPerIndex: 1 }), "job-indexes backoffLimitPerIndex Invalid"],
  "failed indexes alone": [indexed({ maxFailedIndexes: 1 }), "job-indexes backoffLimitPerIndex Required"],
  "more of them than indexes": [
    indexed({ backoffLimitPerIndex: 1, maxFailedIndexes: 11 }),
    "job-indexes maxFailedIndexes Invalid",
  ],
  "very many indexes": [
    indexed({ backoffLimitPerIndex: 1, completions: 100001 }),
    "job-indexes maxFailedIndexes Required",
  ],
});

const fails = (rule, spec) => job({ podFailurePolicy: { rules: [{ action: "FailJob", ...rule }] }, ...spec });
const exits = (values, more) => ({ onExitCodes: { operator: "In", values, ...more } });
const succeeds = (rule, spec) => indexed({ successPolicy: { rules: [rule] }, ...spec });
const [FAIL, SUCCEED] = ["podFailurePolicy.rules[0]", "successPolicy.rules[0]"];

testObjects("Job policies", {
  "exit codes": [fails(exits([1, 2], { containerName: "app" }))],
  "a condition with its default status": [fails({ onPodConditions: [{ type: "DisruptionTarget" }] })],
  "nothing to match": [fails({}), `job-failure-policy ${FAIL} Invalid`],
  "descending codes": [fails(exits([2, 1])), `job-failure-policy ${FAIL}.onExitCodes.values Invalid`],
  "success as a failure": [fails(exits([0])), `job-failure-policy ${FAIL}.onExitCodes.values[0] Invalid`],
  "no such container": [
    fails(exits([1], { containerName: "b" })),
    `job-failure-policy ${FAIL}.onExitCodes.containerName Invalid`,
  ],
  "failing an index": [fails({ ...exits([1]), action: "FailIndex" }), `job-failure-policy ${FAIL}.action Invalid`],
  "restarting pods": [
    fails(exits([1]), pods({ restartPolicy: "OnFailure" })),
    "job-failure-policy P.restartPolicy Invalid",
  ],
  "early replacement": [
    fails(exits([1]), { podReplacementPolicy: "TerminatingOrFailed" }),
    "job-failure-policy podReplacementPolicy NotSupported",
  ],
  "all that are named": [succeeds({ succeededIndexes: "0,8-9", succeededCount: 3 })],
  "more than that": [
    succeeds({ succeededIndexes: "0,8-9", succeededCount: 4 }),
    `job-success-policy ${SUCCEED}.succeededCount Invalid`,
  ],
  ...Object.fromEntries(
    ["10", "1,1", "2-2", "0, 1", "1-2-3"].map((text) => [
      `the indexes ${text}`,
      [succeeds({ succeededIndexes: text }), `job-success-policy ${SUCCEED}.succeededIndexes Invalid`],
    ]),
  ),
  "success with no index": [
    job({ successPolicy: { rules: [{ succeededCount: 1 }] } }),
    "job-success-policy successPolicy Invalid",
  ],
  "or no completions, on which the API server panics": [
    job({ completionMode: "Indexed", parallelism: 1, successPolicy: { rules: [{ succeededCount: 1 }] } }),
    "job-indexes completions Required",
  ],
});

/** The stored Job with some fields changed, as a client would send it. */
function edited(old, { template: { spec: podSpec } = {}, ...spec }, options) {
  const { object } = admit(old, options);
  Object.assign(object.spec, spec);
  Object.assign(object.spec.template.spec, podSpec);
  return object;
}
const update = (old, spec, expected, options) => [edited(old, spec, options), expected, { old, ...options }];
const suspended = job({ suspend: true });
const started = { ...suspended, status: { startTime: "2026-01-01T00:00:00Z" } };
const moved = pods({ nodeSelector: { pool: "a" } });
const resized = pods(app({ resources: { limits: { cpu: "1" } } }));

testObjects("Job updates", {
  "what may change": update(job(), { parallelism: 3, suspend: true, backoffLimit: 1 }),
  "the completions": update(job(), { completions: 2 }, "job-update completions Invalid"),
  "an elastic Job": update(indexed(), { completions: 2, parallelism: 2 }),
  "half of that": update(indexed(), { completions: 2 }, "job-update completions Invalid"),
  "the manager": update(job(), { managedBy: "a.io/b" }, "job-update managedBy Invalid"),
  "which only a create drops before 1.32": update(
    job(),
    { managedBy: "a.io/b" },
    "job-update managedBy Invalid",
    on(31),
  ),
  "the image": update(job(), pods(app({ image: "b" })), "job-template-update P.containers[0].image Invalid"),
  "`false` where there was nothing": update(job(), pods({ hostNetwork: false })),
  "where that differs": update(
    job(),
    pods({ enableServiceLinks: false }),
    "job-template-update P.enableServiceLinks Invalid",
  ),
  "placement while suspended": update(suspended, moved),
  "once started": update(started, moved, "job-template-update P.nodeSelector.pool Invalid"),
  "resources while suspended": update(
    suspended,
    resized,
    "job-template-update P.containers[0].resources.limits.cpu Invalid",
  ),
  "resources from 1.36": update(suspended, resized, "", on(36)),
});

const cronJob = (spec, metadata) =>
  manifest("CronJob", { schedule: "@daily", jobTemplate: { spec: pods() }, ...spec }, metadata);
const zoned = cronJob({ schedule: "TZ=UTC 0 0 * * *" });

testObjects("CronJob", {
  "the longest name": [cronJob({ timeZone: "US/Pacific" }, named(52))],
  "a longer one": [cronJob({}, named(53)), "cron-job-settings metadata.name Invalid"],
  "no schedule": [cronJob({ schedule: "" }), "cron-job-schedule schedule Required"],
  "six fields": [cronJob({ schedule: "0 0 0 * * *" }), "cron-job-schedule schedule Invalid"],
  "31 February": [cronJob({ schedule: "0 0 31 2 *" }), "cron-job-never-runs schedule Invalid?"],
  "a zone in the schedule": [zoned, "cron-job-schedule schedule Invalid"],
  "that was stored so": [zoned, "cron-job-schedule schedule Invalid?", { old: zoned }],
  "an empty zone": [cronJob({ timeZone: "" }), "cron-job-schedule timeZone Invalid"],
  "an unknown policy": [cronJob({ concurrencyPolicy: "Skip" }), "cron-job-settings concurrencyPolicy NotSupported"],
  "a manual selector": [
    cronJob({ jobTemplate: { spec: { ...pods(), manualSelector: true } } }),
    "cron-job-settings jobTemplate.spec.manualSelector Invalid",
  ],
  "a template gets no completions": [
    cronJob({ jobTemplate: { spec: { ...pods(), completionMode: "Indexed" } } }),
    "job-indexes jobTemplate.spec.completions Required",
  ],
});

test("a Job gets its defaults, a selector, and labels that it shares only if it had none", () => {
  const { metadata, spec } = admit(job()).object;
  expect(spec).toMatchObject({
    completions: 1,
    parallelism: 1,
    backoffLimit: 6,
    podReplacementPolicy: "TerminatingOrFailed",
  });
  expect(spec.template.metadata.labels).toMatchObject({ ...spec.selector.matchLabels, "job-name": "a" });
  expect(metadata.labels).toEqual(spec.template.metadata.labels);
  expect(admit(job({}, { labels })).object.metadata.labels).toEqual(labels);
  expect(admit(job({ parallelism: 2 })).object.spec).not.toHaveProperty("completions");
});
