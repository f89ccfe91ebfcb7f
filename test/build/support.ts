import { chmodSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { onTestFinished, vi } from "vitest";
import { folderWith, usher } from "../support/usher.ts";

const textOf = (value) =>
  typeof value === "string"
    ? value
    : [value]
        .flat()
        .map((object) => `${JSON.stringify(object, null, 1)}\n`)
        .join("---\n");

/** A repository with these files. Each is a text, an object or a list of objects. */
export const repositoryWith = (files) =>
  folderWith({
    ".git/HEAD": "",
    ...Object.fromEntries(Object.entries(files).map(([name, value]) => [name, textOf(value)])),
  });

/** `usher check` on a folder. Each of `found` is a finding as `file:line rule`. */
export async function checkFolder(folder, ...flags) {
  const ran = await usher(["check", folder, "--no-config", "--output=json", "--show-object", ...flags]);
  if (ran.stdout === "") throw new Error(ran.stderr);
  const { results, summary } = JSON.parse(ran.stdout);
  const findings = results.flatMap((result) => result.findings.map((finding) => ({ file: result.file, ...finding })));
  const found = findings.map(({ file, line, rule }) => `${relative(folder, file)}:${line} ${rule}`);
  const objectOf = (kind) => results.find((result) => result.kind === kind)?.object;
  return { ...ran, results, summary, findings, found, objectOf };
}

export const checkRepository = (files, ...flags) => checkFolder(repositoryWith(files), ...flags);

export function setEnvironment(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Puts shell scripts alone on the PATH. Gives a reader of the arguments that one was last called with. */
export function install(tools: Record<string, string>) {
  const script = (body) =>
    `#!/bin/sh\nPATH=/usr/bin:/bin\n[ "$1" = version ] || printf '%s\\n' "$@" > "$0.args"\n${body}\n`;
  const folder = folderWith(Object.fromEntries(Object.entries(tools).map(([name, body]) => [name, script(body)])));
  for (const name of Object.keys(tools)) chmodSync(join(folder, name), 0o755);
  setEnvironment({ PATH: folder, USHER_CACHE_DIR: join(folder, "cache") });
  return (name) =>
    readFileSync(join(folder, `${name}.args`), "utf8")
      .trimEnd()
      .split("\n");
}

/** Stands in for kustomize where a root has one file of objects, `app.yaml`, and nothing that changes them. */
export const KUSTOMIZE = 'cat "$2/app.yaml"';

export const configMap = (data = "a: b", metadata = "name: app, namespace: default") =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {${metadata}}\ndata:\n  ${data}\n`;

export const chart = (templates = {}, values = "", folder = "chart") => ({
  [`${folder}/Chart.yaml`]: "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
  [`${folder}/values.yaml`]: values,
  ...Object.fromEntries(Object.entries(templates).map(([name, text]) => [`${folder}/templates/${name}`, text])),
});

/** An object whose `spec` is on line 4, with one line for each of its fields. */
export const declared = (apiVersion, kind, name, namespace, spec) =>
  `---\n${[
    `{apiVersion: ${apiVersion}, kind: ${kind},`,
    ` metadata: {name: ${name}, namespace: ${namespace}},`,
    " spec: {",
    ...Object.entries(spec).flatMap(([key, value]) =>
      value === undefined ? [] : `  ${key}: ${JSON.stringify(value)},`,
    ),
  ].join("\n")}\n }}\n`;

export const OWN_SOURCE = { kind: "GitRepository", name: "flux-system" };

/** A Flux Kustomization. The first field of `spec` is on line 5. */
export const sync = (spec = {}, name = "app") =>
  declared("kustomize.toolkit.fluxcd.io/v1", "Kustomization", name, "flux-system", {
    ...spec,
    ...{ interval: "1m", prune: true, path: "./app", sourceRef: OWN_SOURCE, ...spec },
  });

export const release = (spec = {}) =>
  declared("helm.toolkit.fluxcd.io/v2", "HelmRelease", "shop", "flux-system", {
    ...spec,
    interval: "1m",
    ...(!("chartRef" in spec) && { chart: { spec: { chart: "./chart", sourceRef: OWN_SOURCE } } }),
    ...spec,
  });

export const REPO_URL = "https://git.invalid/shop.git";

export const applicationSpec = (source = {}, spec = {}) => ({
  source: source && { repoURL: REPO_URL, path: "app", ...source },
  project: "default",
  destination: { server: "https://kubernetes.default.svc", namespace: "default" },
  ...spec,
});

/** An Application of Argo CD. Its `source` is on line 5. */
export const application = (source = {}, spec = {}, name = "app") =>
  declared("argoproj.io/v1alpha1", "Application", name, "argocd", applicationSpec(source, spec));
