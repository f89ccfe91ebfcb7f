import type { Context } from "../../../admission/rule.ts";
import type { CompileFault } from "../../../cel/faults.ts";
import { UNBOUNDED } from "../../../cel/overload.ts";
import { notCompiled, type Program } from "../../../cel/program.ts";
import type { Field } from "../../../field/field.ts";
import { invalid, type Place, type Problem, quote } from "../../../field/problem.ts";
import { releaseOf } from "../gates.ts";

/** An expression that compiles may still use a function that the cluster's release does not admit. */
export function checkExpression(place: Place, { checked }: Program, { target }: Context<unknown>): Problem[] {
  const minor = releaseOf(target);
  const newer = checked.newer.find(({ since }) => since > minor);
  if (!newer) return [];
  const message = `${quote(newer.name)} needs Kubernetes 1.${newer.since}, and this is checked for 1.${minor}`;
  const help = `if the cluster is that new, pass \`--kubernetes-version 1.${newer.since}\``;
  return [invalid(place, message, { help, within: newer.span })];
}

/** An expression that does not compile may still be admitted by a release that checks less. */
export const checkFault = (field: Field<string>, fault: CompileFault, { target }: Context<unknown>): Problem[] =>
  fault.since > releaseOf(target) ? [] : [notCompiled(field, field.value ?? "", fault)];

/** A tenth of the unknown size is what comparing two values of unknown size costs. */
export const formatCost = (cost: number) => (cost >= UNBOUNDED / 10 ? "unbounded" : cost.toLocaleString("en-US"));
