import { definePack } from "../../admission/pack.ts";
import { resolveFrom } from "../../admission/served.ts";
import { openTable } from "../../schema/table.ts";
import { decoderOf, webhookDecodingRules } from "../operators/decoding.ts";
import { controller } from "./controller.ts";
import { crdRules } from "./crd-rules.ts";
import { frameworkRules } from "./frameworks.ts";
import { hazards } from "./hazards.ts";
import { TrainJob } from "./kinds.generated.ts";
import { RUNTIMES } from "./parts.ts";
import { patchRules, patchTimes } from "./patches.ts";
import { runtimeRules } from "./runtime.ts";
import { torchTune } from "./torchtune.ts";

const resolve = resolveFrom(openTable("trainer"), [TrainJob.group]);

export const trainer = definePack({
  name: "trainer",
  upstream: { project: "kubeflow/trainer", release: "v2.3.0" },
  resolve,
  mutations: [patchTimes],
  controllers: [controller],
  rules: [
    ...crdRules,
    ...webhookDecodingRules("trainer", [TrainJob, ...RUNTIMES], decoderOf(resolve)),
    ...runtimeRules,
    ...patchRules,
    ...frameworkRules,
    torchTune,
    ...hazards,
  ],
});
