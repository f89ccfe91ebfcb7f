import { definePack } from "../../admission/pack.ts";
import { deprecatedVersion, unknownKind, unservedVersion } from "../../admission/served.ts";
import * as access from "./access/index.ts";
import { counterAnnotation, deprecatedAnnotation } from "./annotations.ts";
import { resolve } from "./api/resolve.ts";
import * as autoscaling from "./autoscaling/index.ts";
import { autoscalerConversion } from "./autoscaling/versions.ts";
import * as cluster from "./cluster/index.ts";
import * as config from "./config/index.ts";
import { controllers } from "./controllers/index.ts";
import * as devices from "./devices/index.ts";
import { expressionRules } from "./expressions/index.ts";
import { losses, presumptions } from "./history.ts";
import * as network from "./network/index.ts";
import * as policy from "./policy/index.ts";
import * as storage from "./storage/index.ts";
import * as webhooks from "./webhooks/index.ts";
import { workloadMutations, workloadRules } from "./workloads/index.ts";

const SUBJECTS = [network, config, storage, access, autoscaling, policy, cluster, webhooks, devices];

export const kubernetes = definePack({
  name: "kubernetes",
  phase: "validation",
  upstream: { project: "kubernetes/kubernetes", release: "v1.34.3" },
  resolve,
  otherRules: [unknownKind, unservedVersion, deprecatedVersion],
  rules: [
    ...workloadRules,
    ...SUBJECTS.flatMap(({ rules }) => rules),
    deprecatedAnnotation,
    counterAnnotation,
    ...expressionRules,
  ],
  mutations: [...workloadMutations, ...SUBJECTS.flatMap(({ mutations }) => mutations)],
  controllers,
  presumptions,
  losses,
  conversions: [autoscalerConversion],
});
