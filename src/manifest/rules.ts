import type { RuleInfo } from "../field/rule-info.ts";

export const syntax: RuleInfo = {
  id: "file/syntax",
  effect: "refused",
  summary: "A manifest is YAML or JSON that kubectl can read.",
};

export const limit: RuleInfo = {
  id: "file/limit",
  effect: "refused",
  summary: "A document stays within the limits on size, nesting and the expansion of aliases.",
};

export const notAnObject: RuleInfo = {
  id: "file/not-an-object",
  effect: "refused",
  summary: "A document, and each item of a List, is a map with an `apiVersion` and a `kind`.",
};

export const repeatedKey: RuleInfo = {
  id: "file/repeated-key",
  effect: "harms",
  summary: "A key is written once in a map, since kubectl keeps only its last value and kustomize refuses it.",
};

export const repeatedObject: RuleInfo = {
  id: "file/repeated-object",
  effect: "harms",
  summary: "An object is written once in a file, since kubectl applies one over the other and kustomize refuses both.",
};

export const lostText: RuleInfo = {
  id: "file/lost-text",
  effect: "harms",
  summary: "No text follows the end of a document before the next `---`, since kubectl drops it in silence.",
};

export const manifestRules: readonly RuleInfo[] = [syntax, limit, notAnObject, repeatedKey, repeatedObject, lostText];
