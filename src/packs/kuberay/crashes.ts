// Inputs that are admitted, and take the operator down.
import { defineRule } from "../../admission/rule.ts";
import { required, withConsequence } from "../../field/problem.ts";
import { decoderOf } from "../operators/decoding.ts";
import { JOB_KINDS, jobSpecOf, RAY_KINDS, submissionModeOf } from "./parts.ts";
import { resolve } from "./versions.ts";

const undecodable = decoderOf(resolve);

const unreadable = defineRule({
  id: "kuberay/unreadable",
  kind: RAY_KINDS,
  effect: "crashes",
  summary: "Integers fit their width and quantities parse: one that does not stops KubeRay from listing the kind.",
  check: (object, context) =>
    withConsequence(
      undecodable(object, context),
      `KubeRay could list no ${context.definition.kind} in any namespace, and would exit after its next restart`,
    ),
});

const emptySubmitter = defineRule({
  id: "kuberay/empty-submitter",
  kind: JOB_KINDS,
  effect: "crashes",
  upstream: { function: "getSubmitterTemplate" },
  summary: "A submitter's template has a container: the job's controller panics on each attempt without one.",
  *check(object) {
    const job = jobSpecOf(object);
    const template = job.get("submitterPodTemplate");
    if (!template.present || submissionModeOf(job) !== "K8sJobMode" || template.value?.spec?.containers?.length) return;
    const message = "KubeRay's controller panics on a submitter with no container, and leaves the cluster idle";
    yield required(template.get("spec").get("containers"), message, {
      help: "add one, or remove `submitterPodTemplate`",
    });
  },
});

export const crashRules = [unreadable, emptySubmitter];
