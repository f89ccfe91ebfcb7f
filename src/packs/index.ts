import type { Pack } from "../admission/pack.ts";
import { admissionPlugins } from "./admission-plugins/index.ts";
import { admissionPolicies } from "./admission-policies/index.ts";
import { appWrapper } from "./appwrapper/index.ts";
import { crd } from "./crd/index.ts";
import { grove } from "./grove/index.ts";
import { jobset } from "./jobset/index.ts";
import { kai } from "./kai/index.ts";
import { kubeflow } from "./kubeflow/index.ts";
import { kuberay } from "./kuberay/index.ts";
import { kubernetes } from "./kubernetes/index.ts";
import { kueue } from "./kueue/index.ts";
import { lws } from "./lws/index.ts";
import { references } from "./references/index.ts";
import { trainer } from "./trainer/index.ts";
import { volcano } from "./volcano/index.ts";
import { volcanoScheduler } from "./volcano-scheduler/index.ts";

/** In the order in which the cluster consults them: the API server, then the operators. */
export const builtInPacks: readonly Pack[] = [
  crd,
  kubernetes,
  admissionPlugins,
  admissionPolicies,
  references,
  jobset,
  lws,
  kuberay,
  trainer,
  kubeflow,
  appWrapper,
  kai,
  kueue,
  grove,
  volcano,
  volcanoScheduler,
];
