import { definePack } from "../../admission/pack.ts";
import { noSuchKind, noSuchVersion, resolveFrom } from "../../admission/served.ts";
import { openTable } from "../../schema/table.ts";
import { authorizer } from "./authorizer.ts";
import { autoscalerRules } from "./autoscalers.ts";
import { belowMinimum } from "./below-minimum.ts";
import { bindingRules } from "./binding.ts";
import { cliqueRules } from "./cliques.ts";
import { CONFIGURATION_SCHEMA, configurationInConfigMap, OperatorConfiguration } from "./configuration.ts";
import { configurationRules } from "./configuration-rules.ts";
import { podCliqueSetController } from "./controller.ts";
import { setMutations, undefaulted } from "./defaults.ts";
import { groupRules } from "./groups.ts";
import { mnnvlRules } from "./mnnvl.ts";
import { nameRules } from "./names.ts";
import { podRules } from "./pods.ts";
import { schedulerRules } from "./schedulers.ts";
import { sharingRules } from "./sharing.ts";
import { startupRules } from "./startup.ts";
import { topologyRules } from "./topology.ts";
import { topologyUpdateRules } from "./topology-update.ts";
import { updateRules } from "./update.ts";
import { volcanoQueue } from "./volcano-queue.ts";

const resolveResource = resolveFrom(openTable("grove"), ["grove.io", "scheduler.grove.io"]);

/** Grove v0.1.0-alpha.11. */
export const grove = definePack({
  name: "grove",
  upstream: { project: "ai-dynamo/grove", release: "v0.1.0-alpha.11" },
  webhooks: [
    { path: "/webhooks/default-podcliqueset", type: "mutating" },
    { path: "/webhooks/validate-podcliqueset", type: "validating" },
    { path: "/webhooks/validate-clustertopology", type: "validating" },
  ],
  resolve(id) {
    const { group, version, kind } = OperatorConfiguration;
    if (id.group !== group) return resolveResource(id);
    if (id.kind !== kind) return { findings: [noSuchKind(id, [kind])] };
    if (id.version !== version) return { findings: [noSuchVersion(id, [version])] };
    return { definition: { ...id, style: "configuration", schema: CONFIGURATION_SCHEMA, namespaced: false } };
  },
  embeddings: [configurationInConfigMap],
  mutations: setMutations,
  controllers: [podCliqueSetController],
  rules: [
    ...configurationRules,
    undefaulted,
    ...nameRules,
    ...cliqueRules,
    ...groupRules,
    belowMinimum,
    ...autoscalerRules,
    ...startupRules,
    ...podRules,
    ...sharingRules,
    ...schedulerRules,
    volcanoQueue,
    ...topologyRules,
    ...mnnvlRules,
    ...updateRules,
    ...topologyUpdateRules,
    ...bindingRules,
    authorizer,
  ],
});
