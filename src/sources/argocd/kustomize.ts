// An Application's `kustomize` settings, which Argo CD writes into the kustomization before it builds.
import { join } from "node:path";
import type { JsonObject } from "../../util/json.ts";
import type { Place } from "../build/tree.ts";
import type { Written } from "../build/written.ts";

/** `old=new:tag`, `name:tag` or `name@digest`, as `kustomize edit set image` takes it. */
function imageOf(text: string): JsonObject {
  const [, old, name = "", newTag, digest] = /^(?:([^=]*)=)?(.*?)(?::([^:/@]+))?(?:@(.+))?$/s.exec(text) ?? [];
  return {
    name: old ?? name,
    ...(old && name !== "*" && { newName: name }),
    ...(newTag && { newTag }),
    ...(digest && { digest }),
  };
}

export function kustomizeAdditions(
  settings: Written,
  { tree, path }: Place,
  expand: (text: string) => string,
): Written[] {
  const add = (field: string, setting: Written) => settings.compose({ [field]: setting });
  const expanded = (map: Written) =>
    map.exists ? map.derive(Object.fromEntries(map.entries.map(([key, { text }]) => [key, expand(text)]))) : map;
  const [labels, annotations] = [settings.get("commonLabels"), settings.get("commonAnnotations")];
  const labelled = {
    pairs: expanded(labels).value ?? {},
    includeTemplates: settings.get("labelIncludeTemplates").isTrue,
  };
  const isThere = ({ text }: Written) =>
    !settings.get("ignoreMissingComponents").isTrue || tree.typeOf(join(path, text));
  const countOf = (one: Written) => ({ name: one.get("name").text, count: Number(one.get("count").value) });
  return [
    ...["namePrefix", "nameSuffix", "namespace", "patches"].map((field) => add(field, settings.get(field))),
    settings.get("labelWithoutSelector").isTrue
      ? add("labels", labels.derive([labelled]))
      : add("commonLabels", expanded(labels)),
    add("commonAnnotations", settings.get("commonAnnotationsEnvsubst").isTrue ? expanded(annotations) : annotations),
    ...settings.get("images").items.map((one) => add("images", one.derive([imageOf(expand(one.text))]))),
    ...settings.get("replicas").items.map((one) => add("replicas", one.derive([countOf(one)]))),
    ...settings
      .get("components")
      .items.filter(isThere)
      .map((one) => add("components", one.derive([one.text]))),
  ];
}
