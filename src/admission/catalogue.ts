import { type Finding, invalid, quote } from "../field/problem.ts";
import { type RuleInfo, reportedBy } from "../field/rule-info.ts";
import type { KindId } from "../schema/definition.ts";
import type { Schema } from "../schema/schema.ts";
import type { JsonObject } from "../util/json.ts";
import { memoize } from "../util/lazy.ts";
import { groupKind, kindOf } from "./kind.ts";
import { KindCache } from "./kind-cache.ts";
import type { Definer, Definitions, Pack, Resolution } from "./pack.ts";
import type { Target } from "./rule.ts";
import { noSuchVersion } from "./served.ts";

export const unusableDefinition: RuleInfo = {
  id: "api/unusable-crd",
  effect: "harms",
  summary: "An object whose CRD cannot be compiled is skipped.",
};

interface Supplied {
  readonly object: JsonObject;
  readonly definer: Definer;
  /** Its place among all that the engine was given; a later one wins. */
  readonly order: number;
}

const definitionsOf = memoize(({ definer, object }: Supplied): Definitions => definer.define(object));
const versionsOf = (definitions: Definitions) => (definitions.faults ? [] : definitions.versions);

/** Says which definition is in force for a kind: a usable CRD that the user supplied, or else a pack's. */
export class Catalogue {
  private readonly packs: readonly Pack[];
  private readonly target: Target;
  private readonly definers = new Map<string, Definer>();
  private readonly supplied = new Map<string, Supplied[]>();
  private readonly resolved = new KindCache((id) => this.among(id, this.supplied.get(groupKind(id))));
  private readonly ofPacks = new KindCache((id) => this.fromPacks(id));

  constructor(packs: readonly Pack[], target: Target) {
    this.packs = packs;
    this.target = target;
    for (const { definer } of packs) if (definer) this.definers.set(groupKind(definer.kind), definer);
  }

  /** Takes note of the object if it defines a kind. It is compiled only when that kind is asked for. */
  supply(object: JsonObject, order: number): void {
    const definer = this.definers.get(groupKind(kindOf(object)));
    const defined = definer?.defines(object);
    if (!definer || !defined) return;
    const key = groupKind(defined);
    this.supplied.set(key, [...(this.supplied.get(key) ?? []), { object, definer, order }]);
    this.resolved.clear();
  }

  /** Forgets every definition of the kind that the object defines; false if it defines none. */
  withdraw(object: JsonObject): boolean {
    const defined = this.definers.get(groupKind(kindOf(object)))?.defines(object);
    if (!defined) return false;
    this.supplied.delete(groupKind(defined));
    this.resolved.clear();
    return true;
  }

  /** Why a supplied object cannot define its kind; nothing if it can, or defines none. */
  faultsOf(object: JsonObject): readonly Finding[] {
    const definer = this.definers.get(groupKind(kindOf(object)));
    const defined = definer?.defines(object);
    const supplied = defined && this.supplied.get(groupKind(defined))?.find((entry) => entry.object === object);
    return (supplied ? definitionsOf(supplied) : definer?.define(object))?.faults ?? [];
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

  private among(id: KindId, supplied: readonly Supplied[] = []): Resolution {
    let fault: Finding | undefined;
    for (const entry of supplied.toReversed()) {
      const definitions = definitionsOf(entry);
      if (definitions.faults) {
        fault ??= definitions.faults[0];
        continue;
      }
      const served = definitions.versions.filter(({ definition }) => definition).map(({ version }) => version);
      const found = definitions.versions.find(({ version }) => version === id.version);
      return found ?? { findings: [noSuchVersion(id, served)] };
    }
    const builtIn = this.ofPacks.get(id);
    if (builtIn?.definition || supplied.length === 0) return builtIn ?? {};
    const message = `not checked, because the CRD of ${quote(id.kind)} cannot be used: ${fault?.message}`;
    return { findings: [reportedBy(unusableDefinition, invalid({ path: ["kind"] }, message))] };
  }
}
