// What a deployer will delete, because the change takes it out of its source.
import { join, relative, resolve } from "node:path";
import { groupKind, kindOf } from "../../admission/kind.ts";
import { settle } from "../../admission/settle.ts";
import { pruned } from "../../config/change-rules.ts";
import type { Policy } from "../../config/policy.ts";
import { forbidden } from "../../field/problem.ts";
import { reportedBy } from "../../field/rule-info.ts";
import { diskFiles } from "../../sources/files.ts";
import { KUSTOMIZATION_NAMES } from "../../sources/kustomize/references.ts";
import { type Manifest, textFile } from "../../sources/source.ts";
import { foldersHolding } from "../../util/files.ts";
import { identify, type Judgement, resultOf } from "../results.ts";
import { silencerOf } from "../silence.ts";
import type { Judged } from "../workspace.ts";
import type { Comparison } from "./comparison.ts";
import type { Placed } from "./pairs.ts";

const HELP = "if that is not meant, put it back; to keep it unmanaged, first merge a change that turns its pruning off";

/** The object's own file if that is still there, or else the nearest one that may have listed it. */
function fileFor({ manifest, source }: Placed): string {
  const { name } = manifest.start().file;
  const kustomizations = [...foldersHolding(resolve(name))].flatMap((folder) =>
    KUSTOMIZATION_NAMES.map((file) => relative(".", join(folder, file))),
  );
  const isThere = (file: string) => diskFiles.typeOf(file) === "file" && !diskFiles.escapes(name, file);
  return [name, ...kustomizations, source.path].find(isThere) ?? name;
}

/** The old object, placed in a file of today: on its own first line if that is unchanged, or else at the top. */
function asGone(old: Placed): Manifest {
  const { file: then, offset: start } = old.manifest.start();
  const name = fileFor(old);
  const file = textFile(name, diskFiles.typeOf(name) === "file" ? diskFiles.read(name) : "");
  const offset = file.text === then.text ? start : 0;
  // An empty piece has no excerpt, which could only show another object.
  const place = { file, span: { offset, length: 1 }, piece: { offset, length: 0 }, editable: false };
  return { object: old.manifest.object, findings: [], start: () => ({ file, offset }), locate: () => place };
}

/** A warning for each pruned object whose loss a pack knows to hurt. */
export function* prunedIn({ cluster, changes }: Comparison, policy: Policy): Iterable<Judged> {
  const losses = cluster.engine.packs.flatMap(({ losses = [] }) => losses);
  for (const { before, after } of changes()) {
    if (after || !before?.manifest.applying?.prunes) continue;
    const id = kindOf(before.manifest.object);
    const loss = losses.find(({ kind }) => groupKind(kind) === groupKind(id));
    if (!loss || policy.skips(id)) continue;
    const { source } = before;
    const manifest = asGone(before);
    const message = `this change takes the ${id.kind} out of its source, so it will be deleted, ${loss.consequence}`;
    const finding = reportedBy(pruned, forbidden({ path: [] }, message, { help: HELP }));
    const how = { levelOf: policy.levelsIn(() => manifest.start().file.name), isSilenced: silencerOf(manifest) };
    const judgement: Judgement = { identity: identify(manifest.object), ...settle([[finding]], how) };
    const result = resultOf(manifest, judgement, { root: source.root, cluster: cluster.unit.name });
    yield { cluster, source, manifest, judgement, result: { ...result, operation: "DELETE" } };
  }
}
