import { readFileSync, statSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { readQuietly } from "../manifest/read.ts";
import { publicForm } from "../net/address.ts";
import type { Downloader } from "../net/downloader.ts";
import { LIMITS, tooLarge } from "../net/limits.ts";
import { decodeText } from "../util/bytes.ts";
import { describeError } from "../util/errors.ts";
import { isObject, type JsonObject } from "../util/json.ts";
import { leaves, repositoryOf } from "../util/repository.ts";

/** A file without any of these would admit everything. */
const SIGNS_OF_SCHEMA = ["type", "properties", "$ref", "allOf", "anyOf", "oneOf", "if", "definitions", "$defs"];

/** A file that a `$ref` leads to may be a bare map of `parts`. */
type Role = "schema" | "parts";

const isLocal = (url: URL) => url.protocol === "file:" && url.host === "";

export const nameOf = (url: URL) => (isLocal(url) ? relative(".", fileURLToPath(url)) : publicForm(url));

/** Its errors quote nothing of the text: a comment may name any file. */
function parseSchema(text: string, role: Role): JsonObject {
  const [json] = readQuietly(text);
  if (isObject(json) && json.kind === "CustomResourceDefinition") throw new Error("it is a CRD: give it to `--crds`");
  if (isObject(json) && (role === "parts" || SIGNS_OF_SCHEMA.some((key) => key in json))) return json;
  throw new Error("it is not a JSON Schema");
}

function readLocal(url: URL, role: Role): JsonObject | undefined {
  const stats = statSync(url, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Error("it is not a regular file");
  if (stats.size > LIMITS.bytes) throw tooLarge(LIMITS.bytes);
  return parseSchema(decodeText(readFileSync(url)), role);
}

/** Gives the schema file at an address, or `undefined` if there is none. Its errors name the file. */
export type ReadSchema = (url: URL, role: Role) => Promise<JsonObject | undefined>;

/** A reader of what a file names, be it by a comment, a `$ref` or a link: nothing local outside that file's repository. */
export const confinedTo =
  (origin: string | URL, read: ReadSchema): ReadSchema =>
  async (url, role) => {
    const from = typeof origin === "string" ? origin : isLocal(origin) ? fileURLToPath(origin) : ".";
    if (!isLocal(url) || !leaves(repositoryOf(from), fileURLToPath(url))) return read(url, role);
    throw new Error(`${nameOf(url)} is not read, since it is outside the repository`);
  };

export const schemaReader =
  (downloader: Downloader): ReadSchema =>
  async (url, role) => {
    const file = new URL(url);
    file.hash = "";
    try {
      return isLocal(file) ? readLocal(file, role) : await downloader.get(file, (text) => parseSchema(text, role));
    } catch (error) {
      throw new Error(`cannot ${isLocal(file) ? "read" : "download"} ${nameOf(file)}: ${describeError(error)}`);
    }
  };
