// Where a catalogue keeps the schema of a kind, by kubeconform's and flux-schema's templates.

import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { dns1123LabelFault, dns1123SubdomainFault } from "../field/names.ts";
import { listOf, quote } from "../field/problem.ts";
import { isAddress } from "../net/address.ts";
import type { KindId } from "../schema/definition.ts";
import { UsageError } from "../util/errors.ts";
import { reading } from "../util/files.ts";
import { own } from "../util/json.ts";

const VARIABLE = /\{\{ *\.(\w+) *\}\}/g;
/** What flux-schema, and then kubeconform, append to a location that does not end in `.json`. */
const LAYOUTS = [
  "{{.Group}}/{{.Kind}}_{{.Version}}.json",
  "{{.NormalizedKubernetesVersion}}-standalone{{.StrictSuffix}}/{{.ResourceKind}}{{.KindSuffix}}.json",
];

function variablesOf({ group, version, kind }: KindId, minor: number | undefined, strict: boolean) {
  const [prefix = ""] = group.split(".");
  return {
    Group: group,
    GroupPrefix: prefix,
    Kind: kind.toLowerCase(),
    KindSuffix: `-${prefix}-${version}`,
    NormalizedKubernetesVersion: minor === undefined ? "master" : `v1.${minor}.0`,
    ResourceAPIVersion: version,
    ResourceKind: kind.toLowerCase(),
    StrictSuffix: strict ? "-strict" : "",
    Version: version,
  };
}

const fill = (template: string, variables: Readonly<Record<string, string>>) =>
  template.replace(VARIABLE, (written, name) => own(variables, name) ?? written);

function checkTemplate(template: string): void {
  const sample = variablesOf({ group: "g", version: "v", kind: "k" }, undefined, false);
  const unknown = /\{\{[^}]*\}*/.exec(fill(template, sample))?.[0];
  if (unknown) {
    const known = listOf(Object.keys(sample).map((name) => `.${name}`));
    throw new UsageError(`a schema location cannot hold ${quote(unknown)}: use ${known}`);
  }
  const [fixed = ""] = template.split("{{");
  if (!isAddress(template)) {
    const folder = fixed.slice(0, fixed.lastIndexOf("/") + 1) || ".";
    reading(`the schema location ${folder}`, () => statSync(folder));
  } else if (!/^https:\/\/[^/\\]+\//.test(fixed) || !URL.canParse(fixed)) {
    throw new UsageError("a schema location must be a folder, or an https URL with no variable in its host");
  }
}

export function templatesOf(locations: readonly string[]): string[] {
  const templates = locations.flatMap((given) =>
    given.endsWith(".json") ? given : LAYOUTS.map((end) => `${given.replace(/\/$/, "")}/${end}`),
  );
  for (const template of templates) checkTemplate(template);
  return templates;
}

/** The places to try, in order. Only names that a CRD could have are put in, so none can lead out of a location. */
export function addressesOf(id: KindId, templates: readonly string[], minor: number | undefined): URL[] {
  if (dns1123SubdomainFault(id.group) || dns1123LabelFault(id.version) || dns1123LabelFault(id.kind.toLowerCase()))
    return [];
  const filled = templates.flatMap((one) => [true, false].map((strict) => fill(one, variablesOf(id, minor, strict))));
  return [...new Set(filled)].map((address) => (isAddress(address) ? new URL(address) : pathToFileURL(address)));
}
