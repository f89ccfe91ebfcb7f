// Each replica of a managed LeaderWorkerSet is admitted as one group of pods, whose size and shape are then fixed.
import { invalid } from "../../../field/problem.ts";
import { LeaderWorkerSet } from "../../lws/kinds.generated.ts";
import { groupOf, sizeOf } from "../../lws/parts.ts";
import { isManaged, jobRule } from "./job.ts";
import { checkShape } from "./pod-shape.ts";

const RECREATE = "Kueue manages this LeaderWorkerSet: delete it and create it anew";

const shape = jobRule<LeaderWorkerSet>({
  id: "kueue/group-shape",
  kind: LeaderWorkerSet,
  operations: ["UPDATE"],
  upstream: { function: "leaderworkerset.Webhook.ValidateUpdate" },
  summary: "A managed LeaderWorkerSet keeps the size of its groups, and the requests, ports and placement of its pods.",
  *check(set, context) {
    if (!isManaged(set, context)) return;
    const { old = set, settings } = context;
    for (const key of ["leaderTemplate", "workerTemplate"] as const) {
      const [template, stored] = [groupOf(set).get(key), groupOf(old).get(key)];
      if (template.present === stored.present) yield* checkShape(template, stored, RECREATE);
      else yield invalid(template, `\`${key}\` cannot be added or removed`, { help: RECREATE });
    }
    if (settings.gates.LWSImmutableGroupSize && sizeOf(set) !== sizeOf(old)) {
      yield invalid(groupOf(set).get("size"), `\`size\` cannot change from ${sizeOf(old)}`, { help: RECREATE });
    }
  },
});

export const leaderWorkerSetRules = [shape];
