import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { dns1123SubdomainFault } from "../../../field/names.ts";
import { invalid, required, withConsequence } from "../../../field/problem.ts";
import { optionalName, uniqueBy } from "../../kubernetes/checks.ts";
import { checkClaimSpec } from "../../kubernetes/pod/claim-spec.ts";
import { Job } from "../kinds.generated.ts";
import { webhookRule } from "../webhooks.ts";
import { ON_CREATE } from "./parts.ts";

const volumesOf = (job: Field<Job>) => job.get("spec").get("volumes");

const sources = webhookRule({
  id: "volcano/job-volumes",
  upstream: { function: "validateIO" },
  kind: Job,
  effect: "refused",
  operations: ON_CREATE,
  summary: "Each volume of a job has a mount path of its own, and either a claim or a claim's name.",
  when: ["spec.volumes"],
  *check(job) {
    yield* uniqueBy(volumesOf(job), (volume) => volume.get("mountPath"), "mount path");
    for (const volume of volumesOf(job).items()) {
      const { volumeClaim, volumeClaimName } = volume.value ?? {};
      const help = "`volumeClaimName` mounts a claim that exists, and `volumeClaim` makes a new one";
      if (!volumeClaim && !volumeClaimName) {
        yield required(volume, "a volume needs `volumeClaim` or `volumeClaimName`", { help });
      } else if (volumeClaim && volumeClaimName) {
        yield invalid(volume, "a volume has `volumeClaim` or `volumeClaimName`, not both", { help });
      }
      yield* optionalName(volume.get("volumeClaimName"), dns1123SubdomainFault);
    }
  },
});

const claims = defineRule({
  id: "volcano/job-claim-refused",
  kind: Job,
  effect: "harms",
  summary: "A job's `volumeClaim` makes a valid claim, or the job gets no pods.",
  when: ["spec.volumes[*].volumeClaim"],
  *check(job) {
    for (const volume of volumesOf(job).items()) {
      const claim = volume.get("volumeClaim");
      if (claim.present)
        yield* withConsequence(checkClaimSpec(claim), "the claim will be refused, and the job gets no pods");
    }
  },
});

export const volumeRules = [sources, claims];
