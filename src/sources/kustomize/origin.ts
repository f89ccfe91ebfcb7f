// From an object that kustomize built back to the lines that made it.
import { dirname, resolve } from "node:path";
import { metadataText } from "../../admission/metadata.ts";
import { type Path, textAt, valueAt } from "../../field/path.ts";
import { readQuietly } from "../../manifest/read.ts";
import { equal, isObject, type JsonObject } from "../../util/json.ts";
import { lazy, memoize } from "../../util/lazy.ts";
import type { Rendered } from "../build/rendered.ts";
import { agrees, locationOf, type Trace, trace } from "../build/trace.ts";
import { identityOf, type Places, uneditable, type Written } from "../build/written.ts";
import { passedThrough } from "../helm/locate.ts";
import { fieldsAt, GENERATORS, textsAt, withoutKey } from "./references.ts";
import { fieldsOf, type Layer, type Scan } from "./scan.ts";
import { accountsFor, writesOf } from "./writers.ts";

const ORIGIN = "config.kubernetes.io/origin";
/** A diamond gives many ways to one file. */
const MAX_WAYS = 32;

/** Takes off the annotation that we asked kustomize for, and gives what it says. */
function takeOrigin({ metadata }: JsonObject, isKept: boolean): string {
  if (!isObject(metadata) || !isObject(metadata.annotations)) return "";
  const origin = textAt(metadata.annotations, ORIGIN);
  if (!isKept) delete metadata.annotations[ORIGIN];
  if (Object.keys(metadata.annotations).length === 0) delete metadata.annotations;
  return origin;
}

const whole = (layer: Layer): Layer[] => [...layer.components.flatMap(whole), layer];

/** For each way from `layer` down to one that `holds` an object: the layers that change it, in their order. */
function* waysTo(layer: Layer, holds: (layer: Layer) => boolean): Iterable<Layer[]> {
  if (holds(layer)) yield whole(layer);
  for (const base of layer.bases) for (const way of waysTo(base, holds)) yield [...way, ...whole(layer)];
  for (const [index, component] of layer.components.entries()) {
    const later = layer.components.slice(index + 1).flatMap(whole);
    for (const way of waysTo(component, holds)) yield [...way, ...later, layer];
  }
}

function namesAlong(way: readonly Layer[], first: string): string[] {
  const names = [first];
  for (const layer of way) {
    const [prefix, suffix] = ["namePrefix", "nameSuffix"].map((key) => fieldsOf(layer, key).at(-1)?.text ?? "");
    names.push(`${prefix}${names.at(-1)}${suffix}`);
  }
  return names;
}

type Identity = ReturnType<typeof identityOf>;

/** Prefixes, suffixes and hashes only add to a name, so the longest that is still in it is the likeliest. */
function likeliest(candidates: readonly Written[], built: Identity, identify = identityOf): Written | undefined {
  let [best, highest]: [Written | undefined, number] = [undefined, -1];
  for (const candidate of candidates) {
    const { kind, name, namespace } = identify(candidate);
    const ofName = built.name.includes(name) ? 2 * name.length : agrees(name, built.name) ? 1 : 0;
    const score = (kind === built.kind ? 1000 : 0) + ofName + (namespace === built.namespace ? 0.5 : 0);
    if (score > highest) [best, highest] = [candidate, score];
  }
  return best;
}

const objectsIn = memoize((documents: readonly Written[]) => {
  const all = documents.flatMap((one) => (one.get("kind").text.endsWith("List") ? one.get("items").items : [one]));
  const byName = new Map<string, Written[]>();
  for (const one of all) byName.set(identityOf(one).name, [...(byName.get(identityOf(one).name) ?? []), one]);
  return { all, byName };
});

