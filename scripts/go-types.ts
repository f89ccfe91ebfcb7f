// Writes the table of how Go encodes each built-in kind, which OpenAPI does not say.
//   npm run go-types -- GOMODCACHE [--check]
// The module cache holds api, apimachinery, apiextensions-apiserver and kube-aggregator of k8s.io, at v0.NN.0.
import { parseArgs } from "node:util";
import type { GoFieldFacts, GoTypesFile } from "../src/packs/kubernetes/api/go-encoding.ts";
import { DEFAULT_RELEASE, kubernetesTable, NEWEST_RELEASE } from "../src/packs/kubernetes/table.ts";
import { apiVersionOf, type KindId } from "../src/schema/definition.ts";
import type { Json } from "../src/util/json.ts";
import { writeGenerated } from "./generated.ts";
import { type GoField, GoSource } from "./go-types/source.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { check: { type: "boolean" } } });
const [moduleCache] = positionals;
if (moduleCache === undefined) throw new Error("usage: npm run go-types -- GOMODCACHE [--check]");

const PACKAGES: Readonly<Record<string, string>> = {
  "": "k8s.io/api/core",
  "internal.apiserver.k8s.io": "k8s.io/api/apiserverinternal",
  "apiextensions.k8s.io": "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions",
  "apiregistration.k8s.io": "k8s.io/kube-aggregator/pkg/apis/apiregistration",
};

/** The zero values of the structs that encode themselves. Any other such struct is null. */
const OWN_ZEROS: Readonly<Record<string, Json>> = { Quantity: "0", IntOrString: 0, Duration: "0s" };

const typeOfKind = ({ group, version, kind }: KindId) =>
  `${PACKAGES[group] ?? `k8s.io/api/${group.split(".")[0]}`}/${version}.${kind}`;

/** A release's own word counts before that of a newer one, and then of an older one. */
const sources = [DEFAULT_RELEASE, NEWEST_RELEASE, 35, 33, 32, 31, 30].map((minor) => new GoSource(moduleCache, minor));

function underlying(type: string): string {
  const declared = sources.map((source) => source.declarationOf(type)).find(Boolean);
  return typeof declared === "string" ? underlying(declared) : type;
}

/** The fields that a struct has in any release, with those of inlined structs. */
function fieldsOf(type: string): GoField[] {
  const declared = sources.map((source) => source.declarationOf(type));
  const all = declared.flatMap((fields) => (typeof fields === "object" ? fields : []));
  const own = all.filter(
    ({ key, type }, i) => i === all.findIndex((other) => other.key === key && (key || other.type === type)),
  );
  return own.flatMap((field) => (field.key ? [field] : fieldsOf(field.type)));
}

const structs: Record<string, GoFieldFacts>[] = [];
const indexes = new Map<string, number>();

function indexOf(type: string): number | undefined {
  const known = indexes.get(type);
  const fields = known === undefined ? fieldsOf(type) : [];
  if (fields.length === 0) return known;
  const struct: Record<string, GoFieldFacts> = {};
  indexes.set(type, structs.push(struct) - 1);
  for (const field of fields) {
    const facts = factsOf(field);
    if (Object.values(facts).some((fact) => fact !== undefined)) struct[field.key] = facts;
  }
  return indexes.get(type);
}

function zeroOf(type: string): Json {
  if (type === "string") return "";
  if (type === "bool") return false;
  if (/^(?:u?int|float)\d*$/.test(type)) return 0;
  return fieldsOf(type).length > 0 ? {} : (OWN_ZEROS[type.slice(type.lastIndexOf(".") + 1)] ?? null);
}

function factsOf({ type: written, options }: GoField): GoFieldFacts {
  const isPointer = written.startsWith("*");
  const type = underlying(written.replace(/^\*/, ""));
  const [container = "", element = ""] = /^(\[\]|map\[[^\]]+\]|)\*?(.*)$/.exec(type)?.slice(1) ?? [];
  const isStruct = !isPointer && container === "" && type.includes(".");
  const isOmitted = options.includes("omitzero") || (options.includes("omitempty") && !isStruct);
  const struct = indexOf(underlying(element));
  return {
    zero: isOmitted ? undefined : isPointer ? null : zeroOf(type),
    pointer: isPointer || undefined,
    [container.startsWith("map") ? "values" : "struct"]: struct,
  };
}

const CRD = { group: "apiextensions.k8s.io", version: "v1", kind: "CustomResourceDefinition" };
const kinds: GoTypesFile["kinds"] = Object.fromEntries(
  [...kubernetesTable.kinds(), CRD].map((id) => {
    const index = indexOf(typeOfKind(id));
    if (index === undefined) throw new Error(`${moduleCache} has no type ${typeOfKind(id)}`);
    return [`${apiVersionOf(id)}/${id.kind}`, index];
  }),
);

const rows = structs.map((struct) => JSON.stringify(struct)).join(",\n");
writeGenerated(
  { "tables/go-types.json": `{"kinds":${JSON.stringify(kinds, undefined, 1)},"structs":[\n${rows}\n]}\n` },
  { check: values.check, command: `npm run go-types -- ${moduleCache}` },
);
