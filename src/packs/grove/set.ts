// The parts of a PodCliqueSet, as the rules of this pack walk them.
import type { Field } from "../../field/field.ts";
import { invalid } from "../../field/problem.ts";
import { NONE, nameOf, type Problems } from "../kubernetes/checks.ts";
import type {
  PodCliqueSet,
  PodCliqueSetCliques,
  PodCliqueSetPodCliqueScalingGroups,
  PodCliqueSetTopologyConstraint,
} from "./kinds.generated.ts";

export type CliqueSet = Field<PodCliqueSet>;
export type Clique = Field<PodCliqueSetCliques>;
export type Group = Field<PodCliqueSetPodCliqueScalingGroups>;
export type Constraint = Field<PodCliqueSetTopologyConstraint>;

/** What cliques and groups have in common. */
export type Part = Field<Pick<PodCliqueSetCliques, "name" | "annotations" | "topologyConstraint">>;

export const isPresent = (field: Field<unknown>) => field.present;
export const isBlank = (text: string | undefined) => !text?.trim();

export const templateOf = (set: CliqueSet) => set.get("spec").get("template");

/** A null entry reads as an empty one. It is one mistake, not a clique that lacks every field. */
const isWritten = ({ value }: Clique) => Object.keys(value ?? {}).length > 0;

export const cliquesOf = (set: CliqueSet): Clique[] => templateOf(set).get("cliques").items().filter(isWritten);
export const groupsOf = (set: CliqueSet): Group[] => templateOf(set).get("podCliqueScalingGroups").items();
export const partsOf = (set: CliqueSet): Part[] => [...groupsOf(set), ...cliquesOf(set)];
/** A group and a clique may have one name, so an update pairs each list with its own. */
export const PART_LISTS: readonly ((set: CliqueSet) => Part[])[] = [groupsOf, cliquesOf];

/** A rule's `when`, for a field of the set's template, of a clique, of a group, or of any of them. */
export const inTemplate = (field: string) => [`spec.template.${field}`];
export const inCliques = (field: string) => inTemplate(`cliques[*].${field}`);
export const inGroups = (field: string) => inTemplate(`podCliqueScalingGroups[*].${field}`);
export const inAnyPart = (field: string) => [...inTemplate(field), ...inCliques(field), ...inGroups(field)];

export const podSpecOf = (clique: Clique) => clique.get("spec").get("podSpec");
export const partName = (part: Part) => part.value?.name ?? "";

/** The names of the cliques that are in a scaling group. */
export const groupedNames = (set: CliqueSet) => new Set(groupsOf(set).flatMap(({ value }) => value?.cliqueNames ?? []));

export const byName = <P extends Part>(parts: readonly P[]) => new Map(parts.map((part) => [partName(part), part]));

/** Each part with the stored part of its name, where there is one. */
export function paired<P extends Part>(parts: readonly P[], stored: readonly P[]): [part: P, old: P][] {
  const olds = byName(stored);
  return parts.flatMap((part) => {
    const old = olds.get(partName(part));
    return old ? [[part, old]] : [];
  });
}

/** The set's, then the groups', then the cliques'. */
export function constraintsOf(set: CliqueSet): Constraint[] {
  const ofParts = partsOf(set).map((part) => part.get("topologyConstraint"));
  return [templateOf(set).get("topologyConstraint"), ...ofParts].filter(isPresent);
}

export function notBelow(field: Field<number>, bound: Field<number>, help?: string): Problems {
  if (field.value === undefined || bound.value === undefined || field.value >= bound.value) return NONE;
  return [invalid(field, `${nameOf(field)} is ${field.value}, below ${nameOf(bound)} of ${bound.value}`, { help })];
}

/** The rule for `minAvailable`, of a clique or a group. */
export function checkMinAvailable(owner: Field<{ minAvailable?: number; replicas?: number }>, help?: string): Problems {
  const field = owner.get("minAvailable");
  const { minAvailable, replicas = Number.POSITIVE_INFINITY } = owner.value ?? {};
  if (minAvailable === undefined || (minAvailable > 0 && minAvailable <= replicas)) return NONE;
  return minAvailable > 0
    ? [invalid(field, `${nameOf(field)} is ${minAvailable}, above \`replicas\` of ${replicas}`)]
    : [invalid(field, `${nameOf(field)} must be at least 1, but is ${minAvailable}`, { help })];
}
