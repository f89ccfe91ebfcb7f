import { defineRule } from "../../../admission/rule.ts";
import { parseSchedule } from "../../../field/cron.ts";
import { asWarning, invalid, quote } from "../../../field/problem.ts";
import { checkTimeZone } from "../../../field/time-zone.ts";
import { needed, notNegative, oneOf } from "../checks.ts";
import { CronJob } from "../kinds.generated.ts";

/** The controller adds 11 characters to name each Job, whose name must fit in a label. */
const MAX_NAME_LENGTH = 52;
const ZONE_PREFIX = /^(?:CRON_)?TZ=[^ ]* +/;

export const cronJobSchedule = defineRule({
  id: "kubernetes/cron-job-schedule",
  upstream: { function: "validateScheduleFormat" },
  kind: CronJob,
  effect: "refused",
  summary: "A CronJob's schedule parses, and its time zone is an IANA name in a field of its own.",
  *check(cronJob, { old }) {
    const [schedule, zone] = [cronJob.get("spec").get("schedule"), cronJob.get("spec").get("timeZone")];
    const before = old?.value?.spec;
    if (zone.value !== before?.timeZone) yield* checkTimeZone(zone);
    if (!schedule.value) return yield* needed(schedule, "such as `0 3 * * *`, for 03:00 each day");
    if (schedule.value.includes("TZ")) {
      const problem = invalid(schedule, "a schedule cannot name a time zone", { help: "move it to `spec.timeZone`" });
      if (!before?.schedule?.includes("TZ") || zone.present) return yield problem;
      yield asWarning(problem);
    }
    const { fault, help } = parseSchedule(schedule.value.replace(ZONE_PREFIX, ""));
    if (fault) yield invalid(schedule, fault, { help });
  },
});

export const cronJobNeverRuns = defineRule({
  id: "kubernetes/cron-job-never-runs",
  kind: CronJob,
  effect: "harms",
  summary: "A schedule that names no real date, such as 31 February, is admitted and never runs.",
  *check(cronJob) {
    const schedule = cronJob.get("spec").get("schedule");
    if (cronJob.value?.spec?.suspend || parseSchedule(schedule.value ?? "").fires !== false) return;
    yield invalid(schedule, `the schedule ${quote(schedule.value)} names no real moment, so no Job will run`, {
      help: "if that is meant, say so with `suspend: true`",
    });
  },
});

export const cronJobSettings = defineRule({
  id: "kubernetes/cron-job-settings",
  upstream: { function: "validateCronJobSpec" },
  kind: CronJob,
  effect: "refused",
  summary: "A CronJob has a short name, a known concurrency policy, limits that are not negative, and no selector.",
  *check(cronJob, { old }) {
    const spec = cronJob.get("spec");
    const name = cronJob.get("metadata").get("name");
    if (!old && name.value && name.value.length > MAX_NAME_LENGTH) {
      yield invalid(
        name,
        `the name has ${name.value.length} characters, and ${MAX_NAME_LENGTH} is the most for a CronJob`,
      );
    }
    yield* oneOf(spec.get("concurrencyPolicy"), ["Allow", "Forbid", "Replace"]);
    yield* notNegative(spec.get("startingDeadlineSeconds"));
    yield* notNegative(spec.get("successfulJobsHistoryLimit"));
    yield* notNegative(spec.get("failedJobsHistoryLimit"));
    const job = spec.get("jobTemplate").get("spec");
    for (const key of ["selector", "manualSelector"] as const) {
      if (!job.value?.[key]) continue;
      yield invalid(job.get(key), "each Job of a CronJob gets a generated selector", { help: `remove \`${key}\`` });
    }
  },
});
