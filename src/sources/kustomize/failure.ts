// Kustomize says what went wrong, but seldom where. This finds the line.
import { buildFailed } from "../../config/build-rules.ts";
import { quote } from "../../field/problem.ts";
import { didYouMean, type Help } from "../../field/suggest.ts";
import { notAnObject, repeatedKey } from "../../manifest/rules.ts";
import { inBrief, invalidAt, nearestName, readingFaults, syntaxFaults } from "../build/fault.ts";
import { descendantsOf, identityOf, type Written } from "../build/written.ts";
import type { Manifest } from "../source.ts";
import { patchesOf, replacementsOf } from "./patches.ts";
import { fieldsAt, GENERATORS } from "./references.ts";
import { fieldsOf, type Layer, type Scan } from "./scan.ts";

const FIELDS = [
  ...["apiVersion", "kind", "metadata", "resources", "components", "crds", "namespace", "namePrefix", "nameSuffix"],
  ...["labels", "commonLabels", "commonAnnotations", "patches", "patchesStrategicMerge", "patchesJson6902"],
  ...["images", "replicas", "replacements", "configMapGenerator", "secretGenerator", "generatorOptions"],
  ...["helmCharts", "helmGlobals", "configurations", "generators", "transformers", "buildMetadata", "sortOptions"],
  ...["name", "newName", "newTag", "digest", "count", "path", "patch", "target", "options", "pairs", "behavior"],
  ...["files", "literals", "envs", "includeSelectors", "includeTemplates", "labelSelector", "disableNameSuffixHash"],
];

/** What the layers hold, outermost first. */
function survey(scan: Scan) {
  const layers = [...scan.layers.values()];
  const at = (path: string) => layers.flatMap((layer) => fieldsOf(layer, path));
  const patches = layers.flatMap(patchesOf);
  const objectsOf = (layer: Layer) => [...layer.resources.keys()].flatMap((path) => scan.documentsOf(path));
  const documents = patches.flatMap((patch) => patch.documents);
  return {
    layers,
    at,
    patches,
    documents,
    objects: layers.flatMap(objectsOf),
    replacements: layers.flatMap(replacementsOf),
  };
}

type Explanation = readonly [place: Written | undefined, message: string, help?: Help | undefined];
type Explain = (found: ReturnType<typeof survey>, ...said: string[]) => Explanation;

const isNamed = (kind: string, name: string) => (one: Written) =>
  identityOf(one).kind === kind && identityOf(one).name === name;

function suggest(objects: readonly Written[], kind: string, name: string): string | undefined {
  const names = objects.map(identityOf).flatMap((one) => (one.kind === kind ? [one.name] : []));
  if (names.includes(name)) return "its `apiVersion` and `namespace` must match too";
  const meant = nearestName(name, names);
  return meant && `did you mean ${quote(meant)}?`;
}

/** An object as kustomize names it: `Deployment.v1.apps/web.[noNs]`. */
const ID = String.raw`(\w+)\.[^/\s]*/([^\s"']+?)\.(?:\[noNs\]|[\w-]+)(?=$|[\s"':;])`;

