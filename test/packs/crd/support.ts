import { crd } from "../../../src/packs/crd/index.ts";
import { described, outcomeOf } from "../../support/rules.ts";

/** What applying a CRD finds. `~` is the first version's schema, and `@` its `spec`. */
export const judge = (object: object, ...existing: object[]): string[] =>
  described(outcomeOf({ object, existing }, [crd]).findings, crd).map((found) =>
    found
      .replace("spec.versions[0].schema.openAPIV3Schema", "~")
      .replace("~.properties.spec", "@")
      .replace("x-kubernetes-", "x-"),
  );
