// Kustomize says nothing about a `target` or an image that matches nothing.
import { unmatchedName } from "../../config/build-rules.ts";
import { quote } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { invalidAt } from "../build/fault.ts";
import { identityOf, type Written } from "../build/written.ts";
import type { Manifest } from "../source.ts";
import { patchesOf } from "./patches.ts";
import { isPattern } from "./references.ts";
import { fieldsOf, type Scan } from "./scan.ts";

/** A shared patch often matches nothing on purpose, so only a name that is nearly that of something is reported. */
export function unmatchedNames(scan: Scan, output: string): Manifest[] {
  const layers = [...scan.layers.values()];
  const resources = layers.flatMap((layer) =>
    [...layer.resources.keys()].flatMap((path) => scan.files.get(path) ?? []),
  );
  const isNowhere = ({ text }: Written) =>
    text !== "" &&
    !isPattern(text) &&
    !output.includes(text) &&
    !resources.some((file) => file.content().text.includes(text));
  function warn(name: Written, what: string, candidates: readonly string[]): Manifest[] {
    const help = didYouMean(name.text, candidates);
    return help
      ? [invalidAt(unmatchedName, name, `no ${what} is named ${quote(name.text)}, so this changes nothing`, help)]
      : [];
  }
  function ofTarget(target: Written): Manifest[] {
    const kind = target.get("kind").text;
    const objects = resources.flatMap((file) => file.documents()).map(identityOf);
    return warn(
      target.get("name"),
      kind || "object",
      objects.flatMap((one) => (!kind || one.kind === kind ? one.name : [])),
    );
  }
  const own = layers.filter((layer) => fieldsOf(layer, "kind")[0]?.text !== "Component");
  const targets = own
    .flatMap(patchesOf)
    .flatMap(({ target }) => (target && isNowhere(target.get("name")) ? target : []));
  const renamed = layers.flatMap((layer) => fieldsOf(layer, "images.newName")).map(({ text }) => text);
  const images = own
    .flatMap((layer) => fieldsOf(layer, "images"))
    .filter((image) => isNowhere(image.get("name")) && !renamed.includes(image.get("name").text))
    .filter((image) => !image.get("newName").text || !output.includes(image.get("newName").text));
  return [
    ...targets.flatMap(ofTarget),
    ...images.flatMap((image) => warn(image.get("name"), "image", output.match(/(?<= image: )[^\s:@]+/g) ?? [])),
  ];
}
