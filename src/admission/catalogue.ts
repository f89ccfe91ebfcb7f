import { type Finding, invalid, listOf, quote } from "../field/problem.ts";
import { type RuleInfo, reportedBy } from "../field/rule-info.ts";
import type { KindId } from "../schema/definition.ts";
import type { Schema } from "../schema/schema.ts";
import { equal, type JsonObject } from "../util/json.ts";
import { memoize } from "../util/lazy.ts";
import { groupKind, kindOf } from "./kind.ts";
import { KindCache } from "./kind-cache.ts";
import { type Choice, nearestOf, type Provenance } from "./nearest.ts";
import type { Definer, Definitions, Pack, Resolution } from "./pack.ts";
import type { Target } from "./rule.ts";
import { noSuchVersion } from "./served.ts";

export const unusableDefinition: RuleInfo = {
  id: "api/unusable-crd",
  effect: "harms",
  summary: "An object whose CRD cannot be compiled, or told from another of its name, is skipped.",
};

interface Supplied {
  readonly object: JsonObject;
  readonly definer: Definer;
  /** Its place among all that the engine was given; a later one wins. */
  readonly order: number;
  /** Only of an input, which may have rivals. */
  readonly from: Provenance | undefined;
}

/** Once for each object, though the engines of several clusters be given it. */
const compiled = memoize((object: JsonObject, definer: Definer): Definitions => definer.define(object));
const definitionsOf = ({ object, definer }: Supplied) => compiled(object, definer);
const rivalsAmong = (supplied: readonly Supplied[]) => supplied.filter(({ from }) => from);
const choiceAmong = memoize(
  (supplied: readonly Supplied[]): Choice<Supplied> =>
    nearestOf(rivalsAmong(supplied), (a, b) => equal(a.object.spec, b.object.spec)),
);
const notChecked = (message: string, help?: string): Resolution => ({
  findings: [reportedBy(unusableDefinition, invalid({ path: ["kind"] }, `not checked, because ${message}`, { help }))],
});
const versionsOf = (definitions: Definitions) => (definitions.faults ? [] : definitions.versions);

/** Says which definition is in force for a kind: a usable CRD that the user supplied, or else a pack's. */
export class Catalogue {
  private readonly packs: readonly Pack[];
  private target: Target;
  private readonly definers = new Map<string, Definer>();
  private readonly supplied = new Map<string, Supplied[]>();
  private readonly resolved = new KindCache((id) => this.among(id, this.supplied.get(groupKind(id))));
  private readonly ofPacks = new KindCache((id) => this.fromPacks(id));
  private vantage: string | undefined;
  /** Whether anything in `resolved` holds only from the vantage. */
  private hasChosen = false;

  constructor(packs: readonly Pack[], target: Target) {
    this.packs = packs;
    this.target = target;
    for (const { definer } of packs) if (definer) this.definers.set(groupKind(definer.kind), definer);
  }

  /** Takes note of the object, and says whether it defines a kind. It is compiled only when that kind is asked for. */
  supply(object: JsonObject, order: number, from?: Provenance): boolean {
    const definer = this.definerOf(object);
    return definer !== undefined && this.edit(object, (all) => [...all, { object, definer, order, from }]);
  }

  /** The cluster holds this object, so it serves its API version, even one that is off by default. */
  noteHeld({ apiVersion }: JsonObject): void {
    const { apiVersions = [] } = this.target;
    if (typeof apiVersion !== "string" || /(?:^|\/)v\d+$/.test(apiVersion) || apiVersions.includes(apiVersion)) return;
    this.target = { ...this.target, apiVersions: [...apiVersions, apiVersion] };
    this.resolved.clear();
    this.ofPacks.clear();
  }

  /** Forgets every definition of the kind that the object defines; false if it defines none. */
  withdraw(object: JsonObject): boolean {
    return this.edit(object, () => []);
  }

  /** The same for this one definition. */
  retract(object: JsonObject): boolean {
    return this.edit(object, (all) => all.filter((entry) => entry.object !== object));
  }

