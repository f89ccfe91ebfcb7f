import { lazyModule } from "../../util/lazy.ts";

/** Fewer objects are judged before V8 optimises anything, and loading `node:v8` would only slow them. */
const LONG_RUN = 40;

/** Each with the majors of Node on which it was measured to pay. */
const FLAGS = [
  // A check runs hundreds of small functions about equally often, and with inlining the optimiser takes seconds to reach them all.
  { tuned: "--no-turbo-inlining", usual: "--turbo-inlining", on: ["20", "22"] },
  // An object dies young, so a larger young generation would cost 24 MB and save no time.
  { tuned: "--semi-space-growth-factor=1", usual: "--semi-space-growth-factor=2", on: ["20"] },
  // Otherwise the old generation grows to four times what is alive in it.
  { tuned: "--heap-growing-percent=60", usual: "--heap-growing-percent=0", on: ["20", "22", "24"] },
];

const v8 = lazyModule<typeof import("node:v8")>("node:v8");

/** Tunes V8 once a run proves long. The flags are set back, since a code cache that is saved under others is refused. */
export async function withTunedV8<T>(run: (onJudged: (count: number) => void) => Promise<T>): Promise<T> {
  const flags = FLAGS.filter(({ on }) => on.some((major) => process.versions.node.startsWith(`${major}.`)));
  let isTuned = false;
  try {
    return await run((count) => {
      if (count !== LONG_RUN) return;
      for (const { tuned } of flags) v8().setFlagsFromString(tuned);
      isTuned = true;
    });
  } finally {
    if (isTuned) for (const { usual } of flags) v8().setFlagsFromString(usual);
  }
}
