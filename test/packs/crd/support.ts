import { expect } from "vitest";
import { Engine } from "../../../src/admission/engine.ts";
import { crd } from "../../../src/packs/crd/index.ts";
import { clone } from "../../../src/util/json.ts";
import { causes } from "../../support/schemas.ts";

/** What applying a CRD finds, as `rule field Reason`. `~` is the first version's schema, and `@` its `spec`. */
export function judge(object: object, ...existing: object[]): string[] {
  const engine = new Engine({ packs: [crd] });
  engine.load({ existing: clone(existing) });
  const { findings, crashes } = engine.apply(clone(object));
  expect(crashes).toEqual([]);
  return causes(findings).map((cause, i) =>
    `${findings[i].rule.replace("crd/", "")} ${cause}`
      .replace("spec.versions[0].schema.openAPIV3Schema", "~")
      .replace("~.properties.spec", "@")
      .replace("x-kubernetes-", "x-"),
  );
}
