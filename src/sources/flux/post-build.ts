// `postBuild`: Flux fills variables into the text of each built object, and only then reads it as YAML.

import { buildFailed, unknownVariable } from "../../config/build-rules.ts";
import { type Finding, invalid, notFound, quote } from "../../field/problem.ts";
import { reportedBy } from "../../field/rule-info.ts";
import { didYouMean } from "../../field/suggest.ts";
import { readDocuments } from "../../manifest/read.ts";
import { scalarText } from "../../util/json.ts";
import { lazy } from "../../util/lazy.ts";
import type { Cluster } from "../build/cluster.ts";
import { failureAt } from "../build/fault.ts";
import type { Job } from "../build/job.ts";
import { type Rendered, writtenOf } from "../build/rendered.ts";
import { descendantsOf, identityOf, type Written } from "../build/written.ts";
import { dataOf, isEncrypted } from "./data.ts";
import { envsubst, type Lookup, UNKNOWN } from "./envsubst.ts";

const DISABLED = /^ {4}kustomize\.toolkit\.fluxcd\.io\/substitute: disabled$/m;

const QUOTES_ARE_DROPPED =
  "Flux drops the quotes around a variable, so its value decides the type; for a string, put quotes in the value";

interface Variables {
  readonly values: Map<string, string | typeof UNKNOWN>;
  /** One of their sources is not in the repository, so any name may be set. */
  isOpen: boolean;
}

/** A root may read the ConfigMap that it deploys itself. */
function ownObject(built: readonly Rendered[], kind: string, name: string): Written | undefined {
  const mentions = built.filter(({ text }) => text.includes(`kind: ${kind}`) && text.includes(name));
  return mentions.flatMap(writtenOf).find((one) => identityOf(one).kind === kind && identityOf(one).name === name);
}

function variablesOf(job: Job, cluster: Cluster, declaration: Written, built: readonly Rendered[]): Variables {
  const postBuild = declaration.get("spec", "postBuild");
  const variables: Variables = { values: new Map(), isOpen: false };
  function set([name, written]: readonly [string, Written]): void {
    if (!/^[A-Za-z_]\w*$/.test(name)) throw failureAt(written, `Flux refuses ${quote(name)} as a variable's name`);
    const text = scalarText(written.value).replaceAll("\n", "");
    const isUnknown = isEncrypted(text) || cluster.holdsUnknown(text);
    variables.values.set(name, isUnknown ? UNKNOWN : text);
  }
  for (const reference of postBuild.get("substituteFrom").items) {
    const [kind, name] = [reference.get("kind").text, reference.get("name").text];
    const found = cluster.find(job, { ...identityOf(declaration), kind, name }) ?? ownObject(built, kind, name);
    if (found) [...dataOf(found)].forEach(set);
    else variables.isOpen = true;
  }
  postBuild.get("substitute").entries.forEach(set);
  for (const [name, value] of postBuild.exists ? cluster.variables : []) {
    if (typeof variables.values.get(name) !== "string") variables.values.set(name, value);
  }
  return variables;
}

/** The first field that holds a text, and where in it. */
function placeOf(object: Written | undefined, pattern: RegExp | string) {
  const search = (text: string) => (typeof pattern === "string" ? text.indexOf(pattern) : text.search(pattern));
  for (const { text, path } of object ? descendantsOf(object) : []) {
    if (search(text) >= 0) return { path, within: { offset: search(text), length: 2 } };
    if (search(String(path.at(-1))) >= 0) return { path };
  }
  return { path: [] };
}

function substitute(rendered: Rendered, { values, isOpen }: Variables, cluster: Cluster): Rendered {
  const { text, describe } = rendered;
  const before = lazy(() => writtenOf(rendered)[0]);
  const unset = new Set<string>();
  const lookup: Lookup = (name, hasDefault) => {
    const value = values.get(name) ?? (isOpen && !hasDefault ? UNKNOWN : undefined);
    if (value === UNKNOWN) cluster.unknownVariables.add(name);
    if (value === undefined && !hasDefault) unset.add(name);
    return value;
  };
  const findings: Finding[] = [];
  function refuse(written: string, message: string, help: string): void {
    const { path, within } = placeOf(before(), written);
    findings.push(reportedBy(buildFailed, invalid({ path }, message, { help, within })));
  }
  let filled = envsubst(text, lookup, (start, why) =>
    refuse(start, `Flux cannot fill in ${quote(start)}: ${why}`, "write `$${` for text that is not Flux's"),
  );
  if (filled !== text && [...readDocuments(filled)].some(({ object }) => !object)) {
    refuse(
      "${",
      "once Flux has filled in its variables, this object is not YAML",
      "a value may need quotes of its own",
    );
    filled = text;
  }
  const isRefused = findings.length > 0;
  for (const name of isRefused ? [] : unset) {
    const { path, within } = placeOf(before(), new RegExp(`(?<!\\$)\\$\\{#?${name}(?!\\w)`));
    // Flux's own CRDs show its syntax in their descriptions.
    if (path.at(-1) === "description" && path.includes("openAPIV3Schema")) continue;
    const help = didYouMean(name, values.keys()) ?? "set it in `postBuild`, or write `$${` if it is not Flux's";
    const message = `the variable ${quote(name)} is not set, so Flux leaves it empty`;
    findings.push(reportedBy(unknownVariable, notFound({ path }, message, { help, within })));
  }
  const helpFor = ({ reason, path }: Finding) =>
    reason === "FieldValueTypeInvalid" &&
    before()
      ?.get(...path)
      .text.startsWith("${")
      ? QUOTES_ARE_DROPPED
      : undefined;
  return {
    text: filled,
    describe: (document, pristine) => ({
      ...describe(document, pristine),
      helpFor,
      findings: [...document.findings, ...findings],
      ...(isRefused && { object: undefined }),
    }),
  };
}

export function postBuild(job: Job, cluster: Cluster, declaration: Written, built: Rendered[]): Rendered[] {
  const variables = variablesOf(job, cluster, declaration, built);
  const isAlways = declaration.get("spec", "postBuild", "substituteStrategy").text === "Always";
  if (variables.values.size === 0 && !variables.isOpen && !isAlways) {
    // The Kustomization itself may bring an unknown value, in a patch or as its namespace.
    return cluster.holdsUnknownIn(declaration) ? built.map(cluster.withUnknowns) : built;
  }
  const isFilled = ({ text }: Rendered) => /\$[${]/.test(text) && !DISABLED.test(text);
  return built.map((one) => (isFilled(one) ? cluster.withUnknowns(substitute(one, variables, cluster)) : one));
}
