import { dirname } from "node:path";
import { groupBy } from "../../util/collections.ts";
import { identityOf, type Written } from "../build/written.ts";
import { referencesOf } from "./references.ts";

interface InFile {
  readonly file: string;
  readonly object: Written;
}

const REMOTE_SOURCES = ["OCIRepository", "HelmRepository"];

/**
 * The files that hold only a release of a remote chart, or its source, where the two share a folder and nothing else
 * refers to either. No change outside the root that holds them can alter what they deploy.
 */
export function selfContained(objects: readonly InFile[]): Set<string> {
  const keyOf = ({ kind, name }: { kind: string; name: string }) => `${kind} ${name}`;
  const present = new Set(objects.map(({ file, object }) => `${dirname(file)} ${keyOf(identityOf(object))}`));
  const foreign = ({ file, object }: InFile) =>
    referencesOf(object)
      .filter(({ role }) => role !== "dependency")
      .map(({ identity }) => keyOf(identity))
      .filter((key) => !present.has(`${dirname(file)} ${key}`));
  const shared = new Set(objects.flatMap(foreign));
  function isContained(one: InFile): boolean {
    const identity = identityOf(one.object);
    if (identity.kind !== "HelmRelease") return REMOTE_SOURCES.includes(identity.kind) && !shared.has(keyOf(identity));
    const sources = referencesOf(one.object).filter(({ role }) => role === "source");
    return foreign(one).length === 0 && sources.every(({ identity }) => REMOTE_SOURCES.includes(identity.kind));
  }
  return new Set(
    [...groupBy(objects, ({ file }) => file)].flatMap(([file, all]) => (all.every(isContained) ? file : [])),
  );
}
