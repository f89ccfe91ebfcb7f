// What the cluster holds. Nodes, Pods and Workloads are too many to take through the pipeline, so they are kept apart.
import type { Cluster, Lookup } from "../../admission/cluster.ts";
import { Engine, type EngineOptions } from "../../admission/engine.ts";
import { groupKind, type Kind, kindOf } from "../../admission/kind.ts";
import { metadataText } from "../../admission/metadata.ts";
import { Registry } from "../../admission/registry.ts";
import { copyInVersion } from "../../admission/versions.ts";
import { Field } from "../../field/field.ts";
import type { BulkKind, FieldMask } from "../../scheduling/batch-system.ts";
import { conform } from "../../schema/conform.ts";
import { isObject, type Json, type JsonObject } from "../../util/json.ts";

function keepFields(object: JsonObject, mask: FieldMask): JsonObject {
  const keep = (value: Json, below: FieldMask): Json => {
    if (Array.isArray(value)) return value.map((item) => (isObject(item) ? keepFields(item, below) : item));
    return isObject(value) ? keepFields(value, below) : value;
  };
  const kept: JsonObject = {};
  for (const key in mask) {
    const [value, below] = [object[key], mask[key]];
    if (value !== undefined && below) kept[key] = below === true ? value : keep(value, below);
  }
  return kept;
}

export class Holdings {
  /** It holds no object, and only says what the packs know. */
  readonly engine: Engine;
  /** For the engine. */
  readonly others: JsonObject[] = [];
  /** The kinds that could not be listed in full, by `groupKind`. */
  readonly withheld = new Set<string>();
  /** The kinds that the cluster does not have. */
  readonly unserved = new Set<string>();
  private readonly registry: Registry;
  private readonly namespace: string;
  private readonly bulk: ReadonlyMap<string, BulkKind & { readonly objects: Map<string, Field<unknown>> }>;

  constructor(kinds: readonly BulkKind[], options: EngineOptions) {
    this.engine = new Engine(options);
    this.registry = new Registry(options.packs);
    this.namespace = options.namespace ?? "default";
    this.bulk = new Map(kinds.map((each) => [groupKind(each.kind), { ...each, objects: new Map() }]));
  }

  isBulk(kind: Kind): boolean {
    return this.bulk.has(groupKind(kind));
  }

  add(object: JsonObject): void {
    const id = kindOf(object);
    const { kind, keep, objects } = this.bulk.get(groupKind(id)) ?? {};
    if (!kind || !keep) return void this.others.push(object);
    const current =
      id.version === kind.version
        ? object
        : copyInVersion(object, kind.version, this.registry.hooksOf(kind).conversion);
    const { catalogue } = this.engine;
    const kept = keepFields(current, keep);
    const namespace = catalogue.isNamespaced(kind) ? metadataText(object, "namespace") || this.namespace : "";
    if (namespace && isObject(kept.metadata)) kept.metadata.namespace = namespace;
    const shape = catalogue.shapeOf(kind);
    objects?.set(`${namespace}/${metadataText(object, "name")}`, new Field(shape ? conform(kept, shape) : kept));
  }

  /** An engine's view of the cluster, with the kinds that are kept here. */
  over(rest: Cluster): Cluster {
    const derived = new Map<unknown, unknown>();
    const lists = new Map([...this.bulk].map(([key, { objects }]) => [key, [...objects.values()]]));
    // Each object has been given the shape that its kind's type was generated from.
    const cluster: Cluster = {
      target: rest.target,
      changes: (kind, namespace) => rest.changes(kind, namespace),
      fileOf: (object) => rest.fileOf(object),
      names: (kind, namespace) => rest.names(kind, namespace),
      list: <T>(kind: Kind<T>) => (lists.get(groupKind(kind)) as Field<T>[] | undefined) ?? rest.list(kind),
      find: <T>(kind: Kind<T>, name: string, namespace = ""): Lookup<T> => {
        if (!this.isBulk(kind)) return rest.find(kind, name, namespace);
        const object = this.bulk.get(groupKind(kind))?.objects.get(`${namespace}/${name}`);
        return object ? { state: "found", object: object as Field<T> } : { state: "unknown" };
      },
      derive<V>(build: (cluster: Cluster) => V, key: unknown = build): V {
        if (!derived.has(key)) derived.set(key, build(cluster));
        return derived.get(key) as V;
      },
    };
    return cluster;
  }
}
