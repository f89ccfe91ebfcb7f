// The first stage: whether the API server takes the job, and the objects that controllers make of it.
import { type Descendant, flatten } from "../../admission/children.ts";
import type { Engine } from "../../admission/engine.ts";
import { canRefuseChild } from "../../admission/registry.ts";
import { type Finding, fieldName } from "../../field/problem.ts";
import { isError } from "../../field/rule-info.ts";
import { blocks, type Passage, passes, type Stage, unknown } from "../../scheduling/stage.ts";
import { counted, firstOf } from "../../scheduling/words.ts";
import { clone } from "../../util/json.ts";

const describeFinding = (finding: Finding) => [fieldName(finding), finding.message].filter(Boolean).join(": ");

function refusal(errors: readonly Finding[], what: string): Passage {
  const [first, ...more] = new Set(errors.map(describeFinding));
  return { steps: [blocks("admission", `the cluster refuses ${what}: ${first}`, firstOf(more))] };
}

function errorsOf({ object, count, pathIn }: Descendant, engine: Engine): Finding[] {
  if (count === 0) return [];
  const stages = ["plugins", "policies", "webhook", "prepare", "schema", "rules"] as const;
  const { findings } = engine.admit({ operation: "CREATE", object: clone(object), stages, select: canRefuseChild });
  return findings.filter(isError).map(({ namedAs: _, ...finding }) => ({ ...finding, path: pathIn(finding.path) }));
}

/** `findings` are those on the job itself, and `children` those that have yet to be made. */
export function admissionStage(findings: readonly Finding[], children: readonly Descendant[], engine: Engine): Stage {
  const ofQuota = new Set(
    engine.packs.flatMap(({ rules, phase }) =>
      rules.flatMap((rule) => ((rule.phase ?? phase) === "quota" ? rule.id : [])),
    ),
  );
  const isOverQuota = ({ rule }: Finding) => ofQuota.has(rule);
  const [own, below] = [findings.filter(isError), flatten(children).flatMap((child) => errorsOf(child, engine))];
  const warnings = findings.filter((finding) => !isError(finding));
  return {
    pass(job, load) {
      const stands = (finding: Finding) => load === "current" || !isOverQuota(finding);
      if (own.some(stands)) return refusal(own.filter(stands), "it");
      if (below.some(stands)) return refusal(below.filter(stands), "its pods");
      const tight = warnings.find(isOverQuota);
      if (tight) return { steps: [unknown("admission", `not all its pods may be made: ${tight.message}`)], next: job };
      const remark =
        warnings.length > 0 ? `, with ${counted(warnings.length, "warning")} that \`usher check\` shows` : "";
      return { steps: [passes("admission", `the API server admits it${remark}`)], next: job };
    },
  };
}
