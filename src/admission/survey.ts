// Lets rules compare objects of common kinds, which would be too many to keep or to parse twice.
import type { Problem } from "../field/problem.ts";
import { equal, type JsonObject } from "../util/json.ts";
import type { Kind } from "./kind.ts";

/**
 * An `input`, or what the cluster holds. With `--base`, an object that the change edits or removes is also there as it
 * was at the `base`, and a new one is also `added`. One that a live cluster was asked for by name is `fetched`, which
 * says nothing about the others of its kind, or `missing`.
 */
export type Origin = "input" | "existing" | "base" | "added" | "fetched" | "missing";

export interface Index<Digest> {
  add(digest: Digest, origin: Origin): void;
  /** Puts some inputs in the place of others, as an edit does. After `false`, the index is made anew. */
  swap?(gone: readonly Digest[], come: readonly Digest[]): boolean;
}

/** Remembers a little of each object. */
export interface Surveyor<Digest = unknown, I extends Index<Digest> = Index<Digest>> {
  /** It gets the object as it is written, whatever its shape, and must neither edit it nor hold on to it. */
  digest(object: JsonObject): Digest | undefined;
  /** `namespace` is that of an object that names none. */
  index(namespace: string): I;
}

/** A check that has to wait for the rest of the inputs. It should hold on to little. */
export interface Deferred {
  check(): readonly Problem[];
  /** What a live cluster should be asked, given the inputs that have been surveyed. */
  inquiries(): readonly Inquiry[];
}

/** One object, or with no `name` all of a kind, in one namespace or in all. */
export interface Inquiry {
  readonly kind: Kind;
  readonly namespace?: string;
  readonly name?: string;
}

interface Findings<Digest = unknown> {
  /** Of the inputs, by the id of their source. */
  readonly digests: Map<string, Digest[]>;
  index: Index<Digest> | undefined;
}

/**
 * Inputs are surveyed as they are judged. While that goes on, a check that needs those still to come is deferred, and
 * whoever drives the survey judges an object again if its deferred check then has something to say.
 */
export class Survey {
  /** Whether more inputs are to come. */
  isOpen = false;
  /** Some inputs will never be surveyed, so a name that is not here may be there. */
  isPartial = false;
  /** How often a rule has asked for an index, so that a caller can tell which work depends on one. */
  uses = 0;
  private readonly namespace: string;
  private readonly bySurveyor: ReadonlyMap<Surveyor, Findings>;
  private readonly held: { readonly objects: readonly JsonObject[]; readonly origin: Origin }[] = [];
  private deferred: Deferred[] = [];

  constructor(surveyors: readonly Surveyor[], namespace: string) {
    this.namespace = namespace;
    this.bySurveyor = new Map(surveyors.map((surveyor) => [surveyor, { digests: new Map(), index: undefined }]));
  }

  /** Objects that are kept anyway. They are read only once some rule asks. */
  hold(objects: readonly JsonObject[], origin: Origin): void {
    if (objects.length === 0) return;
    this.held.push({ objects, origin });
    for (const findings of this.bySurveyor.values()) findings.index = undefined;
  }

  add(object: JsonObject, source: string): void {
    for (const [surveyor, { digests, index }] of this.bySurveyor) {
      const digest = surveyor.digest(object);
      if (digest === undefined) continue;
      const others = digests.get(source);
      if (others) others.push(digest);
      else digests.set(source, [digest]);
      index?.add(digest, "input");
    }
  }

  /** Says whether other objects can tell the source's new objects from its old ones. */
  replace(source: string, objects: readonly JsonObject[]): boolean {
    let hasChanged = false;
    for (const [surveyor, findings] of this.bySurveyor) {
      const digests = objects.map((object) => surveyor.digest(object)).filter((digest) => digest !== undefined);
      const before = findings.digests.get(source) ?? [];
      if (equal(digests, before)) continue;
      findings.digests.set(source, digests);
      if (!findings.index?.swap?.(before, digests)) findings.index = undefined;
      hasChanged = true;
    }
    return hasChanged;
  }

  /** Of all that has been surveyed so far. */
  indexOf<Digest, I extends Index<Digest>>(surveyor: Surveyor<Digest, I>): I {
    const findings = this.bySurveyor.get(surveyor) ?? { digests: new Map(), index: undefined };
    this.uses++;
    findings.index ??= this.build(surveyor, findings);
    // Each index is made by its own surveyor.
    return findings.index as I;
  }

  /** What a check finds, if all inputs have been surveyed. Otherwise nothing, and the check is deferred. */
  whenComplete(deferred: Deferred): readonly Problem[] {
    if (!this.isOpen) return deferred.check();
    this.deferred.push(deferred);
    return [];
  }

  /** Whether other objects cannot tell the one from the other. */
  isAlike(before: JsonObject, after: JsonObject | undefined): boolean {
    return [...this.bySurveyor.keys()].every((surveyor) =>
      equal(surveyor.digest(before), after && surveyor.digest(after)),
    );
  }

  /** The checks that have been deferred since the last call. */
  takeDeferred(): readonly Deferred[] {
    const { deferred } = this;
    this.deferred = [];
    return deferred;
  }

  private build(surveyor: Surveyor, { digests }: Findings): Index<unknown> {
    const index = surveyor.index(this.namespace);
    for (const { objects, origin } of this.held) {
      for (const digest of objects.map((object) => surveyor.digest(object))) if (digest) index.add(digest, origin);
    }
    for (const ofSource of digests.values()) for (const digest of ofSource) index.add(digest, "input");
    return index;
  }
}
