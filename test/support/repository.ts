import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { folderWith, usher } from "./usher.ts";

/** A repository with one commit on `main`, and then some changes; `undefined` removes a file. */
export function repository(committed, changes = {}) {
  const folder = folderWith(committed);
  const git = (...args) =>
    execFileSync("git", ["-C", folder, "-c", "user.name=t", "-c", "user.email=t@example.com", ...args]);
  function change(files, { commit = false } = {}) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      if (text === undefined) rmSync(join(folder, name));
      else writeFileSync(join(folder, name), text);
    }
    if (!commit) return;
    git("add", ".");
    git("commit", "--quiet", "--no-gpg-sign", "--message=change");
  }
  git("init", "--quiet", "--initial-branch=main");
  change({}, { commit: true });
  change(changes);
  return { folder, git, change };
}

/** `usher check` on a folder. Each of `found` is a finding's file, severity and rule. */
export async function findingsOf(folder, ...args) {
  const ran = await usher(["check", folder, "--output=json", ...args]);
  const { results, summary } = JSON.parse(ran.stdout);
  const found = results.flatMap(({ file, findings }) =>
    findings.map(({ severity, rule }) => `${relative(folder, file)} ${severity} ${rule}`),
  );
  return { ...ran, results, summary, found };
}

/** A Deployment's selector is immutable. */
export const selecting = (app, annotations = "{}") => `apiVersion: apps/v1
kind: Deployment
metadata: {name: a, annotations: ${annotations}}
spec:
  selector: {matchLabels: {app: ${app}}}
  template: {metadata: {labels: {app: ${app}}}, spec: {containers: [{name: a, image: a}]}}
`;

export const configMap = (name, data = "a: b") =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\ndata: {${data}}\n`;

export const claim = (storage, metadata = "") => `apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data${metadata}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: ${storage}}}}
`;

export const boat = (spec) =>
  JSON.stringify({ apiVersion: "example.com/v1", kind: "Boat", metadata: { name: "a" }, spec });

export function boatCrd(properties, root = {}) {
  const fields = { spec: { type: "object", properties }, status: { type: "object" } };
  const schema = { openAPIV3Schema: { type: "object", properties: fields, ...root } };
  return JSON.stringify({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "boats.example.com" },
    spec: {
      group: "example.com",
      names: { kind: "Boat", plural: "boats" },
      scope: "Namespaced",
      versions: [{ name: "v1", served: true, storage: true, schema, subresources: { status: {} } }],
    },
  });
}

/** One of Volcano. */
export const queue = (name, parent = "root") =>
  `apiVersion: scheduling.volcano.sh/v1beta1\nkind: Queue\nmetadata: {name: ${name}}\nspec: {parent: ${parent}}\n`;
