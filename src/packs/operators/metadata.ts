import type { Field } from "../../field/field.ts";
import type { Labels } from "../../field/labels.ts";

type Described = Field<{
  readonly metadata?: { readonly name?: string; readonly labels?: Labels; readonly annotations?: Labels };
}>;

export const label = (object: Described, key: string) => object.get("metadata").get("labels").entry(key);
export const annotation = (object: Described, key: string) => object.get("metadata").get("annotations").entry(key);

/** By the time of validation, the API server has made one from `generateName`. */
export const objectName = (object: Described) => object.get("metadata").get("name");
