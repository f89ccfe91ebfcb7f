// What the field at the cursor could name, and where each of those is written.
import { dirname, relative } from "node:path";
import { kindOf } from "../../../admission/kind.ts";
import { metadataText } from "../../../admission/metadata.ts";
import { type Referent, referentOf } from "../../../catalogue/references.ts";
import { type Path, textAt, valueAt } from "../../../field/path.ts";
import type { Span } from "../../../field/problem.ts";
import { isObject } from "../../../util/json.ts";
import { type Outline, outlinesWith, type Scalar } from "../text/outline.ts";
import type { Named } from "./names.ts";
import type { Place } from "./place.ts";

export interface Target {
  readonly name: string;
  /** What it is, or is a part of. */
  readonly detail: string;
  readonly file: string;
  /** It may have to read the file. */
  locate(): Span;
}

export interface Surroundings {
  /** The one that is being edited. */
  readonly file: string;
  readonly outline: Outline;
  readonly names: readonly Named[];
  /** Empty if it cannot be read. */
  read(file: string): string;
}

/** Of the objects that a name or a selector could mean, those whose parts are read. */
const MAX_OBJECTS_READ = 10;
const FILE_START: Span = { offset: 0, length: 0 };

/** Whether a scalar is one of the parts. They are looked for at any depth below `from` if it is not given. */
function isPart({ role, path }: Scalar, parts: readonly string[], from?: number): boolean {
  return parts.some((part) => {
    const steps = part.split(".");
    const start = from ?? path.length - steps.length;
    const matches = (step: string, index: number) => step === "*" || step === "KEY" || step === path[start + index];
    return (
      (role === "key") === (steps.at(-1) === "KEY") && path.length === start + steps.length && steps.every(matches)
    );
  });
}

/** The name of an object in its file, and its scalars from the object down. */
function find({ kind, name, namespace, file }: Named, { read }: Surroundings) {
  for (const outline of outlinesWith(name, read(file))) {
    for (const { role, text, path, span } of outline.scalars) {
      if (role !== "value" || text !== name || path.at(-1) !== "name" || path.at(-2) !== "metadata") continue;
      const prefix = path.slice(0, -2);
      const object = valueAt(outline.object, prefix);
      const written = textAt(object, "metadata", "namespace");
      if (textAt(object, "kind") !== kind || (written && namespace && written !== namespace)) continue;
      return { span, scalars: outline.below(prefix), depth: prefix.length };
    }
  }
  return undefined;
}

/** Those that are visible from a namespace, the nearest first. An object without one may end up in any. */
function visible(isWanted: (named: Named) => boolean, namespace: string, { names, file }: Surroundings): Named[] {
  const distance = (named: Named) =>
    (named.namespace === namespace ? 0 : 1000) +
    (named.file === file ? 0 : relative(dirname(file), named.file).split("/").length);
  return names
    .filter((named) => isWanted(named) && (named.namespace === namespace || !named.namespace || !namespace))
    .map((named) => ({ named, far: distance(named) }))
    .sort((a, b) => a.far - b.far)
    .map(({ named }) => named);
}

const partTarget = ({ text, span }: Scalar, detail: string, file: string): Target => ({
  name: text,
  detail,
  file,
  locate: () => span,
});

function partsOf(
  objects: readonly Named[],
  { is, parts }: Referent & { parts: readonly string[] },
  around: Surroundings,
) {
  return objects.slice(0, MAX_OBJECTS_READ).flatMap((named) => {
    const { scalars = [], depth } = find(named, around) ?? {};
    const found = scalars.filter((scalar) => isPart(scalar, parts, is === "part" ? depth : undefined));
    return found.map((scalar) => partTarget(scalar, `of the ${named.kind} ${named.name}`, named.file));
  });
}

function siblingsOf(path: Path, parts: readonly string[], { outline, file }: Surroundings): Target[] {
  for (let depth = path.length - 1; depth >= 0; depth--) {
    const found = outline.below(path.slice(0, depth)).filter((scalar) => isPart(scalar, parts, depth));
    if (found.length > 0) return found.map((scalar) => partTarget(scalar, "of this object", file));
  }
  return [];
}

/** A field of the map that holds the place, or of one that is `up` maps further out. */
const textBeside = ({ object, path }: Place, key: string, up = 0) =>
  textAt(valueAt(object, path.slice(0, -1 - up)), key);

const referentAt = (place: Place) =>
  place.isInText ? undefined : referentOf(place.path, kindOf(place.object).group, textBeside(place, "kind") !== "");

export const isReference = (place: Place) => referentAt(place) !== undefined;

export function targetsAt(place: Place, around: Surroundings): Target[] {
  const { object, path, prefix } = place;
  const beside = (key: string, up?: number) => textBeside(place, key, up);
  const referent = referentAt(place);
  if (!referent) return [];
  if (referent.is === "sibling") return siblingsOf([...prefix, ...path], referent.parts, around);
  const namespace = (path.at(-1) !== "namespace" && beside("namespace")) || metadataText(object, "namespace");
  if (referent.is === "pod port") {
    const selector = valueAt(object, ["spec", "selector"]);
    const wanted = isObject(selector) ? Object.entries(selector) : [];
    const isSelected = ({ podLabels }: Named) =>
      wanted.length > 0 && wanted.every(([key, value]) => podLabels?.[key] === value);
    return partsOf(visible(isSelected, namespace, around), referent, around);
  }
  const kind = referent.kind ?? beside("kind");
  if (referent.is === "part") {
    const name = beside("name", referent.up) || beside("secretName", referent.up);
    return partsOf(
      visible((named) => named.kind === kind && named.name === name, namespace, around),
      referent,
      around,
    );
  }
  return visible((named) => named.kind === kind, namespace, around).map((named) => ({
    name: named.name,
    detail: kind,
    file: named.file,
    locate: () => find(named, around)?.span ?? FILE_START,
  }));
}
