import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Catalogue } from "../admission/catalogue.ts";
import { LAST_APPLIED } from "../admission/last-applied.ts";
import { metadataText } from "../admission/metadata.ts";
import type { Registry } from "../admission/registry.ts";
import { textAt, valueAt } from "../field/path.ts";
import { Crd } from "../packs/crd/kind.ts";
import { references } from "../packs/crd/schema/keywords.ts";
import { apiVersionOf, type KindId } from "../schema/definition.ts";
import { writeAtomically } from "../util/atomic-write.ts";
import { describeError, UsageError } from "../util/errors.ts";
import { isObject, type JsonObject, stringify } from "../util/json.ts";
import type { Connection } from "./connection.ts";
import type { Resource } from "./discovery.ts";
import { ClusterError } from "./read-error.ts";

export const CRDS: Resource = { ...Crd, plural: "customresourcedefinitions", namespaced: false, verbs: ["list"] };

/** One CRD can be a megabyte. */
export const CRD_PAGE_SIZE = 50;

const MAX_STEM_LENGTH = 200;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)\./;

export const definedBy = (crd: JsonObject): KindId => ({
  group: textAt(crd, "spec", "group"),
  version: "",
  kind: textAt(crd, "spec", "names", "kind"),
});

export const definesKindWithRules = (crd: JsonObject, registry: Registry) =>
  Object.values(registry.hooksOf(definedBy(crd)).steps).some(({ rules }) => rules.length > 0);

/** Why the objects of a CRD must not be asked for, if so. */
export function hazardOf(crd: JsonObject, catalogue: Catalogue): ClusterError | undefined {
  if (!catalogue.faultsOf(crd).some(({ rule }) => rule === references.id)) return undefined;
  return new ClusterError("unavailable", "its CRD holds a `$ref`, which can crash the API server");
}

/** Enough to tell that a CRD exists and which names it holds. Without its group it defines no kind. */
export function outlineOf(crd: JsonObject): JsonObject {
  return {
    apiVersion: apiVersionOf(Crd),
    kind: Crd.kind,
    metadata: { name: metadataText(crd, "name"), uid: metadataText(crd, "uid") },
    spec: { names: valueAt(crd, ["spec", "names"]) ?? {} },
    status: { acceptedNames: valueAt(crd, ["status", "acceptedNames"]) ?? {} },
  };
}

/** Without what the server keeps for itself, so that a file changes only when its CRD does. */
function asManifest(crd: JsonObject): JsonObject {
  const { labels, annotations } = isObject(crd.metadata) ? crd.metadata : {};
  const { [LAST_APPLIED]: _, ...kept } = isObject(annotations) ? annotations : {};
  const metadata = {
    name: metadataText(crd, "name"),
    ...(isObject(labels) && { labels }),
    ...(Object.keys(kept).length > 0 && { annotations: kept }),
  };
  return { apiVersion: apiVersionOf(Crd), kind: Crd.kind, metadata, spec: crd.spec ?? {} };
}

function fileNameOf(name: string): string {
  const stem = name.replace(/^\.|[^a-z0-9.-]/g, "_").slice(0, MAX_STEM_LENGTH);
  if (stem === name && name !== "" && !WINDOWS_DEVICE.test(name)) return `${name}.json`;
  return `${createHash("sha256").update(name).digest("hex").slice(0, 12)}-${stem}.json`;
}

function save(folder: string, crd: JsonObject): void {
  const file = join(folder, fileNameOf(metadataText(crd, "name")));
  try {
    mkdirSync(folder, { recursive: true });
    writeAtomically(file, `${stringify(asManifest(crd), 2)}\n`);
  } catch (error) {
    throw new UsageError(`cannot write ${file}: ${describeError(error)}`);
  }
}

/** Saves each CRD as it arrives, and gives their number. It removes no file. */
export async function pullCrds(connection: Connection, folder: string, onSaved: (count: number) => void) {
  let count = 0;
  try {
    for await (const { items } of connection.list(CRDS, { pageSize: CRD_PAGE_SIZE })) {
      for (const crd of items) {
        save(folder, crd);
        onSaved(++count);
      }
    }
  } catch (error) {
    if (!(error instanceof ClusterError)) throw error;
    const saved = count > 0 ? `; ${folder} is incomplete` : "";
    throw new UsageError(`cannot list the CRDs at ${connection.server}: ${error.message}${saved}`);
  }
  return count;
}
