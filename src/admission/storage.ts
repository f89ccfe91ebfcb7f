import { Field } from "../field/field.ts";
import { conform } from "../schema/conform.ts";
import { prune } from "../schema/decode.ts";
import type { KindDefinition, KindId } from "../schema/definition.ts";
import { clone, type JsonObject } from "../util/json.ts";
import { type Applied, type Applying, update } from "./apply.ts";
import type { Environment, Stage, Write } from "./attributes.ts";
import { type Kind, kindOf } from "./kind.ts";
import { lastApplied } from "./last-applied.ts";
import { Ledger } from "./ledger.ts";
import { metadataText } from "./metadata.ts";
import { Pipeline } from "./pipeline.ts";
import type { Entry } from "./state.ts";
import { copyInVersion } from "./versions.ts";

/** Stands in where a kind has rules, and no CRD is at hand. */
export function schemaless(id: KindId, object: JsonObject): KindDefinition {
  const schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  return { ...id, style: "custom", schema, namespaced: metadataText(object, "namespace") !== "" };
}

/** Works out what the cluster would hold for the objects that the engine keeps. Each is worked out once. */
export class Storage {
  private readonly environment: Environment;
  private stored = new WeakMap<Entry, JsonObject>();
  private views = new WeakMap<Entry, Map<string, Field<unknown>>>();
  /** A mutation that looks up its own kind would otherwise never end. */
  private readonly underWay = new Set<Entry>();

  constructor(environment: Environment) {
    this.environment = environment;
  }

  /** To be called when a definition changes. */
  forget(): void {
    this.stored = new WeakMap();
    this.views = new WeakMap();
  }

  /** A stored object as the API server reads it today: a pruned and defaulted copy, in the definition's version. */
  read(stored: JsonObject, definition: KindDefinition): JsonObject {
    const { catalogue, registry } = this.environment;
    const { conversion } = registry.hooksOf(definition);
    const id = kindOf(stored);
    const own =
      definition.isAlias && !conversion && id.version !== definition.version && catalogue.resolve(id).definition;
    // The defaults are those of the version that is stored, not of the one that is asked for.
    const object = copyInVersion(own ? this.read(stored, own) : stored, definition.version, conversion);
    if (!own) return this.quietly({ operation: "UPDATE", object, old: undefined }, definition, []);
    prune(object, definition);
    return object;
  }

  /** What an apply would send for a manifest, and the object that it would replace. */
  update(manifest: JsonObject, existing: Entry, definition: KindDefinition, how: Applying = {}): Applied {
    const { conversion } = this.environment.registry.hooksOf(definition);
    const old = this.read(this.storedFor(existing), definition);
    const applied = lastApplied(existing.object, definition);
    const last = applied && copyInVersion(applied, definition.version, conversion);
    return update(manifest, { old, last }, definition, how);
  }

  view<T>(entry: Entry, kind: Kind<T>): Field<T> | undefined {
    if (this.underWay.has(entry)) return undefined;
    const byVersion = this.views.get(entry) ?? new Map<string, Field<unknown>>();
    this.views.set(entry, byVersion);
    if (!byVersion.has(kind.version)) {
      const { catalogue, registry } = this.environment;
      const stored = this.storedFor(entry);
      const current = this.read(stored, this.definitionFor(stored));
      const object = copyInVersion(current, kind.version, registry.hooksOf(kind).conversion);
      const shape = catalogue.shapeOf(kind);
      byVersion.set(kind.version, new Field(shape ? conform(object, shape) : object));
    }
    // The object now has the shape that `T` was generated from.
    return byVersion.get(kind.version) as Field<T>;
  }

  storedFor(entry: Entry): JsonObject {
    const known = this.stored.get(entry);
    if (known) return known;
    this.underWay.add(entry);
    try {
      const stored = entry.origin === "input" ? this.applied(entry) : this.held(entry);
      this.stored.set(entry, stored);
      return stored;
    } finally {
      this.underWay.delete(entry);
    }
  }

  private applied({ object, earlier }: Entry): JsonObject {
    const definition = this.definitionFor(object);
    const write =
      earlier && definition.style !== "configuration"
        ? this.update(clone(object), earlier, definition)
        : ({ operation: "CREATE", object: clone(object), old: undefined } as const);
    return this.quietly(write, definition, ["plugins", "webhook", "prepare", "store"]);
  }

  /** One with a uid is taken as stored. Another is a manifest that was created, and keeps a status that it has. */
  private held({ object: given, order, earlier }: Entry): JsonObject {
    if (metadataText(given, "uid") !== "") return given;
    const definition = this.environment.catalogue.resolveAsOf(kindOf(given), order).definition;
    if (!definition) return given;
    const object = clone(given);
    const creation = { operation: "CREATE", object, old: undefined } as const;
    if (this.environment.registry.hooksOf(definition).steps.CREATE.mutations.plugin.length > 0) {
      this.quietly(creation, definition, ["plugins"], this.asOf(order));
    }
    this.quietly(creation, definition, ["webhook", "prepare"]);
    const old = earlier && this.read(this.storedFor(earlier), definition);
    this.quietly({ operation: "CREATE", object, old }, definition, ["store"]);
    return given.status ? { ...object, status: given.status } : object;
  }

  /** The cluster when the object of that order was stored: a later LimitRange or default class did not touch it. */
  private asOf(order: number): Environment {
    const atThatTime = (entry: Entry | undefined): Entry | undefined =>
      entry && entry.order > order ? atThatTime(entry.earlier) : entry;
    return {
      ...this.environment,
      view: (entry, kind) => {
        const earlier = atThatTime(entry);
        return earlier && this.view(earlier, kind);
      },
    };
  }

  private definitionFor(object: JsonObject): KindDefinition {
    const id = kindOf(object);
    return this.environment.catalogue.resolve(id).definition ?? schemaless(id, object);
  }

  /** Kept objects are not judged here. A crash is still ours, and goes to whoever asked for the object. */
  private quietly(
    { operation, object, old }: Write,
    definition: KindDefinition,
    stages: readonly Stage[],
    environment = this.environment,
  ): JsonObject {
    const ledger = new Ledger();
    new Pipeline(environment, { operation, object, old, definition, scope: { stages } }, ledger).run();
    if (ledger.crashes[0]) throw ledger.crashes[0].cause;
    return object;
  }
}
