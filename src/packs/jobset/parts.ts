// The parts of a JobSet, and the names that its controller derives from them.
import type { Field } from "../../field/field.ts";
import { allContainers } from "../kubernetes/pod/all-containers.ts";
import { objectName } from "../operators/metadata.ts";
import type { JobSet, JobSetReplicatedJobs } from "./kinds.generated.ts";

export type ReplicatedJob = Field<JobSetReplicatedJobs>;

export const JOBSET_CONTROLLER = "jobset.sigs.k8s.io/jobset-controller";

export const jobsOf = (set: Field<JobSet>) => set.get("spec").get("replicatedJobs").items();
export const jobSpecOf = (job: ReplicatedJob) => job.get("template").get("spec");
export const podTemplateOf = (job: ReplicatedJob) => jobSpecOf(job).get("template");
export const podSpecOf = (job: ReplicatedJob) => podTemplateOf(job).get("spec");
export const replicasOf = (job: ReplicatedJob) => job.value?.replicas ?? 1;
export const failureRulesOf = (set: Field<JobSet>) => set.get("spec").get("failurePolicy").get("rules").items();

/** The name of the last Job that is made from it, which is the longest. */
export const lastJobName = (set: Field<JobSet>, job: ReplicatedJob) =>
  `${objectName(set).value}-${job.value?.name}-${replicasOf(job) - 1}`;

export const subdomainOf = (set: Field<JobSet>) => set.value?.spec?.network?.subdomain || objectName(set).value || "";

export const claimsOf = (set: Field<JobSet>) =>
  set
    .get("spec")
    .get("volumeClaimPolicies")
    .items()
    .flatMap((policy) =>
      policy
        .get("templates")
        .items()
        .map((template) => {
          const name = objectName(template).value ?? "";
          return { policy, template, name, claimName: `${name}-${objectName(set).value}` };
        }),
    );

export const mountedVolumes = (job: ReplicatedJob) =>
  new Set(allContainers(podSpecOf(job)).flatMap(({ value }) => value?.volumeMounts?.map((mount) => mount?.name) ?? []));
