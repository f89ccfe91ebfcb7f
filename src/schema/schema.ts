import type { Json } from "../util/json.ts";

/** One entry of `x-kubernetes-validations`. */
export interface CelRule {
  readonly rule?: string;
  readonly message?: string;
  readonly messageExpression?: string;
  readonly reason?: string;
  readonly fieldPath?: string;
  readonly optionalOldSelf?: boolean;
}

/**
 * A structural schema, spelt as in a CRD. Our tables use the same shape, with the `x-usher-` keys added.
 * Nodes are shared between parents and never change; a table's may form a cycle.
 */
export interface Schema {
  readonly type?: string;
  /** Only in a CRD that the user supplied. */
  readonly description?: string;
  readonly format?: string;
  readonly nullable?: boolean;
  readonly default?: Json;
  readonly enum?: readonly Json[];

  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly required?: readonly string[];
  readonly minProperties?: number | bigint;
  readonly maxProperties?: number | bigint;

  readonly items?: Schema;
  readonly minItems?: number | bigint;
  readonly maxItems?: number | bigint;

  readonly pattern?: string;
  readonly minLength?: number | bigint;
  readonly maxLength?: number | bigint;

  readonly minimum?: number | bigint;
  readonly maximum?: number | bigint;
  readonly exclusiveMinimum?: boolean;
  readonly exclusiveMaximum?: boolean;
  readonly multipleOf?: number | bigint;

  readonly allOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly not?: Schema;

  readonly "x-kubernetes-int-or-string"?: boolean;
  readonly "x-kubernetes-preserve-unknown-fields"?: boolean;
  readonly "x-kubernetes-embedded-resource"?: boolean;
  readonly "x-kubernetes-list-type"?: string;
  readonly "x-kubernetes-list-map-keys"?: readonly string[];
  readonly "x-kubernetes-map-type"?: string;
  readonly "x-kubernetes-validations"?: readonly CelRule[];

  /** Built-in kinds only: how `kubectl apply` merges this list or object. */
  readonly "x-kubernetes-patch-merge-key"?: string;
  readonly "x-kubernetes-patch-strategy"?: string;
  /** Built-in kinds only: a resource quantity, given as a string or as any number. */
  readonly "x-usher-quantity"?: boolean;
  /** Built-in kinds only: the first and last minor release of 1.x that has this field, if not all do. */
  readonly "x-usher-since"?: number;
  readonly "x-usher-until"?: number;
}

/** What controller-gen writes for a quantity. In a CRD, it is all that tells one from an int-or-string. */
export const QUANTITY_PATTERN = String.raw`^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$`;

export const isQuantity = (schema: Schema) =>
  schema["x-usher-quantity"] === true || schema.pattern === QUANTITY_PATTERN;

/** The schema of a map's values, if it has one. */
export const valuesOf = ({ additionalProperties }: Schema): Schema | undefined =>
  typeof additionalProperties === "object" ? additionalProperties : undefined;
