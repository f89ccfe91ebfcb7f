import { settle } from "../admission/settle.ts";
import { allRules, configSource, type Setup, type SetupFlags, setUp } from "../config/setup.ts";
import { NEWEST_RELEASE, OLDEST_RELEASE } from "../packs/kubernetes/table.ts";
import { FORMATS, type Format } from "../report/formats.ts";
import type { Reporter, ReportOptions } from "../report/reporter.ts";
import type { Result } from "../report/result.ts";
import { type FailOn, Summary } from "../report/summary.ts";
import { manifestIn, textFile } from "../sources/source.ts";
import { UsageError } from "../util/errors.ts";
import { identify, resultOf } from "../workspace/results.ts";
import type { Io } from "./io.ts";

export interface ReportFlags {
  readonly output: Format;
  readonly failOn?: readonly FailOn[] | undefined;
}

export interface Run {
  readonly setup: Setup;
  readonly reporter: Reporter;
  /** Ends the report, and sets the exit status. */
  finish(summary: Summary): void;
}

function configResult({ faults }: Setup): Result | undefined {
  if (!faults) return undefined;
  const { file, text, document, findings } = faults;
  return resultOf(manifestIn(textFile(file, text), document), { identity: identify(), ...settle([findings]) });
}

function noteRelease({ target }: Setup, io: Io): void {
  const minor = target.releases?.kubernetes;
  if (minor === undefined || (minor >= OLDEST_RELEASE && minor <= NEWEST_RELEASE)) return;
  const known = `usher knows the fields of Kubernetes 1.${OLDEST_RELEASE} to 1.${NEWEST_RELEASE}`;
  io.note(`${known}, so 1.${minor} is judged by those of the nearest`);
}

/** Reads the settings and opens the report. A mistake in `usher.yaml` is a finding, and an error there ends the run. */
export async function startRun(
  flags: SetupFlags & ReportFlags,
  io: Io,
  format: () => Promise<(options: ReportOptions) => Reporter> = FORMATS[flags.output],
): Promise<Run> {
  const { failOn = [] } = flags;
  const setup = await setUp(flags, configSource(flags));
  const reporter = (await format())({ write: io.write, colour: io.colour, failOn, rules: () => allRules(setup.packs) });
  noteRelease(setup, io);
  for (const pack of setup.packsLeftOut) io.note(`the pack ${pack} is not run, because of \`--no-config-packs\``);
  const aboutConfig = configResult(setup);
  if (aboutConfig) reporter.add(aboutConfig);

  function finish(summary: Summary): void {
    if (aboutConfig) summary.count(aboutConfig);
    reporter.finish(summary);
    io.exitCode = summary.exitStatus(failOn);
  }

  if (aboutConfig?.verdict === "denied") {
    finish(new Summary());
    throw new UsageError(`nothing was checked, because of the mistakes in ${aboutConfig.file}`);
  }
  return { setup, reporter, finish };
}
