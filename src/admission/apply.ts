// What an apply sends, on the client's side or on the server's.
import type { Caveat } from "../field/caveat.ts";
import { allReportedBy } from "../field/rule-info.ts";
import { mergeClientSide } from "../schema/apply/client-side.ts";
import { fieldSetOf, NO_FIELDS } from "../schema/apply/field-set.ts";
import { narrowIntegers } from "../schema/apply/narrowing.ts";
import { checkServerSide, prunedSilently } from "../schema/apply/refusals.ts";
import { mergeServerSide } from "../schema/apply/server-side.ts";
import { rootOf } from "../schema/apply/shape.ts";
import { checkApplySize } from "../schema/apply/size.ts";
import type { KindDefinition } from "../schema/definition.ts";
import { RULES } from "../schema/rules.ts";
import type { JsonObject } from "../util/json.ts";
import type { Scope, Write } from "./attributes.ts";
import { asManifest, ownedPart, ownershipOf } from "./last-applied.ts";

/** How a manifest is sent. */
export interface Applying extends Pick<Scope, "serverSide"> {
  /** Where nothing tells what was applied last, all that is stored counts as applied. Otherwise, nothing does. */
  readonly ownsAll?: boolean | undefined;
}

/** What an apply replaces, in the version of the manifest. */
interface Replaced {
  readonly old: JsonObject;
  readonly last: JsonObject | undefined;
}

export interface Applied extends Write {
  readonly caveats?: readonly Caveat[];
  /** Whether the existing object does not show what was applied last. */
  readonly isGuess?: boolean;
}

const checkSize = (manifest: JsonObject, { sizeRule = RULES.size }: KindDefinition) =>
  allReportedBy(sizeRule, checkApplySize(manifest));

/** It edits `merged`, as the server does. */
function onServer(manifest: JsonObject, merged: JsonObject, definition: KindDefinition) {
  const refusals = checkServerSide(manifest, merged, definition);
  const narrowed = definition.style === "built-in" ? narrowIntegers(merged, rootOf(definition)) : [];
  return {
    findings: [...refusals, ...allReportedBy(RULES.serverSide, narrowed)],
    caveats: [prunedSilently(definition)],
  };
}

export function create(manifest: JsonObject, definition: KindDefinition, { serverSide }: Applying): Applied {
  if (definition.style === "configuration") return { operation: "CREATE", object: manifest, old: undefined };
  const { findings, caveats } = serverSide
    ? onServer(manifest, manifest, definition)
    : { findings: checkSize(manifest, definition), caveats: [] };
  return { operation: "CREATE", object: manifest, old: undefined, findings, caveats };
}

export function update(next: JsonObject, { old, last }: Replaced, definition: KindDefinition, how: Applying): Applied {
  const ownership = ownershipOf(old, next, definition);
  const write = { operation: "UPDATE", old, isGuess: !last && !ownership } as const;
  const assumed = last ?? (how.ownsAll ? asManifest(old) : undefined);
  if (how.serverSide) {
    const owners = ownership ?? { applied: fieldSetOf(assumed ?? {}, rootOf(definition)), others: NO_FIELDS };
    const object = mergeServerSide({ stored: old, next }, owners, definition);
    return { ...write, object, ...onServer(next, object, definition) };
  }
  const before = last ?? (ownership ? ownedPart(old, ownership, definition) : assumed);
  const { object, problems } = mergeClientSide({ last: before, stored: old, next }, definition);
  return { ...write, object, findings: [...allReportedBy(RULES.mergeKey, problems), ...checkSize(next, definition)] };
}
