// The names of KubeRay's objects, and the head and worker groups of a cluster.
import { defineRule } from "../../admission/rule.ts";
import { checkLabels } from "../../field/labels.ts";
import { checkName, dns1035LabelFault } from "../../field/names.ts";
import { asWarning, forbidden, invalid, listOf } from "../../field/problem.ts";
import { own } from "../../util/json.ts";
import { MAX_INT32, needed, notNegative, unique } from "../kubernetes/checks.ts";
import { objectName } from "../operators/metadata.ts";
import { clusterRule, optInRule } from "./checked.ts";
import { RayCluster, RayCronJob, RayJob, RayService } from "./kinds.generated.ts";
import { clusterSpecOf, groupsOf, podSpecOf, RAY_KINDS, workersOf } from "./parts.ts";

/** What leaves room for the names of all that is made from the object. */
const MAX_NAME_LENGTH = { [RayCluster.kind]: 53, [RayJob.kind]: 47, [RayService.kind]: 47, [RayCronJob.kind]: 36 };
const RESOURCE_PARAMETERS = ["num-cpus", "num-gpus", "memory", "resources"];
const FIGHT = "the groups will delete and recreate each other's pods";

const name = optInRule({
  id: "kuberay/name",
  kind: RAY_KINDS,
  upstream: { function: "ValidateRayClusterMetadata" },
  summary: "A name is a DNS-1035 label, of 53 characters at most for a cluster and 47 for a job or a service.",
  check(object, { definition: { kind } }) {
    const most = own(MAX_NAME_LENGTH, kind) ?? 0;
    return checkName(objectName(object), (text) =>
      text.length > most
        ? `has ${text.length} characters, and ${most} is the most for a ${kind}`
        : dns1035LabelFault(text),
    );
  },
});

const uniqueGroups = optInRule({
  id: "kuberay/group-name",
  kind: RAY_KINDS,
  otherwise: FIGHT,
  upstream: { function: "validateWorkerGroups" },
  summary: "Each group of workers has a name of its own.",
  check(object, { definition }) {
    const names = workersOf(clusterSpecOf(object)).map((group) => group.get("groupName"));
    const problems = unique(names, "group name");
    // The webhooks of jobs and services leave this to that of the cluster that is made from them.
    return definition.kind === RayCluster.kind ? problems : problems.map(asWarning);
  },
});

const containers = clusterRule({
  id: "kuberay/containers",
  summary: "The head and each group of workers have at least one container.",
  check: (spec) => groupsOf(spec).flatMap((group) => needed(podSpecOf(group).get("containers"))),
});

const bounds = clusterRule({
  id: "kuberay/replica-bounds",
  summary: "`minReplicas` and `maxReplicas` are not negative, and the minimum is not above the maximum.",
  *check(spec) {
    for (const group of workersOf(spec)) {
      const { minReplicas = 0, maxReplicas = MAX_INT32 } = group.value ?? {};
      yield* [...notNegative(group.get("minReplicas")), ...notNegative(group.get("maxReplicas"))];
      if (maxReplicas < 0 || minReplicas <= maxReplicas) continue;
      yield invalid(
        group.get("minReplicas"),
        `\`minReplicas\` is ${minReplicas}, above \`maxReplicas\` of ${maxReplicas}`,
      );
    }
  },
});

const startParameters = clusterRule({
  id: "kuberay/start-parameters",
  summary: "A group gives its resources in one place, and its labels, which are valid, only in `labels`.",
  *check(spec) {
    for (const group of groupsOf(spec)) {
      const parameters = group.get("rayStartParams");
      const given = RESOURCE_PARAMETERS.filter((key) => parameters.entry(key).value);
      if (given.length > 0 && group.get("resources").entries().length > 0) {
        yield forbidden(
          group.get("resources"),
          `\`resources\` cannot be given with ${listOf(given, "and")} in \`rayStartParams\``,
        );
      }
      if (parameters.entry("labels").present) {
        yield forbidden(parameters.entry("labels"), "`labels` cannot be a start parameter", {
          help: "move them to the group's own `labels`",
        });
      }
      yield* checkLabels(group.get("labels"));
    }
  },
});

const cutReplicas = defineRule({
  id: "kuberay/replicas-cut",
  kind: RAY_KINDS,
  effect: "harms",
  upstream: { function: "GetWorkerGroupDesiredReplicas" },
  summary: "`replicas` above `maxReplicas` is cut without a word.",
  *check(object) {
    for (const group of workersOf(clusterSpecOf(object))) {
      const { replicas = 0, minReplicas = 0, maxReplicas = MAX_INT32 } = group.value ?? {};
      if (replicas <= maxReplicas || maxReplicas < Math.max(minReplicas, 0)) continue;
      yield invalid(
        group.get("replicas"),
        `\`replicas\` is ${replicas}, but only the \`maxReplicas\` of ${maxReplicas} will run`,
      );
    }
  },
});

export const groupRules = [name, uniqueGroups, containers, bounds, startParameters, cutReplicas];
