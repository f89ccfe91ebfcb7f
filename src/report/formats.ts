import { folding } from "./fold.ts";
import type { Reporter, ReportOptions } from "./reporter.ts";
import { withoutCommands } from "./terminal.ts";

type Open = (options: ReportOptions) => Reporter;
export type LoadFormat = () => Promise<Open>;

/** A format that lists findings, and not objects. */
const folded =
  (open: Open): Open =>
  (options) =>
    folding(open(options));

/** A format that people read in the log of a CI job. */
export const forLogs =
  (open: Open): Open =>
  (options) =>
    open({ ...options, write: (text) => options.write(withoutCommands(text)) });

/** The values of `--output`. A run loads only its own. */
export const FORMATS = {
  text: async () => forLogs(folded((await import("./text.ts")).textReporter)),
  json: async () => (await import("./json.ts")).jsonReporter,
  markdown: async () => forLogs(folded((await import("./markdown/index.ts")).markdownReporter)),
  sarif: async () => folded((await import("./sarif.ts")).sarifReporter),
  github: async () => folded((await import("./github.ts")).githubReporter),
  gitlab: async () => folded((await import("./gitlab.ts")).gitlabReporter),
  junit: async () => (await import("./junit.ts")).junitReporter,
  tap: async () => forLogs((await import("./tap.ts")).tapReporter),
} satisfies Record<string, LoadFormat>;

export type Format = keyof typeof FORMATS;
