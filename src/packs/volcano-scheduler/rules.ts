import { type Context, defineRule, type Rule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { type Problem, spellOut, typeInvalid } from "../../field/problem.ts";
import { memoizeLast } from "../../util/lazy.ts";
import { NONE } from "../kubernetes/checks.ts";
import { ConfigMap } from "../kubernetes/kinds.generated.ts";
import { SUBJECTS } from "./observation.ts";
import { reviewConfiguration } from "./review.ts";
import { NEWEST_RELEASE } from "./scheduler.ts";
import { BareFile, HelmValues, sourceIn } from "./sources.ts";

type Problems = readonly (readonly [subject: string, problem: Problem])[];

function problemsOf(object: Field<unknown>, { old, target, definition }: Context<unknown>): Problems {
  const source = sourceIn(object, definition);
  if (!source) return [];
  const { field, flags, dedented } = source;
  if (typeof field.value !== "string") {
    const message = "`scheduler_config_override` must be text: Helm cannot render the chart";
    return [["structure", typeInvalid(field, message, { help: "put `|` after the key" })]];
  }
  const earlier = old && sourceIn(old, definition)?.field.value;
  const previous = typeof earlier === "string" ? earlier : undefined;
  const scheduler = { ...flags, release: target.releases?.volcano ?? NEWEST_RELEASE };
  const { findings } = reviewConfiguration(field.value, scheduler, { previous, dedented });
  return findings.map(({ subject, reason = "FieldValueInvalid", message, help, fix, at, tolerated }) => [
    subject,
    {
      path: field.path,
      reason,
      message,
      ...spellOut({ help, fix, within: at }),
      severity: tolerated ? "warning" : undefined,
    },
  ]);
}

/** All rules share one review. The pipeline gives them the same `Field`, and a new one for each passage. */
const reviewOf = memoizeLast(problemsOf);

export const rules: readonly Rule[] = Object.entries(SUBJECTS).map(([subject, [effect, summary]]) =>
  defineRule<unknown>({
    id: `volcano-scheduler/${subject}`,
    stopsReader: true,
    kind: [ConfigMap, BareFile, HelmValues],
    effect,
    summary,
    check(object, context) {
      const problems = reviewOf(object, context);
      return problems.length === 0
        ? NONE
        : problems.flatMap(([about, problem]) => (about === subject ? [problem] : []));
    },
  }),
);
