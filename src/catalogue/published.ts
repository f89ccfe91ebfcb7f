import { schemaless } from "../admission/storage.ts";
import type { Caveat } from "../field/caveat.ts";
import { pathSegmentFault } from "../field/names.ts";
import { valueAt } from "../field/path.ts";
import { type Finding, invalid } from "../field/problem.ts";
import { reportedBy } from "../field/rule-info.ts";
import { apiVersionOf, type KindDefinition, type KindId } from "../schema/definition.ts";
import { RULES } from "../schema/rules.ts";
import { describeError } from "../util/errors.ts";
import type { JsonObject } from "../util/json.ts";
import { nameOf, type ReadSchema } from "./files.ts";
import { asStructural } from "./structural.ts";

/** As catalogues name their files: `helmrelease_v2.json`. */
const KIND_AND_VERSION = /\/([a-z\d]+)_(v\d[a-z\d]*)\.json$/;

/** A schema from a catalogue or a comment, ready for use. */
export interface Published {
  /** False if it says, or its file's name does, that it is about something else. */
  describes(id: KindId): boolean;
  define(id: KindId, object: JsonObject): KindDefinition;
  /** Says, in a finding, that such a schema may be out of date. */
  qualify(finding: Finding): Finding;
}

export const unavailable = (why: string) =>
  reportedBy(RULES.unavailable, invalid({ path: ["kind"] }, why, { help: "the object was not checked" }));

const UNKNOWN_SCOPE: Caveat = {
  because: "a cluster-scoped kind ignores its namespace, and a JSON Schema does not tell which kinds those are",
  applies: ({ rule }) => rule === RULES.namespace.id,
};

function qualify(finding: Finding, url: URL): Finding {
  const mayBeNew = finding.rule === RULES.unknownField.id || finding.rule === RULES.enum.id;
  if (!mayBeNew || finding.help || finding.path[0] === "metadata") return finding;
  return { ...finding, help: `${nameOf(url)} may be older than your cluster's CRD; \`--crds\` wins over it` };
}

/** Some faults of a schema show only when it is run. */
async function ordinaryCheck(url: URL, json: JsonObject, read: ReadSchema): Promise<KindDefinition["check"]> {
  const unusable = (error: unknown) => `cannot use ${nameOf(url)}: ${describeError(error)}`;
  const { compileOrdinary } = await import("./ordinary/index.ts");
  const check = await compileOrdinary(url, json, read).catch((error) => {
    throw new Error(unusable(error));
  });
  return (object, old) => {
    try {
      return check(object, old);
    } catch (error) {
      return [unavailable(unusable(error))];
    }
  };
}

/** `undefined` if there is no file at the address. */
export async function loadPublished(url: URL, read: ReadSchema): Promise<Published | undefined> {
  const json = await read(url, "schema");
  if (!json) return undefined;
  const schema = url.hash === "" ? asStructural(json) : undefined;
  const judge = schema ? { schema } : { check: await ordinaryCheck(url, json, read) };
  const [apiVersions, kinds] = ["apiVersion", "kind"].map((field) => {
    const only = valueAt(json, ["properties", field, "const"]) ?? valueAt(json, ["properties", field, "enum"]);
    return only === undefined ? undefined : [only].flat();
  });
  const [, kind, version] = KIND_AND_VERSION.exec(url.pathname) ?? [];
  // Nearly every kind has the subresource, with which a manifest's `status` is ignored. None that requires it can.
  const statusSubresource = ![json.required].flat().includes("status");
  // A schema that spells out `metadata` may be an aggregated API's, such as OpenShift's, whose names are freer.
  const isFromCrd = [["$ref"], ["properties", "uid"]].every((at) => !valueAt(json, ["properties", "metadata", ...at]));
  const nameForm = isFromCrd ? undefined : pathSegmentFault;
  return {
    describes: (id) =>
      (kind === undefined || (kind === id.kind.toLowerCase() && version === id.version)) &&
      (apiVersions?.includes(apiVersionOf(id)) ?? true) &&
      (kinds?.includes(id.kind) ?? true),
    define: (id, object) => ({
      ...schemaless(id, object),
      ...judge,
      statusSubresource,
      nameForm,
      caveats: () => [UNKNOWN_SCOPE],
    }),
    qualify: (finding) => qualify(finding, url),
  };
}
