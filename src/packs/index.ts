import type { Pack } from "../admission/pack.ts";
import { admissionPlugins } from "./admission-plugins/index.ts";
import { crd } from "./crd/index.ts";
import { grove } from "./grove/index.ts";
import { kubernetes } from "./kubernetes/index.ts";
import { kueue } from "./kueue/index.ts";
import { volcano } from "./volcano/index.ts";
import { volcanoScheduler } from "./volcano-scheduler/index.ts";

/** In the order in which the cluster consults them: the API server, then the operators. */
export const builtInPacks: readonly Pack[] = [
  crd,
  kubernetes,
  admissionPlugins,
  kueue,
  grove,
  volcano,
  volcanoScheduler,
];