/** A generator's entry as the object that it makes, so that each key leads to its literal or its file. */
function generated(layer: Layer, entry: Written, kind: string): Written {
  const literals = fieldsAt(entry, "literals").map((one) => [one.text.split("=", 1).join(""), one] as const);
  const files = fieldsAt(entry, "files").map((one) => {
    const key = one.text.includes("=") ? one.text.replace(/=.*/s, "") : one.text.replace(/.*\//, "");
    const content = kind === "ConfigMap" ? layer.files.get(withoutKey(one.text))?.content() : undefined;
    return [key, content ?? one] as const;
  });
  const [labels, annotations] = [entry.get("options", "labels"), entry.get("options", "annotations")];
  return entry.compose({
    kind: entry.derive(kind),
    metadata: entry.compose({ name: entry.get("name"), namespace: entry.get("namespace"), labels, annotations }),
    data: entry.compose(Object.fromEntries([...literals, ...files])),
  });
}

/** What an entry of `helmCharts` gives its chart. */
function valuesOf(layer: Layer, entry: Written): Written[] {
  const files = textsAt(entry, ["valuesFile", "additionalValuesFiles"]).flatMap(
    ({ text }) => layer.files.get(text) ?? [],
  );
  return [...files.flatMap((file) => file.documents()), ...fieldsAt(entry, "valuesInline")];
}

function baseOf(scan: Scan, origin: string, built: Identity) {
  const [said] = readQuietly(origin);
  if (textAt(said, "path")) {
    const file = resolve(scan.root.path, textAt(said, "path"));
    const { all, byName } = objectsIn(scan.documentsOf(file));
    const namesakes = byName.get(built.name)?.filter((one) => identityOf(one).kind === built.kind) ?? [];
    const base = likeliest(namesakes.length > 0 ? namesakes : all, built);
    return { base, holds: (layer: Layer) => layer.resources.has(file) };
  }
  const layer = scan.layers.get(dirname(resolve(scan.root.path, textAt(said, "configuredIn"))));
  const holds = (other: Layer) => other === layer;
  if (!layer) return { base: undefined, holds };
  if (textAt(said, "configuredBy", "kind").startsWith("HelmChart")) {
    const nameOf = (one: Written) => ({ ...built, name: one.get("releaseName").text || one.get("name").text });
    const base = likeliest(fieldsOf(layer, "helmCharts"), built, nameOf);
    return { base: base?.derive({}), holds, values: base && valuesOf(layer, base) };
  }
  const entries = fieldsOf(layer, GENERATORS[built.kind === "Secret" ? 1 : 0] ?? "");
  const entry = likeliest(entries, built, (one) => ({ ...built, name: one.get("name").text }));
  return { base: entry && generated(layer, entry, built.kind), holds };
}

/** The last patch that wrote the field, else the base, else whichever comes nearest to it. */
function writerOf(object: JsonObject, path: Path, inBase: Trace, writes: readonly Trace[]): Trace {
  const built = valueAt(object, path);
  if (path.length === 0 || (typeof built === "object" && inBase.short === 0 && equal(inBase.reached.value, built))) {
    return inBase;
  }
  const nearest = () => writes.reduce((best, write) => (write.short < best.short ? write : best), inBase);
  const writer = writes.findLast((write) => accountsFor(write, built)) ?? nearest();
  // A merge keeps the quotes of the value that it replaces.
  const isQuotedByBase = typeof built === "string" && typeof writer.reached.value !== "string";
  return isQuotedByBase && inBase.short === 0 && typeof inBase.reached.value === "string" ? inBase : writer;
}

/** `fallback` takes what cannot be traced. */
export function describerOf(scan: Scan, fallback: Written, keepsOrigin: boolean): Rendered["describe"] {
  return ({ object = {} }, pristine): Places => {
    const origin = takeOrigin(object, keepsOrigin);
    const [name, namespace] = [metadataText(object, "name"), metadataText(object, "namespace")];
    const identity = { kind: textAt(object, "kind"), name, namespace };
    const found = lazy(() => baseOf(scan, origin, identity));
    const base = () => found().base ?? fallback.derive({});
    const history = lazy(() => {
      const built = pristine();
      takeOrigin(built, keepsOrigin);
      const ways: { layers: Layer[]; names: string[] }[] = [];
      for (const layers of waysTo(scan.root, found().holds)) {
        if (ways.push({ layers, names: namesAlong(layers, identityOf(base()).name) }) >= MAX_WAYS) break;
      }
      const named = ways.filter(({ names }) => names.includes(name));
      const isMoved = ({ layers }: { layers: Layer[] }) =>
        layers.some((layer) => fieldsOf(layer, "namespace").some(({ text }) => text === namespace));
      const { layers = [], names = [] } = named.find(isMoved) ?? named[0] ?? ways[0] ?? {};
      return { built, layers, names: [...names, name] };
    });
    return {
      start: () => base().start(),
      locate(path, within) {
        const { built, layers, names } = history();
        const writes = layers.flatMap((layer) => writesOf(layer, { object: built, path, names }));
        const [inBase, value] = [trace(base(), built, path), valueAt(built, path)];
        const writer = writerOf(built, path, inBase, writes);
        const supplied = writer === inBase ? passedThrough(found().values ?? [], path, value) : undefined;
        return supplied ? uneditable(supplied.locate()) : locationOf(writer, value, within);
      },
    };
  };
}
