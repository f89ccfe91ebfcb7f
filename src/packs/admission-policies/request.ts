// One request, as policies match it and as their expressions see it.
import { metadataText } from "../../admission/metadata.ts";
import type { Context } from "../../admission/rule.ts";
import { Meter } from "../../cel/meter.ts";
import type { Labels } from "../../field/labels.ts";
import type { KindDefinition } from "../../schema/definition.ts";
import { never } from "../../util/deadline.ts";
import { clone, isObject, type JsonObject } from "../../util/json.ts";
import { lazy } from "../../util/lazy.ts";
import { pluralOf } from "../kubernetes/api/definition.ts";
import { Namespace } from "../kubernetes/kinds.generated.ts";
import { BY_USER, mapAt, OPEN, obscure, openAll, type Seen, type SeenMap, UNKNOWN } from "./objects/seen.ts";
import { advanceGeneration, markAsApplied, markAsCreated, markAsSent, markAsStored } from "./objects/server-fields.ts";
import { inVersion } from "./objects/versions.ts";

export const NAME_LABEL = "kubernetes.io/metadata.name";

/** The variables that every expression has. */
export type Globals = Readonly<Record<"object" | "oldObject" | "request", Seen>>;

const kindOf = ({ group, version, kind }: KindDefinition) => ({ group, version, kind });
export const resourceOf = ({ group, version, kind, plural }: KindDefinition) => ({
  group,
  version,
  resource: plural ?? pluralOf(kind),
});

/** Mutating policies see an object before the API server has named it and added its own fields. */
type Stage = "mutating" | "validating";

export class Request {
  readonly object: JsonObject;
  readonly context: Context<JsonObject>;
  readonly name: string;
  readonly isNamespace: boolean;
  /** For a Namespace, its own name. */
  readonly namespace: string;
  readonly meter = new Meter(never);
  private readonly stage: Stage;
  private readonly byVersion = new Map<string, Globals>();

  constructor(object: JsonObject, context: Context<JsonObject>, stage: Stage) {
    this.object = object;
    this.context = context;
    this.stage = stage;
    this.name = metadataText(object, "name");
    this.isNamespace = context.definition.kind === Namespace.kind && context.definition.group === Namespace.group;
    this.namespace = this.isNamespace ? this.name : context.namespace;
  }

  /** `undefined` if it is not known, or the object is in none. */
  readonly namespaceFound = lazy(() => this.context.cluster.find(Namespace, this.context.namespace).object?.value);

  readonly namespaceObject = lazy((): Seen => {
    const { namespace: name, scheme } = this.context;
    if (name === "") return null;
    const found = this.namespaceFound();
    const { definition } = scheme.resolve(Namespace);
    if (!found || !definition) {
      const metadata = { name, labels: { [NAME_LABEL]: name, [OPEN]: true }, [OPEN]: true } as const;
      return { metadata, spec: UNKNOWN, status: UNKNOWN };
    }
    const seen = this.held(found, definition);
    const { ownerReferences: _owners, managedFields: _managed, ...metadata } = mapAt(seen, "metadata");
    return {
      metadata,
      spec: mapAt(seen, "spec"),
      status: { phase: "Active", ...(found.status && mapAt(seen, "status")) },
    };
  });

  /** Of the new object, and of the old one. */
  get labelSets(): (Labels | undefined)[] {
    const objects = [this.object, ...(this.context.old?.value ? [this.context.old.value] : [])];
    // Decoding has made labels a map of strings.
    return objects.map(({ metadata }) => (isObject(metadata) ? (metadata.labels as Labels | undefined) : undefined));
  }

  /** To be called when the object has been edited. */
  refresh(): void {
    this.byVersion.clear();
  }

  globalsIn(matched: KindDefinition): Globals {
    const globals = this.byVersion.get(matched.version) ?? this.buildGlobals(matched);
    this.byVersion.set(matched.version, globals);
    return globals;
  }

  /** Whether there is a schema for the kind, which tells its scope and its defaults. */
  knows(definition: KindDefinition): boolean {
    return (
      definition.schema.properties !== undefined || this.context.scheme.resolve(definition).definition !== undefined
    );
  }

  /** An object that the cluster holds. */
  held(stored: object, definition: KindDefinition, as = definition): SeenMap {
    // A kept object is JSON, whatever type rules see it as.
    const seen = this.see(stored as JsonObject, definition, as);
    markAsStored(seen, as, "status" in stored);
    return seen;
  }

  private see(object: JsonObject, definition: KindDefinition, as: KindDefinition): SeenMap {
    const seen = inVersion(object, definition, as, this.context.scheme);
    if (!this.knows(definition)) openAll(seen);
    return seen;
  }

  private buildGlobals(matched: KindDefinition): Globals {
    const { operation, definition, old } = this.context;
    const oldObject = old?.value ? this.held(old.value, definition, matched) : null;
    const request = {
      operation,
      ...(this.name && { name: this.name }),
      ...(this.namespace && { namespace: this.namespace }),
      kind: kindOf(matched),
      resource: resourceOf(matched),
      requestKind: kindOf(definition),
      requestResource: resourceOf(definition),
      userInfo: BY_USER,
      dryRun: false,
      options: UNKNOWN,
    };
    return { request, oldObject, object: operation === "DELETE" ? null : this.newObject(matched, oldObject) };
  }

  private newObject(matched: KindDefinition, oldObject: SeenMap | null): SeenMap {
    const { definition, scheme, uncertain } = this.context;
    const isFinal = this.stage === "validating";
    const object = clone(this.object);
    if (isFinal && definition.style === "built-in") scheme.store(object);
    const seen = oldObject ? this.held(object, definition, matched) : this.see(object, definition, matched);
    if (oldObject) {
      if (isFinal) advanceGeneration(seen, oldObject, matched);
      markAsApplied(seen);
    } else if (isFinal) markAsCreated(seen, matched);
    else markAsSent(seen, matched);
    for (const path of uncertain) obscure(seen, path);
    return seen;
  }
}
