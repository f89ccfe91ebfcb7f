// Only `usher why` loads these, so they are not part of the packs.
import type { BatchSystem } from "../scheduling/batch-system.ts";
import { NODE_READS } from "../scheduling/nodes/reads.ts";
import { groveSystem } from "./grove/gang.ts";
import { kaiSystem } from "./kai/scheduling.ts";
import { kueueSystem } from "./kueue/scheduling/index.ts";
import { volcanoSystem } from "./volcano/scheduling/index.ts";

/** The first that claims a job has it. */
export const batchSystems: readonly BatchSystem[] = [NODE_READS, kueueSystem, groveSystem, volcanoSystem, kaiSystem];