const EXPLANATIONS: readonly (readonly [RegExp, Explain])[] = [
  [
    /unknown field "([^"]+)"/,
    ({ layers }, key = "") => {
      const all = layers.flatMap(({ contents }) => contents.flatMap(descendantsOf));
      const places = all.filter(({ path }) => path.at(-1) === key).sort((a, b) => a.path.length - b.path.length);
      return [places[0], `a kustomization has no field ${quote(key)} here`, didYouMean(key, FIELDS)];
    },
  ],
  [
    /cannot unmarshal (\w+) into Go struct field \w+\.([\w.]+) of type (\S+)/,
    ({ layers, at }, type = "", path = "", wanted = "") => {
      const fields = layers.flatMap(({ contents }) => contents.map((content) => content.get(path)));
      const isOfType = ({ value }: Written) => (Array.isArray(value) ? "array" : typeof value).startsWith(type);
      const values = [...fields, ...at(path), ...at(path).flatMap(descendantsOf)];
      const form = wanted.startsWith("[]") ? "a list" : wanted === "string" ? "a string" : `of type ${wanted}`;
      return [
        values.find(isOfType),
        `${quote(path)} must be ${form}`,
        wanted === "string" ? "put it in quotes" : undefined,
      ];
    },
  ],
  [
    new RegExp(`no matches for (?:original )?Id ${ID}`),
    ({ documents, objects }, kind = "", name = "") => [
      documents.find(isNamed(kind, name))?.get("metadata", "name"),
      `this patch has no target: nothing builds a ${kind} named ${quote(name)}`,
      suggest(objects, kind, name),
    ],
  ],
  [
    new RegExp(`(?:from '([^']+)': may not add resource with an )?already registered id: ${ID}`),
    ({ at, objects }, entry = "", kind = "", name = "") => [
      at("resources").find(({ text }) => text === entry) ?? objects.findLast(isNamed(kind, name)),
      `the ${kind} ${quote(name)} is built twice`,
      "list it once, and change it with a patch",
    ],
  ],
  [
    /(?:doc is missing (?:path|key): "?|testing value |operation for path: ')(\/[^\s"':]*)/,
    ({ documents }, pointer = "") => [
      documents
        .flatMap((one) => one.items.map((operation) => operation.get("path")))
        .find(({ text }) => text === pointer),
      `this patch does not apply: its target does not have what it expects at ${quote(pointer)}`,
    ],
  ],
  [
    /Name:"([^"]+)".* does not exist; cannot merge or replace/,
    ({ at }, name = "") => [
      GENERATORS.flatMap(at).find((one) => one.get("name").text === name && one.get("behavior").exists),
      `no base generates ${quote(name)}, so there is nothing to merge with or replace`,
    ],
  ],
  [
    /resource with name (\S+) does not match a config/,
    ({ at, objects }, name = "") => [
      at("replicas.name").find(({ text }) => text === name),
      `nothing builds a workload named ${quote(name)}`,
      suggest(objects, "Deployment", name),
    ],
  ],
  [
    new RegExp(`nothing selected by ${ID}`),
    ({ replacements, objects }, kind = "", name = "") => [
      replacements.map((one) => one.get("source")).find((source) => source.get("name").text === name),
      `this replacement has no source: nothing builds a ${kind} named ${quote(name)}`,
      suggest(objects, kind, name),
    ],
  ],
  [
    /unable to find (?:or create )?field "([^"]+)" in replacement|fieldPath `([^`]+)` is missing/,
    ({ replacements }, inTarget, inSource) => [
      replacements
        .flatMap((one) => [...fieldsAt(one, "targets.fieldPaths"), ...fieldsAt(one, "source.fieldPath")])
        .find(({ text }) => text === (inTarget ?? inSource)),
      `this replacement names the field ${quote(inTarget ?? inSource)}, which its object does not have`,
    ],
  ],
  [
    /expected kind (!= )?'Component' for path '[^']*?([^'/]+)'/,
    ({ at }, isComponent, folder = "") => [
      at(isComponent ? "resources" : "components").find(({ text }) => text.replace(/\/$/, "").endsWith(folder)),
      `${quote(folder)} is ${isComponent ? "a Component" : "no Component"}`,
      `list it under \`${isComponent ? "components" : "resources"}\``,
    ],
  ],
  [
    /missing metadata\.name/,
    ({ objects }) => [
      objects.find((one) => identityOf(one).name === "" && !one.get("items").exists)?.get("metadata"),
      "kustomize needs a `metadata.name` in every object",
    ],
  ],
  [
    /unable to parse SM or JSON patch/,
    ({ documents }) => [
      documents.find((one) => !Array.isArray(one.value) && !(identityOf(one).kind && identityOf(one).name)),
      "a patch is a list of operations, or an object with `apiVersion`, `kind` and `metadata.name`",
    ],
  ],
];

/** Faults in the files themselves, of the kind that the complaint speaks of. */
function unreadable(scan: Scan, { layers, patches }: ReturnType<typeof survey>, complaint: string): Manifest[] {
  const resources = layers.flatMap((layer) =>
    [...layer.resources.keys()].flatMap((path) => scan.files.get(path)?.content() ?? []),
  );
  const all = [...resources, ...patches.map(({ content }) => content)];
  if (/already defined/.test(complaint))
    return all.flatMap((one) => readingFaults(one, ({ rule }) => rule === repeatedKey.id));
  if (/missing (?:Resource metadata|kind)|wrong node kind/i.test(complaint)) {
    return resources.flatMap((one) => readingFaults(one, ({ rule }) => rule === notAnObject.id));
  }
  return /yaml|unable to parse/i.test(complaint) ? all.flatMap(syntaxFaults) : [];
}

/** The innermost cause, without the chain of folders before it, or the configuration that kustomize prints whole. */
function causeOf(complaint: string): string {
  const error = complaint.slice(Math.max(0, complaint.search(/^error: /im))).replace(/^error: /i, "");
  return inBrief(error.replace(/with config: `[^`]*`/g, "").replace(/^.*recursed accumulation of path '[^']*': /s, ""));
}

/** The file of the innermost kustomization that the complaint names. */
function innermost(scan: Scan, complaint: string): Written | undefined {
  const folder = [...complaint.matchAll(/recursed accumulation of path '([^']*)'/g)].at(-1)?.[1];
  return (folder === undefined ? scan.root : scan.layers.get(folder))?.contents[0];
}

export function explainFailure(scan: Scan, complaint: string, fallback: Written): Manifest[] {
  const found = survey(scan);
  for (const [pattern, explain] of EXPLANATIONS) {
    const said = pattern.exec(complaint);
    const [place, message = "", help] = said ? explain(found, ...said.slice(1)) : [];
    if (place) return [invalidAt(buildFailed, place, message, help)];
  }
  const faults = unreadable(scan, found, complaint);
  if (faults.length > 0) return faults;
  const message = `kustomize cannot build this: ${causeOf(complaint)}`;
  return [invalidAt(buildFailed, innermost(scan, complaint) ?? fallback, message)];
}
