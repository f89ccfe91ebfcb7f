import { Field } from "../field/field.ts";
import type { Place } from "../field/problem.ts";
import { conform } from "../schema/conform.ts";
import type { KindDefinition } from "../schema/definition.ts";
import { isUnchanged } from "../schema/ratchet.ts";
import type { JsonObject } from "../util/json.ts";
import type { Catalogue } from "./catalogue.ts";
import type { FieldIndex } from "./field-index.ts";
import { ANY_KIND, type Kind } from "./kind.ts";
import { metadataText } from "./metadata.ts";
import type { Conversion } from "./pack.ts";
import type { Context } from "./rule.ts";

/** The object as the hooks for one version see it. */
export interface View {
  readonly object: Field<JsonObject>;
  readonly context: Context<JsonObject>;
  /** The one that made the view, if it is in another version than the object. */
  readonly conversion: Conversion | undefined;
  /** By the slot of a rule's `when`. The first rule that asks fills it. */
  present: readonly boolean[] | undefined;
}

interface Subject {
  readonly object: JsonObject;
  readonly old: JsonObject | undefined;
  readonly definition: KindDefinition;
}

/** The part of a context that is the same in every version. */
type Surroundings = Omit<Context<JsonObject>, "old" | "namespace" | "definition" | "unchanged">;

export function hasField(view: View, fields: FieldIndex, slot: number): boolean {
  view.present ??= fields.presentIn(view.object.value, view.context.old?.value);
  return view.present[slot] === true;
}

/** Shows one object to hooks, each in the version and the shape that it is written for. */
export class Views {
  /** Whether the object is known to hold only what its schema's types allow, so that no walk need look for more. */
  isWellTyped = false;
  private readonly subject: Subject;
  private readonly surroundings: Surroundings;
  private readonly catalogue: Catalogue;
  private readonly conversion: Conversion | undefined;
  private ofMutations: Context<JsonObject> | undefined;
  private own: View | undefined;
  /** A hook for any kind has no types to rely on, and sees the object as it is. */
  private raw: View | undefined;
  /** `null` if the object cannot be converted. */
  private hub: View | null | undefined;

  constructor(subject: Subject, surroundings: Surroundings, catalogue: Catalogue, conversion: Conversion | undefined) {
    this.subject = subject;
    this.surroundings = surroundings;
    this.catalogue = catalogue;
    this.conversion = conversion;
  }

  /** `null` if the object cannot be seen in that version. */
  of(kind: Kind): View | null {
    const { definition } = this.subject;
    if (kind === ANY_KIND) {
      this.raw ??= this.viewOf(this.subject.object, this.subject.old, definition, undefined);
      return this.raw;
    }
    if (kind.version === definition.version) {
      this.own ??= this.buildOwn();
      return this.own;
    }
    if (kind.version !== this.conversion?.hub.version) return null;
    if (this.hub === undefined) this.hub = this.buildHub(kind, this.conversion);
    return this.hub;
  }

  /** The object is about to be edited, so what has been seen of it no longer holds. All mutations get one context. */
  forMutation(): Context<JsonObject> {
    const { object, old, definition } = this.subject;
    this.isWellTyped = false;
    this.own = undefined;
    this.raw = undefined;
    this.hub = undefined;
    this.ofMutations ??= this.contextOf(object, old && this.conformed(old, definition), definition);
    return this.ofMutations;
  }

  private buildOwn(): View {
    const { object, old, definition } = this.subject;
    const hasShape = this.isWellTyped && definition.schema === this.catalogue.shapeOf(definition);
    const seen = hasShape ? object : this.conformed(object, definition);
    return this.viewOf(seen, old && this.conformed(old, definition), definition, undefined);
  }

  private buildHub(kind: Kind, conversion: Conversion): View | null {
    const { object, old } = this.subject;
    const inHub = (value: JsonObject) => {
      const converted = conversion.convert(value, kind.version);
      return converted && this.conformed(converted, kind);
    };
    const seen = inHub(object);
    return seen ? this.viewOf(seen, old && inHub(old), kind, conversion) : null;
  }

  private viewOf(object: JsonObject, old: JsonObject | undefined, kind: Kind, conversion: Conversion | undefined) {
    return { object: new Field(object), context: this.contextOf(object, old, kind), conversion, present: undefined };
  }

  /** Decoding has already done this for a built-in kind. */
  private conformed(object: JsonObject, kind: Kind): JsonObject {
    const { definition } = this.subject;
    if (definition.style === "built-in") return object;
    return conform(object, this.catalogue.shapeOf(kind) ?? definition.schema);
  }

  private contextOf(object: JsonObject, old: JsonObject | undefined, kind: Kind): Context<JsonObject> {
    const { definition } = this.subject;
    const { operation, cluster, target, children, childrenAsSent, scheme, survey, uncertain } = this.surroundings;
    return {
      operation,
      old: old && new Field(old),
      namespace: metadataText(object, "namespace"),
      cluster,
      target,
      definition,
      unchanged: ({ path }: Place) =>
        old !== undefined && isUnchanged(this.catalogue.shapeOf(kind) ?? definition.schema, object, old, path),
      children,
      childrenAsSent,
      scheme,
      survey,
      uncertain,
    };
  }
}
