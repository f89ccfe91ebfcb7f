import { Job, Queue } from "../kinds.generated.ts";
import { checkQueueIsLeaf, checkQueueOpen } from "../submission.ts";
import { webhookRule } from "../webhooks.ts";
import { dependencyRules } from "./dependencies.ts";
import { ON_CREATE } from "./parts.ts";
import { pluginRules } from "./plugins.ts";
import { podRules } from "./pods.ts";
import { policyRules } from "./policies.ts";
import { taskRules } from "./tasks.ts";
import { jobUpdate } from "./update.ts";
import { volumeRules } from "./volumes.ts";

const queue = webhookRule({
  id: "volcano/job-queue",
  upstream: { function: "validateJobCreate" },
  kind: Job,
  effect: "refused",
  operations: ON_CREATE,
  summary: "A new job's queue exists, is open, and has no children.",
  reads: [Queue],
  check(job, { cluster }) {
    const field = job.get("spec").get("queue");
    return [...checkQueueOpen(field, cluster), ...checkQueueIsLeaf(field, cluster)];
  },
});

export const jobRules = [
  ...taskRules,
  ...dependencyRules,
  ...podRules,
  ...policyRules,
  ...pluginRules,
  ...volumeRules,
  queue,
  jobUpdate,
];