  definedBy(object: JsonObject): Omit<KindId, "version"> | undefined {
    return this.definerOf(object)?.defines(object);
  }

  /** Why an object cannot define its kind; nothing if it can, or defines none. */
  faultsOf(object: JsonObject): readonly Finding[] {
    const definer = this.definerOf(object);
    return (definer && compiled(object, definer).faults) ?? [];
  }

  /** Of several inputs that define one kind, the nearest to this absolute path is in force from now on. */
  lookFrom(vantage: string): void {
    if (this.hasChosen && vantage !== this.vantage) {
      this.resolved.clear();
      this.hasChosen = false;
    }
    this.vantage = vantage;
  }

  /** To be called when the target has changed. */
  forget(): void {
    this.ofPacks.clear();
    this.resolved.clear();
  }

  resolve(id: KindId): Resolution {
    return this.resolved.get(id);
  }

  /** As it was when the object of that order was stored: a manifest keeps the defaults of its day. */
  resolveAsOf(id: KindId, order: number): Resolution {
    const all = this.supplied.get(groupKind(id)) ?? [];
    const earlier = all.filter((entry) => entry.order < order);
    return earlier.length === 0 || earlier.length === all.length ? this.resolve(id) : this.among(id, earlier);
  }

  /** Also for a version that is no longer served: identity ignores the version. */
  isNamespaced(id: KindId): boolean | undefined {
    const inForce = this.resolve(id).definition;
    if (inForce) return inForce.namespaced;
    const versions = this.supplied.get(groupKind(id))?.flatMap((entry) => versionsOf(definitionsOf(entry)));
    return versions?.find(({ definition }) => definition)?.definition?.namespaced;
  }

  /** The schema that the types of the kind's rules were made from, whatever CRD is in force. */
  shapeOf(id: KindId): Schema | undefined {
    return (this.ofPacks.get(id)?.definition ?? this.resolve(id).definition)?.schema;
  }

  private fromPacks(id: KindId): Resolution | undefined {
    for (const pack of this.packs) {
      const resolution = pack.resolve?.(id, this.target);
      if (resolution) return resolution;
    }
    return undefined;
  }

  private definerOf(object: JsonObject): Definer | undefined {
    return this.definers.get(groupKind(kindOf(object)));
  }

  private edit(object: JsonObject, change: (all: readonly Supplied[]) => Supplied[]): boolean {
    const defined = this.definedBy(object);
    if (!defined) return false;
    this.supplied.set(groupKind(defined), change(this.supplied.get(groupKind(defined)) ?? []));
    this.resolved.clear();
    return true;
  }

  private among(id: KindId, supplied: readonly Supplied[] = []): Resolution {
    const rivals = rivalsAmong(supplied);
    if (rivals.length < 2) return this.lastUsable(id, supplied);
    this.hasChosen = true;
    const nearest = choiceAmong(supplied)(this.vantage);
    const inReach = supplied.filter(({ from }) => !from || from.path === nearest?.from?.path);
    const resolution = this.lastUsable(id, inReach);
    if (nearest || this.ofPacks.get(id)?.definition) return resolution;
    const files = listOf([...new Set(rivals.map(({ from }) => from?.file))], "and");
    return notChecked(`${files} define ${quote(id.kind)} differently`, "check each cluster's folder by itself");
  }

  private lastUsable(id: KindId, supplied: readonly Supplied[]): Resolution {
    let fault: Finding | undefined;
    for (const entry of supplied.toReversed()) {
      const definitions = definitionsOf(entry);
      if (definitions.faults) {
        fault ??= definitions.faults[0];
        continue;
      }
      const served = definitions.versions.filter(({ definition }) => definition).map(({ version }) => version);
      const found = definitions.versions.find(({ version }) => version === id.version);
      return { ...(found ?? { findings: [noSuchVersion(id, served)] }), file: entry.from?.file };
    }
    const builtIn = this.ofPacks.get(id);
    if (builtIn?.definition || supplied.length === 0) return builtIn ?? {};
    return notChecked(`the CRD of ${quote(id.kind)} cannot be used: ${fault?.message}`);
  }
}
