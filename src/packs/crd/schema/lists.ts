import type { Field } from "../../../field/field.ts";
import { forbidden, invalid, notOneOf, type Problem, quote, required } from "../../../field/problem.ts";
import { didYouMean } from "../../../field/suggest.ts";
import type { Schema } from "../../../schema/schema.ts";
import { repeats } from "../../kubernetes/checks.ts";
import type { SiteRule } from "./sites.ts";

const LIST_TYPE = "x-kubernetes-list-type";
const MAP_TYPE = "x-kubernetes-map-type";
const KEYS = "x-kubernetes-list-map-keys";

/** A keyword that must have one value, because of what `cause` names. */
export function mustBe(keyword: Field<string>, wanted: string, cause: string): Problem[] {
  if (keyword.value === wanted) return [];
  return [(keyword.value ? invalid : required)(keyword, `${cause} needs \`${keyword.step}: ${wanted}\``)];
}

function* checkWord(field: Field<Schema>, word: Field<string>, type: string, words: string[]): Iterable<Problem> {
  if (word.value === undefined) return;
  yield* mustBe(field.get("type"), type, quote(word.step));
  if (!words.includes(word.value)) yield notOneOf(word, word.value, words);
}

function* checkMapList(list: Field<Schema>, inBranch: boolean): Iterable<Problem> {
  const keys = list.get(KEYS).items();
  const item = list.get("items");
  if (keys.length === 0) yield required(list.get(KEYS), `a \`map\` list needs \`${KEYS}\``);
  // The rule on structure reports an array without `items`, unless it is in a branch.
  if (!item.present && (inBranch || list.value?.type !== "array")) yield required(item, "a `map` list needs `items`");
  if (!item.present || Array.isArray(item.value)) return;
  if (item.value?.type !== "object") {
    yield invalid(item.get("type"), "the items of a `map` list must have `type: object`");
    return;
  }
  const properties = Object.keys(item.value.properties ?? {});
  for (const key of keys) {
    const name = key.value ?? "";
    const property = item.get("properties").entry(name);
    if (!property.present) {
      yield invalid(key, `the key ${quote(name)} is not a property of the items`, {
        help: didYouMean(name, properties),
      });
    } else if (property.value?.type === "object" || property.value?.type === "array") {
      yield invalid(property.get("type"), `${quote(name)} is a key of its list, so it must be a scalar`);
    }
  }
  for (const key of repeats(keys, ({ value }) => value)) yield invalid(key, `the key ${quote(key.value)} is repeated`);
}

export const listTypes: SiteRule = {
  id: "crd/list-type",
  upstream: { function: "ValidateCustomResourceDefinitionOpenAPISchema" },
  effect: "refused",
  summary: "A list or map type must suit its node, and a `map` list is keyed by scalar properties of its items.",
  *check({ field, schema, inBranch }) {
    if ((schema[LIST_TYPE] ?? schema[MAP_TYPE] ?? schema[KEYS]) === undefined) return;
    yield* checkWord(field, field.get(MAP_TYPE), "object", ["atomic", "granular"]);
    yield* checkWord(field, field.get(LIST_TYPE), "array", ["atomic", "set", "map"]);
    if (schema[KEYS]?.length) yield* mustBe(field.get(LIST_TYPE), "map", quote(KEYS));
    if (schema[LIST_TYPE] === "map") yield* checkMapList(field, inBranch);
  },
};

export const setItems: SiteRule = {
  id: "crd/set-items",
  effect: "refused",
  summary: "The items of a set are scalars, or are atomic.",
  waivable: true,
  check({ field, schema: { type, items, [LIST_TYPE]: listType } }) {
    if (listType !== "set" || type !== "array" || !items) return [];
    const isSplit = items.type === "array" ? (items[LIST_TYPE] ?? "atomic") !== "atomic" : false;
    if (!isSplit && (items.type !== "object" || items[MAP_TYPE] === "atomic")) return [];
    const keyword = isSplit ? LIST_TYPE : MAP_TYPE;
    return [invalid(field.get("items").get(keyword), `the items of a set need \`${keyword}: atomic\``)];
  },
};

export const listKeys: SiteRule = {
  id: "crd/list-keys",
  upstream: { function: "validateMapListKeysMapSet" },
  effect: "refused",
  summary: "The items of a set or `map` list are never null, and the keys of a `map` list are always there.",
  waivable: true,
  *check({ field, schema: { items, [LIST_TYPE]: listType, [KEYS]: keys } }) {
    if (!items || (listType !== "set" && listType !== "map")) return;
    const item = field.get("items");
    if (items.nullable)
      yield forbidden(item.get("nullable"), `the items of a \`${listType}\` list cannot be \`nullable\``);
    const needed = new Set(items.required);
    for (const name of new Set(listType === "map" ? keys : [])) {
      const key = item.get("properties").entry(name);
      if (!key.value) continue;
      const isKey = `${quote(name)} is a key of its list`;
      if (!needed.has(name) && key.value.default === undefined) {
        yield required(key.get("default"), `${isKey}, so it must be required or have a default`);
      }
      if (key.value.nullable) yield forbidden(key.get("nullable"), `${isKey}, so it cannot be \`nullable\``);
    }
  },
};

export const compoundSets: SiteRule = {
  id: "crd/compound-set",
  isForDesigner: true,
  effect: "harms",
  since: 37,
  summary: "A set of objects or lists does not work with server-side apply or CEL, as the API server warns from 1.37.",
  *check({ field, schema: { items, [LIST_TYPE]: listType } }) {
    if (listType !== "set" || (items?.type !== "object" && items?.type !== "array")) return;
    yield invalid(
      field.get(LIST_TYPE),
      "server-side apply and CEL rules cannot handle a set whose items are no scalars",
      {
        help: "use `map` with keys, or `atomic`",
      },
    );
  },
};
