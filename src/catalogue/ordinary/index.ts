// Judges by a JSON Schema that no CRD could have. Only such a schema loads this module, and the library.

import { dereference, type Schema, type SchemaDraft, validate } from "@cfworker/json-schema";
import { valueAt } from "../../field/path.ts";
import type { Finding } from "../../field/problem.ts";
import { equal, isObject, type Json, type JsonObject, scalarText } from "../../util/json.ts";
import { nameOf, type ReadSchema } from "../files.ts";
import { adapt, type KeysInUse, plain } from "./adapt.ts";
import { Explainer } from "./explain.ts";

const MAX_FILES = 100;
/** For one object. References can make a small schema take exponential time. */
const MAX_REFERENCES_FOLLOWED = 100_000;

type Lookup = Record<string, Schema | boolean>;

/** Every schema of a file and of those that it refers to, by address. */
async function gather(start: URL, json: JsonObject, read: ReadSchema, keysInUse: KeysInUse): Promise<Lookup> {
  const lookup: Lookup = Object.create(null);
  const files = new Set([start.href.replace(/#.*/, "")]);
  for (const file of files) {
    const url = new URL(file);
    const found = files.size === 1 ? json : await read(url, "parts");
    if (!found) throw new Error(`it refers to ${nameOf(url)}, which does not exist`);
    const schema = adapt(plain(found), keysInUse) as Schema;
    const own: Lookup = dereference(schema, Object.create(null), url);
    // A file with an `$id` is known by that, and by where it was found.
    if (!own[file]) dereference({ ...schema, $id: "", id: "" }, own, url, "", false);
    Object.assign(lookup, own);
    for (const target of referencesIn(own).map((reference) => reference.replace(/#.*/, ""))) {
      if (lookup[target] !== undefined) continue;
      if (url.protocol === "https:" && target.startsWith("file:")) throw new Error("it refers to a local file");
      if (files.add(target).size > MAX_FILES) throw new Error(`it refers to more than ${MAX_FILES} files`);
    }
  }
  const dangling = [start.href, ...referencesIn(lookup)].find((reference) => lookup[reference] === undefined);
  if (dangling) throw new Error(`there is nothing at \`${new URL(dangling).hash}\` of ${nameOf(new URL(dangling))}`);
  return lookup;
}

const referencesIn = (lookup: Lookup): string[] =>
  Object.values(lookup).flatMap((schema) => (typeof schema === "object" && schema.__absolute_ref__) || []);

function metered(lookup: Lookup): Lookup {
  let followed = 0;
  return new Proxy(lookup, {
    get(schemas, address) {
      if (++followed > MAX_REFERENCES_FOLLOWED) throw new RangeError();
      return Reflect.get(schemas, address);
    },
  });
}

/** The API server drops a field that is null. Notes every key that stays. */
function withoutNulls(value: Json, keys: Set<string>): Json {
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item, keys));
  if (!isObject(value)) return plain(value);
  const entries = Object.entries(value).filter(([, child]) => child !== null);
  for (const [key] of entries) keys.add(key);
  return Object.fromEntries(entries.map(([key, child]) => [key, withoutNulls(child, keys)]));
}

/** A null may be what the schema asks for. On update, the API server lets a value stay as it is. */
function isExcused({ path, reason }: Finding, object: JsonObject, old: JsonObject | undefined): boolean {
  const judged = reason === "FieldValueRequired" ? path.slice(0, -1) : path;
  if (judged !== path && valueAt(object, path) === null) return true;
  return old !== undefined && equal(valueAt(object, judged), valueAt(old, judged));
}

/** The check throws if the schema turns out to be unusable. */
export async function compileOrdinary(url: URL, json: JsonObject, read: ReadSchema) {
  let keys = new Set<string>();
  const lookup = await gather(url, json, read, () => keys);
  const root = lookup[url.href] ?? true;
  // Up to draft 7, what stands beside a `$ref` does not count.
  const draft: SchemaDraft = /draft-0\d/.test(scalarText(json.$schema)) ? "7" : "2020-12";
  const follow = (schema: JsonObject) => lookup[String(schema.__absolute_ref__)] as Json;

  return (object: JsonObject, old: JsonObject | undefined): Finding[] => {
    keys = new Set();
    const instance = withoutNulls(object, keys) as JsonObject;
    try {
      const { errors } = validate(instance, root, draft, metered(lookup), false);
      const findings = new Explainer(instance, root as Json, follow).explain(errors);
      return findings.filter((finding) => !isExcused(finding, object, old));
    } catch (error) {
      throw error instanceof RangeError ? new Error("its references loop, or take too many steps") : error;
    }
  };
}
