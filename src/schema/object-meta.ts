import type { Labels } from "../field/labels.ts";
import type { Schema } from "./schema.ts";

export interface OwnerReference {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly name?: string;
  readonly uid?: string;
  readonly controller?: boolean;
}

/** The part of decoded metadata that is checked. */
export interface Metadata {
  readonly name?: string;
  readonly generateName?: string;
  readonly namespace?: string;
  readonly uid?: string;
  readonly generation?: number | bigint;
  readonly labels?: Labels;
  readonly annotations?: Labels;
  readonly finalizers?: readonly string[];
  readonly ownerReferences?: readonly OwnerReference[];
  readonly managedFields?: readonly { readonly operation?: string }[];
  readonly deletionTimestamp?: string;
  readonly deletionGracePeriodSeconds?: number | bigint;
}

const string: Schema = { type: "string" };
const boolean: Schema = { type: "boolean" };
const int64: Schema = { type: "integer", format: "int64" };
const time: Schema = { type: "string", format: "date-time" };
const strings: Schema = { type: "object", additionalProperties: string };
const listOfObjects = (properties: Schema["properties"], facts?: Schema): Schema => ({
  type: "array",
  items: { type: "object", properties, ...facts },
});

/** Stated here so that a custom resource does not load the table of Kubernetes. */
export const OBJECT_META: Schema = {
  type: "object",
  properties: {
    annotations: strings,
    creationTimestamp: time,
    deletionGracePeriodSeconds: int64,
    deletionTimestamp: time,
    finalizers: { type: "array", items: string, "x-kubernetes-list-type": "set" },
    generateName: string,
    generation: int64,
    labels: strings,
    managedFields: listOfObjects({
      apiVersion: string,
      fieldsType: string,
      fieldsV1: { "x-kubernetes-preserve-unknown-fields": true },
      manager: string,
      operation: string,
      subresource: string,
      time,
    }),
    name: string,
    namespace: string,
    ownerReferences: {
      ...listOfObjects(
        {
          apiVersion: string,
          blockOwnerDeletion: boolean,
          controller: boolean,
          kind: string,
          name: string,
          uid: string,
        },
        { "x-kubernetes-map-type": "atomic" },
      ),
      "x-kubernetes-list-type": "map",
      "x-kubernetes-list-map-keys": ["uid"],
    },
    resourceVersion: string,
    selfLink: string,
    uid: string,
  },
};
