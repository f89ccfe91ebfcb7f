// Which Kueue is in force. Before v0.7 its CRDs had no CEL rules, and webhooks did that work.
import type { Context, Rule } from "../../admission/rule.ts";
import { valueAt } from "../../field/path.ts";
import type { Schema } from "../../schema/schema.ts";
import { isObject, type JsonObject } from "../../util/json.ts";
import { memoize } from "../../util/lazy.ts";
import { NONE } from "../kubernetes/checks.ts";
import { releaseOf } from "./version.ts";

export const HUB = "v1beta2";
export const FORMER = "v1beta1";

type InForce = Pick<Context<unknown>, "definition" | "target">;

const hasCel = (schema: Schema | undefined): boolean =>
  schema !== undefined &&
  (Boolean(schema["x-kubernetes-validations"]?.length) ||
    hasCel(schema.items) ||
    Object.values(schema.properties ?? {}).some(hasCel));

const releaseOfSchema = memoize((schema: Schema): 5 | 6 | undefined => {
  const spec = schema.properties?.spec;
  if (hasCel(spec)) return undefined;
  const preemption = spec?.properties?.preemption;
  return preemption && !preemption.properties?.borrowWithinCohort ? 5 : 6;
});

const servesHub = memoize((crd: JsonObject) => {
  const versions = valueAt(crd, ["spec", "versions"]);
  return Array.isArray(versions) && versions.some((version) => isObject(version) && version.name === HUB);
});

/** The minor release, if it is one from before v0.7. Only a ClusterQueue's CRD tells v0.5 from v0.6. */
export function oldRelease({ definition, target }: InForce): 5 | 6 | undefined {
  if (definition.version !== FORMER) return undefined;
  const { minor } = releaseOf(target);
  if (minor < 7) return minor < 6 ? 5 : 6;
  return definition.supplied && !servesHub(definition.supplied) ? releaseOfSchema(definition.schema) : undefined;
}

/** Whether a `v1beta1` object is stored as `v1beta2`. */
export function isConverted(context: InForce): boolean {
  const { supplied } = context.definition;
  return (
    oldRelease(context) === undefined && (supplied ? servesHub(supplied) : releaseOf(context.target).isAtLeast("0.15"))
  );
}

type Refusal<T> = Omit<Rule<T>, "effect" | "restatesCrd">;

/** A rule that today's CRDs state in CEL. `version` names the one version whose schema has it, if not both do. */
export function crdRule<T>({ version, ...rule }: Refusal<T> & { readonly version?: string }): Rule<T> {
  const holds = (context: InForce) =>
    oldRelease(context) === undefined && (version === undefined || version === context.definition.version);
  return {
    ...rule,
    effect: "refused",
    restatesCrd: true,
    check: (object, context) => (holds(context) ? rule.check(object, context) : NONE),
  };
}

/** A rule of the webhooks of v0.5 and v0.6. */
export function oldWebhookRule<T>(rule: Refusal<T>): Rule<T> {
  return {
    ...rule,
    effect: "refused",
    check: (object, context) => (oldRelease(context) === undefined ? NONE : rule.check(object, context)),
  };
}
