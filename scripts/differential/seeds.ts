import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Path } from "../../src/field/path.ts";
import { readDocuments } from "../../src/manifest/read.ts";
import { isObject, type Json, type JsonObject } from "../../src/util/json.ts";

export const isCrd = ({ kind }: JsonObject) => kind === "CustomResourceDefinition";

export const metadataOf = ({ metadata }: JsonObject): JsonObject => (isObject(metadata) ? metadata : {});

export const titleOf = (object: JsonObject) => `${object.kind} ${metadataOf(object).name}`;

/** The valid manifests of a folder, CRDs first: the others may be their instances. */
export function readSeeds(folder: string): JsonObject[] {
  const files = readdirSync(folder).filter((file) => file.endsWith(".yaml"));
  const seeds = files.sort().flatMap((file) =>
    [...readDocuments(readFileSync(join(folder, file), "utf8"))].map(({ object, findings }) => {
      if (!object) throw new Error(`${file}: ${findings[0]?.message}`);
      return object;
    }),
  );
  return [...seeds.filter(isCrd), ...seeds.filter((seed) => !isCrd(seed))];
}

/** Every value below the root, with its path. */
export function* walk(value: Json, path: Path = []): Iterable<{ path: Path; value: Json }> {
  if (path.length > 0) yield { path, value };
  if (Array.isArray(value)) for (const [index, item] of value.entries()) yield* walk(item, [...path, index]);
  else if (isObject(value)) for (const [key, item] of Object.entries(value)) yield* walk(item, [...path, key]);
}
