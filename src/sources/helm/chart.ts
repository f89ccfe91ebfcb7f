// A chart's files, with those of the charts that it depends on.

import { basename, dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { buildLimit } from "../../config/build-rules.ts";
import { scalarText } from "../../util/json.ts";
import { lazy } from "../../util/lazy.ts";
import { BuildFailure, failureAt, invalidAt, missingAt, syntaxFaults } from "../build/fault.ts";
import type { Job } from "../build/job.ts";
import { MAX_INCLUDE_DEPTH, MAX_INCLUSIONS, MAX_TOOL_OUTPUT_MIB } from "../build/limits.ts";
import { type Place, slashPath, type TreeFile, walkTree } from "../build/tree.ts";
import type { Written } from "../build/written.ts";
import { pullChart } from "./pull.ts";

/** Helm fetches or reads whatever a `$ref` of `values.schema.json` names. */
const SCHEMA_REFERENCE =
  /"\$(?:ref|dynamicRef)"\s*:\s*"([^#"][^"]*)|"\$schema"\s*:\s*"(?!https?:\/\/json-schema\.org\/)([^"]+)/g;

/** The only file of a chart that is packed. */
export const PACKED = "charts/packed.tgz";

export interface Chart {
  readonly metadata: Written;
  /** By their paths in the chart. */
  readonly files: ReadonlyMap<string, TreeFile>;
  /** The addresses and files that its schemas refer to. */
  readonly schemaReferences: readonly string[];
  /** The text of all its templates, to tell what it asks of the cluster. */
  templates(): string;
}

/** The text of a packed chart. It is only searched, so its files need not be told apart. */
function unpacked(file: TreeFile): string {
  try {
    return gunzipSync(file.bytes(), { maxOutputLength: MAX_TOOL_OUTPUT_MIB * 2 ** 20 }).toString("latin1");
  } catch {
    return "";
  }
}

function ownFiles(job: Job, { tree, path: folder }: Place, reference: Written): Map<string, TreeFile> {
  const files = new Map<string, TreeFile>();
  job.watch(folder);
  for (const path of walkTree(tree, folder)) {
    const [name, type] = [slashPath(folder, path), tree.typeOf(path)];
    if (type === "outside") throw new BuildFailure(missingAt(tree, reference.derive(name), folder, path));
    if (type === "file") files.set(name, job.read(tree, path, "templates"));
  }
  return files;
}

function findDependency(job: Job, { tree, path }: Place, metadata: Written, entry: Written): Promise<Place> | Place {
  const [name, repository] = [entry.get("name").text, entry.get("repository")];
  if (repository.text === "") throw failureAt(entry, "this dependency is not in `charts/`, and has no `repository`");
  if (repository.text.startsWith("file://")) {
    return { tree, path: job.resolve(tree, path, repository, repository.text.slice("file://".length)) };
  }
  const lock = join(path, "Chart.lock");
  const locked = tree.typeOf(lock) === "file" ? tree.file(lock).documents()[0] : metadata;
  const pinned = locked?.get("dependencies").items.find((one) => one.get("name").text === name) ?? entry;
  const version = scalarText(pinned.get("version").value);
  return pullChart(job, { repository: repository.text, name, version, reference: entry });
}

function hasSubchart(files: ReadonlyMap<string, TreeFile>, name: string): boolean {
  return [...files].some(([path, file]) =>
    /^charts\/[^/]+\/Chart\.yaml$/.test(path)
      ? file.documents()[0]?.get("name").text === name
      : /^charts\/[^/]+\.tgz$/.test(path) && basename(path).startsWith(name),
  );
}

async function withDependencies(job: Job, place: Place, reference: Written, above: readonly string[]) {
  if (above.includes(place.path)) throw failureAt(reference, "this chart depends on itself");
  const files =
    place.tree.typeOf(place.path) === "folder" ? ownFiles(job, place, reference) : new Map<string, TreeFile>();
  const described = files.get("Chart.yaml");
  if (!described) throw failureAt(reference, "this is no chart: it has no `Chart.yaml`");
  if (described.original) job.folders.add(dirname(described.original));
  const [metadata] = described.documents();
  const faults = metadata ? [] : syntaxFaults(described.content());
  if (faults.length > 0) throw new BuildFailure(...faults);
  if (!metadata) throw failureAt(described.content(), "`Chart.yaml` is empty");

  const listing = files.get("requirements.yaml")?.documents()[0] ?? metadata;
  for (const entry of listing.get("dependencies").items) {
    const name = basename(entry.get("name").text);
    if (hasSubchart(files, name)) continue;
    const found = await findDependency(job, place, listing, entry);
    const inner = await withDependencies(job, found, entry, [...above, place.path]);
    for (const [path, file] of inner.files) files.set(`charts/${name.replace(/^\.+/, "")}/${path}`, file);
    if (above.length >= MAX_INCLUDE_DEPTH || files.size > MAX_INCLUSIONS) {
      throw new BuildFailure(
        invalidAt(buildLimit, entry, `the chart has more than the limit of ${MAX_INCLUSIONS} files`),
      );
    }
  }
  return { metadata, files };
}

export async function loadChart(job: Job, place: Place, reference: Written): Promise<Chart> {
  const isPacked = place.tree.typeOf(place.path) === "file";
  const { metadata, files } = isPacked
    ? { metadata: reference.derive({}), files: new Map([[PACKED, job.read(place.tree, place.path)]]) }
    : await withDependencies(job, place, reference, []);
  const textsOf = (wanted: RegExp) =>
    [...files].flatMap(([path, file]) => {
      if (/(?:^|\/)charts\/[^/]+\.tgz$/.test(path)) return [unpacked(file)];
      return wanted.test(path) ? [file.content().text] : [];
    });
  return {
    metadata,
    files,
    schemaReferences: textsOf(/(?:^|\/)values\.schema\.json$/).flatMap((text) =>
      Array.from(text.matchAll(SCHEMA_REFERENCE), ([, target, dialect]) => target ?? dialect ?? ""),
    ),
    templates: lazy(() => textsOf(/(?:^|\/)templates\//).join("\n")),
  };
}
