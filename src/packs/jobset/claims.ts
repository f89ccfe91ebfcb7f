// The claims that a JobSet makes for its pods.
import { checkName, dns1123SubdomainFault } from "../../field/names.ts";
import { formatPath } from "../../field/path.ts";
import { invalid, quote, required } from "../../field/problem.ts";
import { unique } from "../kubernetes/checks.ts";
import { difference } from "../kubernetes/immutable.ts";
import { PersistentVolumeClaim } from "../kubernetes/kinds.generated.ts";
import { objectName } from "../operators/metadata.ts";
import { createRule } from "./jobs.ts";
import { claimsOf, jobsOf, mountedVolumes, podSpecOf } from "./parts.ts";

const MAX_CLAIM_NAME_LENGTH = 63;
const upstream = { function: "validateVolumeClaimPolicies" };

const names = createRule({
  id: "jobset/claim-names",
  when: ["spec.volumeClaimPolicies"],
  upstream,
  summary: "Each claim template has a name of its own, which with the set's name has 63 characters at most.",
  *check(set) {
    const claims = claimsOf(set);
    for (const { template, name, claimName } of claims) {
      const field = objectName(template);
      yield* name ? checkName(field, dns1123SubdomainFault) : [required(field, "a claim template needs a name")];
      if (claimName.length <= MAX_CLAIM_NAME_LENGTH) continue;
      const size = `${claimName.length} characters, and ${MAX_CLAIM_NAME_LENGTH} is the most`;
      yield invalid(field, `the claim's name ${quote(claimName)} has ${size}`);
    }
    yield* unique(
      claims.map(({ template }) => objectName(template)),
      "claim template name",
    );
  },
});

const mounts = createRule({
  id: "jobset/claim-mounts",
  when: ["spec.volumeClaimPolicies"],
  upstream: { function: "validateReplicatedJobsVolumeClaims" },
  summary: "Some container mounts each claim template, and no pod has a volume of its name.",
  *check(set) {
    const claimed = new Set(claimsOf(set).flatMap(({ name }) => name || []));
    const mounted = new Set(jobsOf(set).flatMap((job) => [...mountedVolumes(job)]));
    for (const name of claimed) {
      if (mounted.has(name)) continue;
      yield invalid(set.get("spec").get("replicatedJobs"), `no container mounts the claim template ${quote(name)}`, {
        help: "add it to a container's `volumeMounts`, or remove the template",
      });
    }
    for (const volume of jobsOf(set).flatMap((job) => podSpecOf(job).get("volumes").items())) {
      if (!claimed.has(volume.value?.name ?? "")) continue;
      yield invalid(volume.get("name"), `the volume ${quote(volume.value?.name)} has the name of a claim template`, {
        help: "remove it: JobSet adds this volume itself",
      });
    }
  },
});

const existing = createRule({
  id: "jobset/existing-claim",
  when: ["spec.volumeClaimPolicies"],
  reads: [PersistentVolumeClaim],
  upstream,
  summary: "A claim that already exists is retained, and its template repeats its stored spec exactly.",
  *check(set, { cluster, namespace }) {
    for (const { policy, template, claimName } of claimsOf(set)) {
      const stored = cluster.find(PersistentVolumeClaim, claimName, namespace).object;
      if (!stored) continue;
      const whenDeleted = policy.get("retentionPolicy").get("whenDeleted");
      if (whenDeleted.value !== "Retain") {
        yield invalid(whenDeleted, `the claim ${quote(claimName)} exists, so \`whenDeleted\` must be \`Retain\``);
      }
      const differs = difference(template.value?.spec, stored.value?.spec);
      if (!differs) continue;
      const message = `the claim ${quote(claimName)} exists, and its ${quote(formatPath(["spec", ...differs]))} differs`;
      yield invalid(template.get("spec"), message, {
        help: "repeat the stored claim's spec, with the defaults that the cluster gave it",
      });
    }
  },
});

export const claimRules = [names, mounts, existing];
