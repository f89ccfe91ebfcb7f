import { metadataText } from "../../../admission/metadata.ts";
import { textAt, valueAt } from "../../../field/path.ts";
import { isObject, type JsonObject } from "../../../util/json.ts";

/** An object that a reference may name. The rest of it is read from its file when it is needed. */
export interface Named {
  readonly kind: string;
  readonly name: string;
  /** Empty if it has none, or leaves it to whoever applies it. */
  readonly namespace: string;
  readonly file: string;
  /** For a pod, or what makes pods. */
  readonly podLabels: JsonObject | undefined;
}

/** To be taken before the engine edits the object. */
export function namedIn(file: string, object: JsonObject): Named[] {
  const [kind, name] = [textAt(object, "kind"), metadataText(object, "name")];
  const labels = valueAt(object, [...(kind === "Pod" ? [] : ["spec", "template"]), "metadata", "labels"]);
  const podLabels = isObject(labels) ? { ...labels } : undefined;
  return name === "" ? [] : [{ kind, name, namespace: metadataText(object, "namespace"), file, podLabels }];
}
