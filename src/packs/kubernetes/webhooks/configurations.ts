import { defineMutation, defineRule } from "../../../admission/rule.ts";
import { dns1123SubdomainFault, type NameValidator } from "../../../field/names.ts";
import { inRange, neededName, neededOneOf, oneOfIfPresent, uniqueBy } from "../checks.ts";
import { MutatingWebhookConfiguration, ValidatingWebhookConfiguration } from "../kinds.generated.ts";
import { checkClientConfig, checkReviewVersions } from "./client-config.ts";
import { checkConditions, checkRequestRule, checkSelection, defaultMatching } from "./matching.ts";

const CONFIGURATIONS = [MutatingWebhookConfiguration, ValidatingWebhookConfiguration];

const webhookNameFault: NameValidator = (text) =>
  dns1123SubdomainFault(text) ??
  (text.split(".").length < 3 ? "needs three parts or more, as in `pods.example.com`" : undefined);

export const webhookDefaults = defineMutation<MutatingWebhookConfiguration>({
  id: "kubernetes/webhook-defaults",
  kind: CONFIGURATIONS,
  stage: "default",
  summary: "A webhook gets its failure and match policies, a timeout of 10 seconds, and port 443.",
  apply({ webhooks = [] }, { definition }) {
    for (const webhook of webhooks) {
      if (!webhook) continue;
      webhook.failurePolicy ??= "Fail";
      webhook.timeoutSeconds ??= 10;
      if (definition.kind === MutatingWebhookConfiguration.kind) webhook.reinvocationPolicy ??= "Never";
      if (webhook.clientConfig?.service) webhook.clientConfig.service.port ??= 443;
      defaultMatching(webhook, webhook.rules ?? []);
    }
  },
});

export const webhookSettings = defineRule<MutatingWebhookConfiguration>({
  id: "kubernetes/webhook-settings",
  upstream: { function: "validateValidatingWebhook" },
  kind: CONFIGURATIONS,
  effect: "refused",
  summary: "A webhook has a full, unique name, states its side effects and review versions, and waits 30 s at most.",
  *check(configuration) {
    const webhooks = configuration.get("webhooks");
    yield* uniqueBy(webhooks, (webhook) => webhook.get("name"), "webhook name");
    for (const webhook of webhooks.items()) {
      yield* neededName(webhook.get("name"), webhookNameFault);
      yield* neededOneOf(webhook.get("sideEffects"), ["None", "NoneOnDryRun"]);
      yield* checkReviewVersions(webhook.get("admissionReviewVersions"));
      yield* inRange(webhook.get("timeoutSeconds"), 1, 30);
      yield* oneOfIfPresent(webhook.get("failurePolicy"), ["Fail", "Ignore"]);
      yield* oneOfIfPresent(webhook.get("reinvocationPolicy"), ["Never", "IfNeeded"]);
    }
  },
});

export const webhookClient = defineRule<MutatingWebhookConfiguration>({
  id: "kubernetes/webhook-client",
  upstream: { function: "ValidateWebhookURL" },
  kind: CONFIGURATIONS,
  effect: "refused",
  summary: "A webhook is reached by a plain https URL, or through a Service.",
  *check(configuration) {
    for (const webhook of configuration.get("webhooks").items()) yield* checkClientConfig(webhook.get("clientConfig"));
  },
});

export const webhookMatching = defineRule<MutatingWebhookConfiguration>({
  id: "kubernetes/webhook-matching",
  upstream: { function: "validateRuleWithOperations" },
  kind: CONFIGURATIONS,
  effect: "refused",
  summary: "A webhook's rules are complete and do not overlap, and its selectors and conditions are valid.",
  *check(configuration) {
    for (const webhook of configuration.get("webhooks").items()) {
      for (const rule of webhook.get("rules").items()) yield* checkRequestRule(rule);
      yield* checkSelection(webhook);
      yield* checkConditions(webhook.get("matchConditions"));
    }
  },
});
