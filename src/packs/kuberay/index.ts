import { definePack } from "../../admission/pack.ts";
import { autoscalingRules } from "./autoscaling.ts";
import { controllers } from "./controllers.ts";
import { crashRules } from "./crashes.ts";
import { crdRules } from "./crd-rules.ts";
import { deletionRules } from "./deletion.ts";
import { featureRules } from "./features.ts";
import { groupRules } from "./groups.ts";
import { jobRules } from "./job.ts";
import { serviceRules } from "./service.ts";
import { conversions, resolve } from "./versions.ts";

export const kuberay = definePack({
  name: "kuberay",
  upstream: { project: "ray-project/kuberay", release: "v1.7.0" },
  resolve,
  conversions,
  controllers,
  rules: [
    ...crdRules,
    ...crashRules,
    ...groupRules,
    ...autoscalingRules,
    ...featureRules,
    ...jobRules,
    ...deletionRules,
    ...serviceRules,
  ],
});
