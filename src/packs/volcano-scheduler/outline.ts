// The configuration as a schema, from which an editor completes and explains it. Nothing is judged by it.
import { kindOf } from "../../admission/kind.ts";
import type { DescribedText } from "../../admission/pack.ts";
import type { Target } from "../../admission/rule.ts";
import { Field } from "../../field/field.ts";
import type { Schema } from "../../schema/schema.ts";
import type { Setting } from "../../settings/reading.ts";
import { isObject, type JsonObject } from "../../util/json.ts";
import { ACTIONS } from "./arguments/actions.ts";
import { type Component, componentIn } from "./arguments/component.ts";
import { PLUGINS } from "./arguments/plugins.ts";
import { switchesOf } from "./loader/switches.ts";
import { metricsSettings } from "./metrics.ts";
import { NEWEST_RELEASE } from "./scheduler.ts";
import { HelmValues, sourceIn } from "./sources.ts";

const objectOf = (properties: Iterable<readonly [string, Schema]>): Schema => ({
  type: "object",
  properties: Object.fromEntries(properties),
});
const listOf = (items: Schema): Schema => ({ type: "array", items });

function schemaOf(setting: Setting): Schema {
  if (setting.fields) return objectOf(Array.from(setting.fields, ([name, field]) => [name, schemaOf(field)]));
  const value = setting.default;
  const isScalar = typeof value === "number" || typeof value === "boolean" || typeof value === "string";
  const range = typeof value === "number" ? (setting.unmet?.(-(2 ** 50)) ?? setting.unmet?.(2 ** 50)) : undefined;
  const description = `The scheduler expects ${setting.expects}${range ? `, ${range}` : ""}.`;
  return isScalar ? { type: typeof value, default: value, description } : { description };
}

const namesIn = (table: Readonly<Record<string, Component>>, release: number) =>
  Object.keys(table).filter((name) => componentIn(table, name, release));

/** An item of `plugins` or of `configurations`. Its name chooses the branch that has its arguments. */
function entryOf(
  table: Readonly<Record<string, Component>>,
  release: number,
  switches: readonly string[] = [],
): Schema {
  const names = namesIn(table, release);
  const setup = { release, actions: new Set(Object.keys(ACTIONS)), switches: new Map(), at: undefined };
  const branches = Object.entries(table).filter(([name]) => names.includes(name));
  return {
    ...objectOf([
      ["name", { type: "string", enum: names }],
      ...switches.map((name) => [name, { type: "boolean" }] as const),
    ]),
    required: ["name"],
    anyOf: branches.map(([name, component]) => ({
      properties: { name: { enum: [name] }, arguments: schemaOf(component.arguments(setup)) },
    })),
  };
}

const configuration = (release: number): Schema => ({
  type: "object",
  required: ["actions"],
  properties: {
    actions: {
      type: "string",
      items: { enum: namesIn(ACTIONS, release) },
      description: "The actions, in order, separated by commas.",
    },
    tiers: listOf(objectOf([["plugins", listOf(entryOf(PLUGINS, release, switchesOf(release)))]])),
    configurations: listOf(entryOf(ACTIONS, release)),
    metrics: schemaOf(metricsSettings()),
  },
});

function pathIn(object: JsonObject) {
  const id = kindOf(object);
  if (id.kind === "ConfigMap") return isObject(object.data) ? sourceIn(new Field(object), id)?.field.path : undefined;
  if (id.kind !== "") return undefined;
  return "tiers" in object || "actions" in object ? [] : sourceIn(new Field(object), HelmValues)?.field.path;
}

export function describeText(object: JsonObject, { releases }: Target): DescribedText | undefined {
  const path = pathIn(object);
  return path && { path, schema: configuration(releases?.volcano ?? NEWEST_RELEASE) };
}
