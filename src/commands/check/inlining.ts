import type { Reporter } from "../../report/reporter.ts";
import { lazyModule } from "../../util/lazy.ts";

/** Fewer objects are judged before V8 optimises anything, and loading `node:v8` would only slow them. */
const LONG_RUN = 40;

/** The majors of Node on which it was measured to save CPU time. */
const GAINS_ON = ["20", "22"];

const v8 = lazyModule<typeof import("node:v8")>("node:v8");

/**
 * Turns V8's inlining off once a run proves long. A check runs hundreds of small functions about equally often, and
 * with inlining the optimiser takes seconds to reach them all. It is turned on again, since a code cache that is saved
 * under other flags is refused.
 */
export async function withoutInlining<T>(
  reporter: Reporter,
  run: (reporter: Pick<Reporter, "add">) => Promise<T>,
): Promise<T> {
  if (!GAINS_ON.some((major) => process.versions.node.startsWith(`${major}.`))) return run(reporter);
  let objects = 0;
  try {
    return await run({
      add(result) {
        if (++objects === LONG_RUN) v8().setFlagsFromString("--no-turbo-inlining");
        reporter.add(result);
      },
    });
  } finally {
    if (objects >= LONG_RUN) v8().setFlagsFromString("--turbo-inlining");
  }
}
