// What JobSet's controller makes of a set: its claims, and the Jobs of each replicated job.
import { type Child, defineController } from "../../admission/children.ts";
import type { Field } from "../../field/field.ts";
import { startsWith } from "../../field/path.ts";
import { childFrom, nameOfParent, PLACEHOLDER_UID } from "../kubernetes/controllers/child.ts";
import { Job, PersistentVolumeClaim } from "../kubernetes/kinds.generated.ts";
import { JobSet } from "./kinds.generated.ts";
import {
  claimsOf,
  JOBSET_CONTROLLER,
  jobsOf,
  lastJobName,
  mountedVolumes,
  podTemplateOf,
  type ReplicatedJob,
  replicasOf,
  subdomainOf,
} from "./parts.ts";

const PREFIX = "jobset.sigs.k8s.io";
const SUBDOMAIN = ["spec", "template", "spec", "subdomain"];

/** Each Job and pod has these as labels, and as annotations. */
function marksOf(set: Field<JobSet>, job: ReplicatedJob): Record<string, string> {
  return {
    [`${PREFIX}/jobset-name`]: nameOfParent(set),
    [`${PREFIX}/jobset-uid`]: set.value?.metadata?.uid ?? PLACEHOLDER_UID,
    [`${PREFIX}/replicatedjob-name`]: job.value?.name ?? "",
    [`${PREFIX}/replicatedjob-replicas`]: String(replicasOf(job)),
    [`${PREFIX}/group-name`]: job.value?.groupName ?? "default",
    [`${PREFIX}/job-index`]: String(replicasOf(job) - 1),
    [`${PREFIX}/restart-attempt`]: "0",
  };
}

function jobOf(set: Field<JobSet>, job: ReplicatedJob, claims: ReturnType<typeof claimsOf>): Child {
  const { network, suspend = false } = set.value?.spec ?? {};
  const { metadata, spec } = podTemplateOf(job).value ?? {};
  const marks = marksOf(set, job);
  const mounted = mountedVolumes(job);
  const claimed = claims
    .filter(({ name }) => mounted.has(name))
    .map(({ name, claimName }) => ({ name, persistentVolumeClaim: { claimName } }));
  const hasHostnames = network?.enableDNSHostnames !== false;
  const template = {
    metadata: {
      ...metadata,
      labels: { ...metadata?.labels, ...marks },
      annotations: { ...metadata?.annotations, ...marks },
    },
    spec: {
      ...spec,
      ...(hasHostnames && { subdomain: subdomainOf(set) }),
      ...(claimed.length > 0 && { volumes: [...(spec?.volumes ?? []), ...claimed] }),
    },
  };
  return childFrom(Job, set, job.get("template"), {
    count: replicasOf(job),
    role: job.value?.name,
    name: lastJobName(set, job),
    labels: marks,
    annotations: marks,
    spec: { template, suspend },
    pathIn: (path) => (hasHostnames && startsWith(path, SUBDOMAIN) ? ["spec", "network", "subdomain"] : undefined),
  });
}

export const controller = defineController({
  id: "jobset/controller",
  kind: JobSet,
  creates(set) {
    if ((set.value?.spec?.managedBy ?? JOBSET_CONTROLLER) !== JOBSET_CONTROLLER) return [];
    const claims = claimsOf(set);
    return [
      ...claims.map(({ template, claimName }) =>
        childFrom(PersistentVolumeClaim, set, template, { count: 1, name: claimName }),
      ),
      ...jobsOf(set).map((job) => jobOf(set, job, claims)),
    ];
  },
});
