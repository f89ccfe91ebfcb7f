import type { Field } from "../../../field/field.ts";
import { formatPath, type Path, valueAt } from "../../../field/path.ts";
import { forbidden, quote } from "../../../field/problem.ts";
import { differences, reencode } from "../../../schema/round-trip.ts";
import type { Schema } from "../../../schema/schema.ts";
import { clone, isObject } from "../../../util/json.ts";
import { GO_TYPES } from "../decoding.ts";
import { Job } from "../kinds.generated.ts";
import { webhookRule } from "../webhooks.ts";
import { tasksOf } from "./parts.ts";

const RECREATE = "only `minAvailable`, `replicas` and `priorityClassName` can: delete the job and create it again";

/** The job's `spec` in typed form, without the fields that may change. */
function fixedPartOf(job: Field<Job>, schema: Schema) {
  const {
    minAvailable: _least,
    priorityClassName: _priority,
    tasks = [],
    volumes = [],
    ...rest
  } = clone(job.value?.spec ?? {});
  const spec = {
    ...rest,
    tasks: tasks.map(({ replicas: _replicas, minAvailable: _least, ...task }) => task),
    volumes: volumes.map((volume) => (volume.volumeClaim ? { ...volume, volumeClaimName: "" } : volume)),
  };
  reencode({ spec }, schema, GO_TYPES);
  return { spec };
}

/** Applying replaces the whole list of tasks, and with it the defaults that the stored ones were given. */
function helpFor(path: Path, job: unknown, old: unknown): string {
  const [now, before] = [job, old].map((root) => (isObject(root) ? valueAt(root, path) : undefined));
  const isDefault = ["maxRetry", "name", "dnsPolicy"].includes(String(path.at(-1))) && path[1] === "tasks";
  return isDefault && now === undefined
    ? `defaults apply only on create: write out the stored ${quote(before)}`
    : RECREATE;
}

export const jobUpdate = webhookRule({
  id: "volcano/job-immutable",
  upstream: { function: "validateJobUpdate" },
  kind: Job,
  effect: "refused",
  operations: ["UPDATE"],
  summary:
    "Of a job's `spec`, only `minAvailable`, `replicas`, `priorityClassName` and a made claim's name can change.",
  *check(job, { old, definition: { schema } }) {
    if (!old) return;
    const [count, stored] = [tasksOf(job).length, tasksOf(old).length];
    if (count !== stored) {
      const message = `the number of tasks cannot change from ${stored} to ${count}`;
      yield forbidden(job.get("spec").get("tasks"), message, { help: RECREATE });
    }
    for (const path of differences(fixedPartOf(job, schema), fixedPartOf(old, schema), schema)) {
      if (count !== stored && path[1] === "tasks") continue;
      yield forbidden({ path }, `${quote(formatPath(path))} cannot change`, {
        help: helpFor(path, job.value, old.value),
      });
    }
  },
});
