import { checkText, folderWith } from "../support/usher.ts";

export const widget = (spec, more = {}) => ({
  apiVersion: "example.com/v1",
  kind: "Widget",
  metadata: { name: "a" },
  spec,
  ...more,
});

export const closed = (properties, more = {}) => ({ type: "object", properties, additionalProperties: false, ...more });

export const rootOf = (spec, more = {}) => ({
  type: "object",
  properties: { apiVersion: { type: "string" }, kind: { type: "string" }, metadata: { type: "object" }, spec },
  ...more,
});

/** Checks objects with a local catalogue that has this schema for Widgets. */
export function checkBy(schema, objects, { files = {}, existing = undefined } = {}) {
  const folder = folderWith({ "example.com/widget_v1.json": JSON.stringify(schema), ...files });
  return checkText(objects, { existing, args: ["--schema-location", folder] });
}

export const faultsIn = ({ findings }) => findings.map(({ field, rule }) => `${field} ${rule.replace("schema/", "")}`);
