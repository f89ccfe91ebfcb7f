// How the changes of one watched resource reach the engine.
import type { Engine } from "../admission/engine.ts";
import { metadataText } from "../admission/metadata.ts";
import { equal, isObject, type JsonObject } from "../util/json.ts";
import type { Connection, ListOptions } from "./connection.ts";
import type { Resource } from "./discovery.ts";
import type { ClusterError } from "./read-error.ts";
import { Reflector } from "./reflector.ts";

/** Each change makes the next review rebuild the rules' indexes, and a queue's counters change all the time. */
const COUNTERS_LAG_MILLISECONDS = 1000;

export interface InformerContext {
  readonly connection: Connection;
  /** The engine in force; none while the first one loads. */
  engine(): Engine | undefined;
  condition(failure: ClusterError | undefined): void;
  /** Called after a change that is more than one of counters. */
  changed(): void;
}

export interface InformerSpec extends ListOptions {
  readonly resource: Resource;
  /** Its objects only carry others, which several informers may hold: the owner gives them to the engine. */
  readonly hosts?: boolean;
}

/** What no rule reads, and each write changes. */
export function withoutBookkeeping(object: JsonObject): JsonObject {
  const {
    managedFields: _fields,
    resourceVersion: _version,
    ...metadata
  } = isObject(object.metadata) ? object.metadata : {};
  return { ...object, metadata };
}

/** The object, with only that part of its status that says what state it is in. */
function withoutCounters(object: JsonObject): JsonObject {
  const entries = Object.entries(isObject(object.status) ? object.status : {});
  const states = entries.filter(
    ([key, value]) => typeof value === "string" || /^(conditions|acceptedNames)$/.test(key),
  );
  return { ...object, status: Object.fromEntries(states) };
}

export class Informer {
  readonly spec: InformerSpec;
  readonly reflector: Reflector;
  private readonly context: InformerContext;
  /** Objects whose counters have changed, by uid. */
  private readonly lagging = new Map<string, JsonObject>();
  private timer: NodeJS.Timeout | undefined;

  constructor(spec: InformerSpec, context: InformerContext) {
    this.spec = spec;
    this.context = context;
    this.reflector = new Reflector(context.connection, spec.resource, spec, {
      changed: (before, after) => this.change(before, after),
      condition: (failure) => {
        this.cover(context.engine());
        context.condition(failure);
      },
    });
  }

  fill(engine: Engine): void {
    if (!this.spec.hosts) for (const object of this.reflector.objects.values()) engine.store(object);
    this.cover(engine);
  }

  /** Stops, and takes its objects out of the engine. */
  withdraw(): void {
    this.reflector.stop();
    clearTimeout(this.timer);
    const engine = this.spec.hosts ? undefined : this.context.engine();
    for (const object of this.reflector.objects.values()) engine?.discard(object);
    engine?.cover(this.spec.resource, "unknown");
  }

  private cover(engine: Engine | undefined): void {
    if (!this.spec.hosts) engine?.cover(this.spec.resource, this.reflector.up ? "complete" : "unknown");
  }

  private change(before: JsonObject | undefined, after: JsonObject | undefined): void {
    if (equal(before, after)) return;
    const engine = this.spec.hosts ? undefined : this.context.engine();
    if (before && after && equal(withoutCounters(before), withoutCounters(after))) {
      this.lagging.set(metadataText(after, "uid"), after);
      this.timer ??= setTimeout(() => this.catchUp(), COUNTERS_LAG_MILLISECONDS).unref();
      return;
    }
    if (before) this.lagging.delete(metadataText(before, "uid"));
    if (after) engine?.store(after);
    else if (before) engine?.discard(before);
    this.context.changed();
  }

  private catchUp(): void {
    for (const object of this.lagging.values()) this.context.engine()?.store(object);
    this.lagging.clear();
    this.timer = undefined;
  }
}
