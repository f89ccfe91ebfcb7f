import { defineRule } from "../../admission/rule.ts";
import { parseSchedule } from "../../field/cron.ts";
import { invalid, quote } from "../../field/problem.ts";
import { checkTimeZone } from "../../field/time-zone.ts";
import { needed } from "../kubernetes/checks.ts";
import { CronJob } from "./kinds.generated.ts";
import { webhookRule } from "./webhooks.ts";

const MAX_NAME_LENGTH = 52;

const name = webhookRule({
  id: "volcano/cron-job-name",
  upstream: { function: "validateCronJobName" },
  kind: CronJob,
  effect: "refused",
  summary: `A CronJob's name has ${MAX_NAME_LENGTH} characters at most, to leave room for what its Jobs add.`,
  *check(cronJob) {
    const field = cronJob.get("metadata").get("name");
    const length = field.value?.length ?? 0;
    if (length > MAX_NAME_LENGTH)
      yield invalid(field, `the name has ${length} characters, and ${MAX_NAME_LENGTH} is the most`);
  },
});

const schedule = webhookRule({
  id: "volcano/cron-job-schedule",
  kind: CronJob,
  effect: "refused",
  summary: "A CronJob has a schedule of five fields or a shorthand, and its `timeZone` is in the IANA database.",
  *check(cronJob) {
    yield* checkTimeZone(cronJob.get("spec").get("timeZone"));
    const field = cronJob.get("spec").get("schedule");
    if (!field.value) return yield* needed(field);
    if (field.value.includes("TZ")) {
      return yield invalid(field, "a schedule cannot name a time zone", { help: "use `spec.timeZone`" });
    }
    const { fault, help } = parseSchedule(field.value);
    if (fault) yield invalid(field, fault, { help });
  },
});

const neverRuns = defineRule({
  id: "volcano/cron-job-never-runs",
  kind: CronJob,
  effect: "harms",
  summary: "A schedule names a moment that comes.",
  *check(cronJob) {
    const field = cronJob.get("spec").get("schedule");
    if (parseSchedule(field.value ?? "").fires !== false) return;
    yield invalid(field, `${quote(field.value)} names no moment that ever comes, so no Job is made`);
  },
});

const zoneDatabase = webhookRule({
  id: "volcano/cron-job-zone-database",
  kind: CronJob,
  effect: "harms",
  summary: "A `timeZone` other than `UTC` needs a zone database, which Volcano's stock image may lack.",
  *check(cronJob) {
    const zone = cronJob.get("spec").get("timeZone");
    if (!zone.value || zone.value === "UTC") return;
    const message = `Volcano's stock image may lack a zone database, and then refuses ${quote(zone.value)}`;
    yield invalid(zone, message, { help: "use `UTC`, or see that the admission image has `tzdata`" });
  },
});

export const cronJobRules = [name, schedule, neverRuns, zoneDatabase];
