import type { Path } from "../../../field/path.ts";
import type { Finding, Problem } from "../../../field/problem.ts";
import { isError } from "../../../field/rule-info.ts";
import { validateRules } from "../../../schema/cel/validate.ts";
import { CustomDecoder } from "../../../schema/decode-custom.ts";
import { KeywordWalk } from "../../../schema/keywords.ts";
import { type Node, nodeOf } from "../../../schema/node.ts";
import { RULES } from "../../../schema/rules.ts";
import type { Schema } from "../../../schema/schema.ts";
import { checkStructure } from "../../../schema/structure.ts";
import { Walk } from "../../../schema/walk.ts";
import { budget } from "../../../util/budget.ts";
import { after, type Deadline } from "../../../util/deadline.ts";
import { clone, type Json } from "../../../util/json.ts";
import { memoize } from "../../../util/lazy.ts";
import { DefaultWalk } from "./default-walk.ts";
import type { Site, SiteRule } from "./sites.ts";

const MAX_MILLISECONDS_FOR_RULES = 10_000;
const RESOURCE: Schema = { "x-kubernetes-embedded-resource": true };

const isUnknown = ({ rule }: Finding) => rule === RULES.unknownField.id;
const isDuplicate = ({ rule }: Finding) => rule === RULES.duplicate.id;

/** Unknown fields in a resource's metadata are dropped from a default without a word. */
function isInMetadata(node: Node | undefined, [step, ...rest]: Path): boolean {
  if (!node || step === undefined) return false;
  return (node.isResource && step === "metadata") || isInMetadata(node.child(step), rest);
}

/** What decoding and the checks beside the keywords find in a value as it is written. */
function inspect(schema: Schema, value: Json): Finding[] {
  const node = nodeOf(schema);
  const copy = clone(value);
  const decoder = new CustomDecoder({ schema });
  decoder.appliesDefaults = false;
  decoder.decode(copy, node);
  const walk = new Walk();
  checkStructure(walk, copy, node);
  return [
    ...decoder.findings.filter((found) => !isUnknown(found) || !isInMetadata(node, found.path)),
    ...walk.findings,
  ];
}

/** A default inside the header of an embedded resource is judged as part of a resource that is otherwise sound. */
function inspectHeader(site: Site, value: Json): Finding[] {
  let part = value;
  let depth = 0;
  for (let at: Site | undefined = site; at && at !== site.inHeaderOf; at = at.parent, depth++) {
    part = at.role === "item" ? [part] : { [String(at.field.step)]: part };
  }
  const resource = Object.assign({ apiVersion: "v1", kind: "Example" }, part);
  const findings = inspect(RESOURCE, resource);
  return findings.map((found) => ({ ...found, path: found.path.slice(depth) }));
}

function inspectDefault(site: Site, value: Json): Finding[] {
  if (site.inHeaderOf) return inspectHeader(site, value);
  return inspect(site.role === "root" ? { ...site.schema, ...RESOURCE } : site.schema, value);
}

/** All the defaults of one schema share their time, so that many costly ones cannot add up. */
const deadlineOf: (site: Site) => Deadline = memoize(({ parent }) =>
  parent ? deadlineOf(parent) : after(MAX_MILLISECONDS_FOR_RULES),
);

/** The API server tries a default as an update of itself, and then as new. A rule that does not compile fails it. */
function brokenRules(site: Site, value: Json): Finding[] {
  const deadline = () => {
    budget().stopIfLate();
    return deadlineOf(site)();
  };
  const run = (old?: Json) =>
    validateRules(site.schema, value, { old, deadline, isPart: true })
      .filter((found) => isError(found) || found.reason !== "InternalError")
      .map((found) => (isError(found) ? found : { ...found, help: "mend the rule" }));
  const asUpdate = run(value);
  return asUpdate.length > 0 ? asUpdate : run();
}

function faultsOf(site: Site, value: Json, keywords: KeywordWalk): Finding[] {
  keywords.check(value, nodeOf(site.schema));
  const inspected = inspectDefault(site, value).filter((found) => !isUnknown(found) && !isDuplicate(found));
  const faults = [...inspected, ...keywords.findings].filter(isError);
  return faults.length > 0 ? faults : brokenRules(site, value);
}

/** None has a fix: the schema may be what is wrong. */
function atDefault({ field }: Site, verdict: string, findings: readonly Finding[]): Problem[] {
  return findings.map(({ path, reason, message, help, suggestion }) => ({
    path: [...field.get("default").path, ...path],
    reason: reason === "UnknownField" ? "FieldValueInvalid" : reason,
    message: `${verdict}: ${message}`,
    help,
    suggestion,
  }));
}

const REFUSED = "the default does not fit its own schema";

/** The API server does not look at defaults below an `additionalProperties`. */
const checkedDefault = ({ schema, inMap, inBranch }: Site) => (inMap || inBranch ? undefined : schema.default);

const defaultsRule = (knowsNames: boolean): SiteRule => ({
  id: "crd/default",
  upstream: { function: "ValidateDefaults" },
  effect: "refused",
  summary: "A default, as it is written, must pass the schema and the rules of its field.",
  check(site) {
    const value = checkedDefault(site);
    if (value === undefined) return [];
    return atDefault(site, REFUSED, faultsOf(site, value, Object.assign(new DefaultWalk(), { knowsNames })));
  },
});

export const validDefaults: SiteRule = { ...defaultsRule(true), since: 34, earlier: defaultsRule(false) };

export const prunedDefaults: SiteRule = {
  id: "crd/default-fields",
  effect: "refused",
  summary: "A default has no field that its schema lacks.",
  waivable: true,
  check(site) {
    const value = checkedDefault(site);
    return typeof value === "object" ? atDefault(site, REFUSED, inspectDefault(site, value).filter(isUnknown)) : [];
  },
};

export const harmfulDefaults: SiteRule = {
  id: "crd/harmful-default",
  isForDesigner: true,
  effect: "harms",
  summary: "A default that the API server does not check should still be valid, or objects that get it are denied.",
  check(site) {
    const written = site.schema.default;
    const isUnchecked = site.inMap || site.schema["x-kubernetes-int-or-string"];
    if (written === undefined || (!isUnchecked && typeof written !== "object")) return [];
    // Objects get it with its inner defaults applied.
    const value = clone(written);
    new CustomDecoder({ schema: site.schema }).decode(value, nodeOf(site.schema));
    const faults = [
      ...inspectDefault(site, value).filter(isDuplicate),
      ...(isUnchecked ? faultsOf(site, value, new KeywordWalk()) : []),
    ];
    return atDefault(site, "objects that get this default will be denied", faults);
  },
};
