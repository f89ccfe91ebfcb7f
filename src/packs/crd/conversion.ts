import { defineRule, type Rule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { invalid } from "../../field/problem.ts";
import { lazyModule } from "../../util/lazy.ts";
import { neededOneOf, notAllowed } from "../kubernetes/checks.ts";
import { releaseOf } from "../kubernetes/gates.ts";
import { checkClientConfig, checkReviewVersions } from "../kubernetes/webhooks/client-config.ts";
import { Crd } from "./kind.ts";
import { isEstablished } from "./update.ts";

const crypto = lazyModule<typeof import("node:crypto")>("node:crypto");

const conversion = defineRule({
  id: "crd/conversion",
  upstream: { function: "validateCustomResourceConversion" },
  kind: Crd,
  effect: "refused",
  summary: "The conversion strategy is `None`, or `Webhook` with a reachable webhook and a known review version.",
  *check(crd) {
    const conversion = crd.get("spec").get("conversion");
    if (!conversion.value) return;
    const config = conversion.get("webhook").get("clientConfig");
    const versions = conversion.get("webhook").get("conversionReviewVersions");
    yield* neededOneOf(conversion.get("strategy"), ["None", "Webhook"]);
    if (crd.value?.spec?.preserveUnknownFields && conversion.value.strategy !== "None") {
      yield invalid(conversion.get("strategy"), "with `preserveUnknownFields: true`, the strategy must be `None`");
    }
    if (conversion.value.strategy === "Webhook") {
      yield* checkClientConfig(config);
      yield* checkReviewVersions(versions);
    } else {
      for (const field of [config, versions]) yield* notAllowed(field, "unless the strategy is `Webhook`");
    }
  },
});

function isCertificate(block: string): boolean {
  try {
    return new (crypto().X509Certificate)(block).raw.length > 0;
  } catch {
    return false;
  }
}

const bundleOf = (crd: Field<Crd>) =>
  crd.get("spec").get("conversion").get("webhook").get("clientConfig").get("caBundle");

/** One certificate that parses is enough. */
function isBroken({ value }: Field<string>): boolean {
  if (!value) return false;
  const text = Buffer.from(value, "base64").toString("latin1");
  return !text.split(/^(?=-----BEGIN )/m).some((block) => block.startsWith("-----BEGIN CERT") && isCertificate(block));
}

const caBundle = defineRule({
  id: "crd/ca-bundle",
  kind: Crd,
  effect: "refused",
  operations: ["UPDATE"],
  summary: "From 1.31, an update cannot give an established CRD a `caBundle` that holds no PEM certificate.",
  *check(crd, { old, target }) {
    if (!old || releaseOf(target) < 31 || !isEstablished(old.value)) return;
    if (!isBroken(bundleOf(crd)) || isBroken(bundleOf(old))) return;
    const help = "if it is a placeholder for a CA injector, remove it";
    yield invalid(bundleOf(crd), "`caBundle` holds no PEM certificate", { help });
  },
});

export const conversionRules: readonly Rule[] = [conversion, caBundle];
