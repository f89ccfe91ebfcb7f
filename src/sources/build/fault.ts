// The two ways in which a root is not built: it is wrong, or it is beyond what can be known here.
import { basename, dirname, join } from "node:path";
import { buildFailed, missingPath } from "../../config/build-rules.ts";
import { type Finding, invalid, notFound, quote } from "../../field/problem.ts";
import { isError, type RuleInfo, reportedBy } from "../../field/rule-info.ts";
import { type Help, nearest } from "../../field/suggest.ts";
import { readDocuments } from "../../manifest/read.ts";
import { limit, syntax } from "../../manifest/rules.ts";
import { foldersHolding } from "../../util/files.ts";
import type { Manifest } from "../source.ts";
import { slashPath, type Tree } from "./tree.ts";
import { spanOf, uneditable, type Written } from "./written.ts";

const MAX_COMPLAINT_LENGTH = 300;

/** The deployer would fail too. Each fault is a manifest with a finding and no object. */
export class BuildFailure extends Error {
  readonly faults: readonly Manifest[];

  constructor(...faults: Manifest[]) {
    super(faults[0]?.findings[0]?.message);
    this.faults = faults;
  }
}

/** The message completes "not built, because it …", and is the same for all roots with that cause. */
export class NotBuilt extends Error {}

export const needsDownload = () => new NotBuilt("needs `--download`");

function faultAt(place: Written, finding: Finding): Manifest {
  return {
    object: undefined,
    findings: [{ ...finding, namedAs: place.path }],
    start: () => place.start(),
    locate: () => uneditable(place.locate()),
  };
}

export const invalidAt = (rule: RuleInfo, place: Written, message: string, help?: Help) =>
  faultAt(place, reportedBy(rule, invalid({ path: [] }, message, { help })));

export const failureAt = (place: Written, message: string, help?: Help) =>
  new BuildFailure(invalidAt(buildFailed, place, message, help));

/** A tool's own words, on one short line. */
export function inBrief(complaint: string): string {
  const line = complaint.replace(/\s+/g, " ").trim();
  return line.length > MAX_COMPLAINT_LENGTH ? `${line.slice(0, MAX_COMPLAINT_LENGTH)}…` : line;
}

/** The name that was probably meant: one that is misspelt, cut short or written out. */
export function nearestName(name: string, names: readonly string[]): string | undefined {
  const stem = (text: string) => text.replace(/\.\w+$/, "");
  const overlaps = (other: string) =>
    other !== name && stem(other) !== "" && (other.startsWith(stem(name)) || name.startsWith(stem(other)));
  return nearest(name, names) ?? names.find(overlaps);
}

export function nearestPath(tree: Tree, path: string): string | undefined {
  const missing = [path, ...foldersHolding(path)].find((step) => tree.typeOf(dirname(step)) === "folder");
  if (missing === undefined) return undefined;
  const names = tree.list(dirname(missing)).map((sibling) => basename(sibling));
  const meant = nearestName(basename(missing), names);
  return meant && join(dirname(missing), meant, path.slice(missing.length));
}

/** `reference` names `path` from the folder `from`, and no file or folder of the repository is there. */
export function missingAt(tree: Tree, reference: Written, from: string, path: string): Manifest {
  const isOutside = tree.typeOf(path) === "outside";
  const meant = isOutside ? undefined : nearestPath(tree, path);
  const message = `${quote(reference.text)} ${isOutside ? "is outside the repository" : "does not exist"}`;
  const help = meant && `did you mean ${quote(slashPath(from, meant))}?`;
  return faultAt(reference, reportedBy(missingPath, notFound({ path: [] }, message, { help })));
}

/** Where a text is not YAML. */
export function syntaxFaults(content: Written): Manifest[] {
  return readingFaults(content, (finding) => isError(finding) && [syntax.id, limit.id].includes(finding.rule));
}

/** The findings of reading a text that `counts` picks, as errors. */
export function readingFaults(content: Written, counts: (finding: Finding) => boolean): Manifest[] {
  return [...readDocuments(content.text)].flatMap((document) =>
    document.findings.filter(counts).map((finding) => {
      const place = spanOf(content, document.locate(finding.path, finding.within).span);
      return faultAt(place, { ...finding, severity: "error" });
    }),
  );
}
