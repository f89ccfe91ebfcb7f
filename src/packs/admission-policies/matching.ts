// Whether a policy or a binding is about a request.
import { type LabelSelector, selects } from "../../field/labels.ts";
import { startsWith } from "../../field/path.ts";
import type { KindDefinition } from "../../schema/definition.ts";
import type { MatchResources, NamedRuleWithOperations } from "../kubernetes/kinds.generated.ts";
import { NAME_LABEL, type Request, resourceOf } from "./request.ts";

/** `undefined` where it cannot be told. */
export type Maybe = boolean | undefined;

export const both = (a: Maybe, b: Maybe): Maybe => (a === false || b === false ? false : a && b);

const holds = (list: readonly string[] = [], word: string) => list.includes(word) || list.includes("*");

/** Whether a rule is about the request, the version aside. */
function covers(rule: NamedRuleWithOperations, { context, name }: Request): boolean {
  const { definition, operation } = context;
  const { resource } = resourceOf(definition);
  const { resources = [], resourceNames = [], scope = "*" } = rule;
  return (
    resources.some((given) => given === resource || given === "*" || given === "*/*" || given === `${resource}/*`) &&
    holds(rule.apiGroups, definition.group) &&
    holds(rule.operations, operation) &&
    (scope === "*" || (scope === "Namespaced") === definition.namespaced) &&
    (resourceNames.length === 0 || resourceNames.includes(name))
  );
}

/** The version in which one of the rules sees the request, if one does. */
function versionUnder(rules: readonly NamedRuleWithOperations[], isExact: boolean, request: Request) {
  const { definition, scheme } = request.context;
  const versions = rules.flatMap((rule) => (covers(rule, request) ? (rule.apiVersions ?? []) : []));
  if (holds(versions, definition.version)) return definition;
  return (isExact ? [] : versions)
    .map((version) => scheme.resolve({ group: definition.group, version, kind: definition.kind }).definition)
    .find((served) => served && served.release?.minor === definition.release?.minor);
}

/** The parts of a selector that are about some keys, and whether it has others. */
function narrow({ matchLabels = {}, matchExpressions = [] }: LabelSelector, isKnown: (key: string) => boolean) {
  const labels = Object.entries(matchLabels).filter(([key]) => isKnown(key));
  const expressions = matchExpressions.filter(({ key = "" }) => isKnown(key));
  return {
    known: { matchLabels: Object.fromEntries(labels), matchExpressions: expressions },
    isWhole: labels.length === Object.keys(matchLabels).length && expressions.length === matchExpressions.length,
  };
}

const isEmpty = ({ matchLabels = {}, matchExpressions = [] }: LabelSelector) =>
  matchExpressions.length === 0 && Object.keys(matchLabels).length === 0;

function selectsNamespace(selector: LabelSelector, request: Request): Maybe {
  if (request.namespace === "" || isEmpty(selector)) return true;
  const ownName = { [NAME_LABEL]: request.namespace };
  if (request.isNamespace) return selects(selector, { ...request.labelSets[0], ...ownName });
  const found = request.namespaceFound();
  if (found) return selects(selector, { ...found.metadata?.labels, ...ownName });
  const { known, isWhole } = narrow(selector, (key) => key === NAME_LABEL);
  return both(selects(known, ownName), isWhole || undefined);
}

function selectsObject(selector: LabelSelector, request: Request): Maybe {
  if (isEmpty(selector)) return true;
  const { uncertain } = request.context;
  const isKnown = (key: string) => !uncertain.some((path) => startsWith(["metadata", "labels", key], path));
  const { known, isWhole } = narrow(selector, isKnown);
  return both(
    request.labelSets.some((labels) => selects(known, labels)),
    isWhole || undefined,
  );
}

export interface Match {
  /** The version in which expressions see the object. */
  readonly as: KindDefinition;
  /** False if a selector asks for labels that are not known. */
  readonly isCertain: boolean;
}

export function match(resources: MatchResources | undefined, request: Request): Match | undefined {
  const {
    resourceRules = [],
    excludeResourceRules = [],
    namespaceSelector = {},
    objectSelector = {},
  } = resources ?? {};
  const isExact = resources?.matchPolicy === "Exact";
  const as = resourceRules.length === 0 ? request.context.definition : versionUnder(resourceRules, isExact, request);
  if (!as || versionUnder(excludeResourceRules, isExact, request)) return undefined;
  const isSelected = both(selectsObject(objectSelector, request), selectsNamespace(namespaceSelector, request));
  return isSelected === false ? undefined : { as, isCertain: isSelected === true };
}
