import { definePack, type Webhook } from "../../admission/pack.ts";
import { resolveFrom } from "../../admission/served.ts";
import { openTable } from "../../schema/table.ts";
import { settingsInConfigMap } from "../volcano-scheduler/settings.ts";
import { controllers } from "./controllers.ts";
import { cronJobRules } from "./cron-job.ts";
import { decodingRules } from "./decoding.ts";
import { hyperNodeRules } from "./hyper-node.ts";
import { jobDefaults } from "./job/defaults.ts";
import { jobRules } from "./job/index.ts";
import { jobFlowRules } from "./job-flow.ts";
import { jobTemplateRules } from "./job-templates.ts";
import { Queue } from "./kinds.generated.ts";
import { podBudget } from "./pod.ts";
import { podGroupQueueOfNamespace, podGroupRules } from "./pod-group.ts";
import { hierarchyRules } from "./queue/hierarchy.ts";
import { limitRules } from "./queue/limits.ts";
import { placeRules } from "./queue/place.ts";
import { queueDefaults, specRules } from "./queue/spec.ts";
import { schedulingRules } from "./scheduling/rules.ts";

const GROUPS = ["batch", "bus", "config", "flow", "nodeinfo", "scheduling", "shard", "topology"];

/** A webhook that is called is switched on. */
const optIn = (path: string): Webhook => ({ path, type: "validating", target: { webhooks: [path] } });

/** The webhooks of Volcano v1.15.1, with their default flags. */
export const volcano = definePack({
  name: "volcano",
  upstream: { project: "volcano-sh/volcano", release: "v1.15.1" },
  webhooks: [
    { path: "/jobs/mutate", type: "mutating" },
    { path: "/jobs/validate", type: "validating" },
    { path: "/cronjobs/validate", type: "validating" },
    { path: "/queues/mutate", type: "mutating" },
    { path: "/queues/validate", type: "validating" },
    { path: "/podgroups/validate", type: "validating" },
    { path: "/hypernodes/validate", type: "validating" },
    optIn("/jobflows/validate"),
    optIn("/pods/validate"),
  ],
  resolve: resolveFrom(
    openTable("volcano"),
    GROUPS.map((name) => `${name}.volcano.sh`),
  ),
  embeddings: [settingsInConfigMap],
  mutations: [jobDefaults, queueDefaults, podGroupQueueOfNamespace],
  controllers,
  losses: [{ kind: Queue, consequence: "and the jobs that name it will no longer be scheduled" }],
  rules: [
    ...decodingRules,
    ...jobRules,
    ...cronJobRules,
    ...jobTemplateRules,
    ...specRules,
    ...hierarchyRules,
    ...placeRules,
    ...limitRules,
    ...podGroupRules,
    ...hyperNodeRules,
    ...jobFlowRules,
    podBudget,
    ...schedulingRules,
  ],
});
