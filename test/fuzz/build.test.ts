import fc from "fast-check";
import { expect } from "vitest";
import { goTemplate } from "../../src/sources/argocd/go-template.ts";
import { NotBuilt } from "../../src/sources/build/fault.ts";
import { envsubst } from "../../src/sources/flux/envsubst.ts";
import { checkRepository, configMap, install, KUSTOMIZE } from "../build/support.ts";
import { fuzz } from "../support/fuzz.ts";

const textOf = (words: string[]) =>
  fc.array(fc.constantFrom(...words), { maxLength: 30 }).map((parts) => parts.join(""));

fuzz(
  "any text is filled in or refused, and one whose dollars are doubled comes back",
  fc.property(
    textOf(["$", "{", "}", "${", "A", ":", "-", "=", "#", "%", "/", "\\", "*", "[", "]", "^", ",", "1", " "]),
    (text) => {
      const fill = (template) =>
        envsubst(
          template,
          () => "a/b.c",
          () => {},
        );
      expect(typeof fill(text)).toBe("string");
      expect(fill(text.split("$").join("$$"))).toBe(text);
    },
  ),
);

const WORDS = [
  "{{",
  "}}",
  "{{- ",
  " ",
  "if ",
  "else",
  "end",
  "range ",
  "with ",
  ".",
  ".a",
  "$",
  "$x",
  ":=",
  "(",
  ")",
  "|",
  '"',
  "index ",
  "indent ",
  "replace ",
  "1",
  "-1",
];

fuzz(
  "a Go template gives a text, or is not followed",
  fc.property(textOf(WORDS), (template) => {
    try {
      expect(typeof goTemplate(template, { a: ["x", { a: 1 }] })).toBe("string");
    } catch (error) {
      if (!(error instanceof NotBuilt)) throw error;
    }
  }),
  2000,
);

const KEYS = [
  ...[
    "resources",
    "components",
    "patches",
    "path",
    "patch",
    "files",
    "configMapGenerator",
    "transformers",
    "name",
    "kind",
  ],
  ...[
    "sourceRef",
    "dependsOn",
    "postBuild",
    "substitute",
    "chart",
    "spec",
    "values",
    "valuesFrom",
    "source",
    "sources",
  ],
  ...[
    "repoURL",
    "helm",
    "valueFiles",
    "directory",
    "include",
    "generators",
    "git",
    "directories",
    "matrix",
    "list",
    "template",
    "toString",
    "targetRevision",
    "version",
  ],
];
const { map } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(
      "",
      ".",
      "..",
      "a",
      "../a",
      "app.yaml",
      "flux-system",
      "GitRepository",
      "*",
      "{{",
      "a: b",
      "\0",
      1,
      null,
      true,
    ),
    fc.array(tie("value"), { maxLength: 2 }),
    tie("map"),
  ),
  map: fc.dictionary(fc.constantFrom(...KEYS), tie("value"), { maxKeys: 5, noNullPrototype: true }),
}));
const KINDS = [
  ["kustomize.toolkit.fluxcd.io/v1", "Kustomization"],
  ["helm.toolkit.fluxcd.io/v2", "HelmRelease"],
  ["argoproj.io/v1alpha1", "Application"],
  ["argoproj.io/v1alpha1", "ApplicationSet"],
];

fuzz(
  "a repository of any shape gets a whole report",
  fc.asyncProperty(map, map, async (kustomization, spec) => {
    install({ kustomize: KUSTOMIZE });
    const declarations = KINDS.map(([apiVersion, kind]) => ({
      apiVersion,
      kind,
      metadata: { name: "a", namespace: "a" },
      spec,
    }));
    const { status } = await checkRepository({
      "sync.yaml": declarations,
      "a/kustomization.yaml": kustomization,
      "a/app.yaml": configMap(),
    });
    expect(status).toBeLessThan(2);
  }),
  40,
);
