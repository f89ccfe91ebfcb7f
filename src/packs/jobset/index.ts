import { definePack } from "../../admission/pack.ts";
import type { Rule } from "../../admission/rule.ts";
import { resolveFrom } from "../../admission/served.ts";
import { openTable } from "../../schema/table.ts";
import { decoderOf, webhookDecodingRules } from "../operators/decoding.ts";
import { claimRules } from "./claims.ts";
import { configurationInConfigMap, resolveConfiguration } from "./configuration.ts";
import { configurationRules } from "./configuration-rules.ts";
import { controller } from "./controller.ts";
import { crdRules } from "./crd-rules.ts";
import { defaults } from "./defaults.ts";
import { failurePolicyRules } from "./failure-policy.ts";
import { hazards } from "./hazards.ts";
import { jobRules } from "./jobs.ts";
import { JobSet } from "./kinds.generated.ts";
import { updateRules } from "./update.ts";
import { behindWebhook } from "./webhook.ts";

const resolveKind = resolveFrom(openTable("jobset"), [JobSet.group]);
const webhookRules: readonly Rule[] = [
  ...webhookDecodingRules("jobset", [JobSet], decoderOf(resolveKind)),
  ...jobRules,
  ...failurePolicyRules,
  ...claimRules,
  ...updateRules,
];

export const jobset = definePack({
  name: "jobset",
  upstream: { project: "kubernetes-sigs/jobset", release: "v0.12.0" },
  resolve: (id) => resolveKind(id) ?? resolveConfiguration(id),
  embeddings: [configurationInConfigMap],
  mutations: [defaults],
  controllers: [controller],
  rules: [...crdRules, ...webhookRules.map(behindWebhook), ...hazards, ...configurationRules],
});
