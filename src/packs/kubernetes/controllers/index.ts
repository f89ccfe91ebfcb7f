// What kube-controller-manager makes of the built-in workloads.
import type { Controller } from "../../../admission/children.ts";
import { daemonSetController } from "./daemon-set.ts";
import { cronJobController, jobController } from "./jobs.ts";
import { deploymentController, replicaSetController } from "./replicas.ts";
import { statefulSetController } from "./stateful-set.ts";

export const controllers: readonly Controller[] = [
  deploymentController,
  replicaSetController,
  statefulSetController,
  daemonSetController,
  jobController,
  cronJobController,
];
