// From a path in a document to the object that it lies in, and to its schema.
import { kindOf } from "../../../admission/kind.ts";
import { builtInDefinition } from "../../../catalogue/built-in/index.ts";
import { type Path, type Step, startsWith, valueAt } from "../../../field/path.ts";
import type { KindDefinition } from "../../../schema/definition.ts";
import { type Schema, valuesOf } from "../../../schema/schema.ts";
import { isObject, type Json, type JsonObject, own } from "../../../util/json.ts";
import type { ClusterModel } from "../../../workspace/cluster-model.ts";

export interface Place {
  /** The innermost object that says what it is: the document, an item of a List, or a configuration inside a string. */
  readonly object: JsonObject;
  readonly definition: KindDefinition | undefined;
  /** Where the object is in the document. */
  readonly prefix: Path;
  /** From the object. */
  readonly path: Path;
  readonly schema: Schema | undefined;
  readonly isRequired: boolean;
  /** Whether it lies in a document that the object holds as text. */
  readonly isInText: boolean;
}

const TEXT: Schema = { type: "string" };
const TEXT_MAP: Schema = { type: "object", additionalProperties: TEXT };
/** What every object starts with. A CRD leaves it to the API server. */
const HEADER: Readonly<Record<string, Schema>> = {
  apiVersion: TEXT,
  kind: TEXT,
  metadata: {
    type: "object",
    properties: { name: TEXT, generateName: TEXT, namespace: TEXT, labels: TEXT_MAP, annotations: TEXT_MAP },
  },
};

function rootSchemaOf(definition: KindDefinition | undefined): Schema {
  if (definition && definition.style !== "custom") return definition.schema;
  return { type: "object", ...definition?.schema, properties: { ...definition?.schema.properties, ...HEADER } };
}

function definitionOf(object: JsonObject, { engine }: ClusterModel): KindDefinition | undefined {
  if (typeof object.apiVersion !== "string" || typeof object.kind !== "string") return undefined;
  return engine.catalogue.resolve(kindOf(object)).definition ?? builtInDefinition(object);
}

/** A branch applies if the value has the one word that the branch asks of some field, as a plugin has its name. */
const isChosen = ({ properties = {} }: Schema, value: Json | undefined) =>
  Object.entries(properties).some(
    ([key, field]) => field.enum?.length === 1 && field.enum[0] === valueAt(value, [key]),
  );

function narrowed(schema: Schema | undefined, value: Json | undefined): Schema | undefined {
  const branch = schema?.anyOf?.find((one) => isChosen(one, value));
  if (!branch) return schema;
  const added = Object.entries(branch.properties ?? {}).filter(([key]) => !own(schema?.properties, key));
  return { ...schema, properties: { ...schema?.properties, ...Object.fromEntries(added) } };
}

export const childOf = (schema: Schema | undefined, step: Step): Schema | undefined =>
  typeof step === "number" ? schema?.items : (own(schema?.properties, step) ?? (schema && valuesOf(schema)));

export function placeOf(root: JsonObject, path: Path, cluster: ClusterModel, prefix: Path = []): Place {
  const { packs, target } = cluster.options;
  const definition = definitionOf(root, cluster);
  const texts = packs.flatMap((pack) => pack.describeText?.(root, target ?? {}) ?? []);
  let schema: Schema | undefined = texts.find((text) => text.path.length === 0)?.schema ?? rootSchemaOf(definition);
  let isRequired = false;
  for (const [index, step] of path.entries()) {
    const reached = path.slice(0, index + 1);
    const value = valueAt(root, reached);
    isRequired = schema?.required?.includes(String(step)) ?? false;
    const text = texts.find((one) => one.path.length === reached.length && startsWith(reached, one.path));
    schema = narrowed(text?.schema ?? childOf(schema, step), value);
    if (!schema?.properties && isObject(value) && definitionOf(value, cluster)?.schema.properties?.apiVersion) {
      return placeOf(value, path.slice(index + 1), cluster, [...prefix, ...reached]);
    }
  }
  const isInText = texts.some((text) => startsWith(path, text.path));
  return { object: root, definition, prefix, path, schema, isRequired, isInText };
}
