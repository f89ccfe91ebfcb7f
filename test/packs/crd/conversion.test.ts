import { rootCertificates } from "node:tls";
import { expect, test } from "vitest";
import { crd as crdPack } from "../../../src/packs/crd/index.ts";
import { outcomeOf } from "../../support/rules.ts";
import { anything, crdWith } from "../../support/schemas.ts";
import { judge } from "./support.ts";

const url = "https://example.com/convert";
const converting = (webhook: object, strategy = "Webhook") => {
  const sound = { clientConfig: { url }, conversionReviewVersions: ["v1"] };
  return crdWith(anything, {}, { conversion: { strategy, webhook: { ...sound, ...webhook } } });
};
const found = (...crds: object[]) => judge(...crds).map((cause) => cause.replace("spec.conversion.webhook.", ""));
const trusting = (text: string) =>
  converting({ clientConfig: { url, caBundle: Buffer.from(text).toString("base64") } });

test.each([
  ["a service with the default port", converting({ clientConfig: { service: { name: "a", namespace: "b" } } })],
  ["neither a URL nor a service", converting({ clientConfig: {} }), "conversion clientConfig Required"],
  ["no review version", converting({ conversionReviewVersions: [] }), "conversion conversionReviewVersions Required"],
  [
    "a repeated review version",
    converting({ conversionReviewVersions: ["v1", "v1"] }),
    "conversion conversionReviewVersions[1] Invalid",
  ],
  [
    "a webhook that is never called",
    converting({ conversionReviewVersions: [] }, "None"),
    "conversion clientConfig Forbidden",
  ],
])("%s", (_, crd, ...causes) => expect(found(crd)).toEqual(causes));

test("a `caBundle` is checked only when an update breaks it", () => {
  const [sound, placeholder] = [trusting(`a comment\n${rootCertificates[0]}\n`), trusting("\n")];
  const damaged = trusting("-----BEGIN CERTIFICATE-----\nYWJj\n-----END CERTIFICATE-----\n");
  expect([found(placeholder), found(sound, converting({})), found(damaged, placeholder)]).toEqual([[], [], []]);
  for (const broken of [placeholder, damaged]) {
    expect(found(broken, sound)).toEqual(["ca-bundle clientConfig.caBundle Invalid"]);
  }
});

test.each([
  [30, "allowed"],
  [31, "denied"],
])("on 1.%i, an update that breaks a `caBundle` is %s", (kubernetes, verdict) => {
  const update = { object: trusting("hello"), existing: [converting({})], target: { releases: { kubernetes } } };
  expect(outcomeOf(update, [crdPack]).verdict).toBe(verdict);
});
