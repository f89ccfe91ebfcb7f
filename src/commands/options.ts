import { type Command, InvalidArgumentError, Option } from "commander";
import { KUEUE_VERSION_FORM, parseKueueVersion, parseRelease } from "../config/release.ts";
import type { FailOn } from "../report/summary.ts";

const FAIL_ON: readonly FailOn[] = ["warning", "skipped"];

/** An option that may be given several times. */
export const repeatable = (flags: string, description: string) =>
  new Option(flags, `${description}; repeatable`).argParser((value, earlier: string[] = []) => [...earlier, value]);

/** `1.33`, or as `kubectl version` prints it: `v1.33.4-eks`. */
function releaseOption(flags: string, description: string): Option {
  return new Option(flags, description).argParser((text) => {
    const minor = parseRelease(text);
    if (minor === undefined) throw new InvalidArgumentError("Write it as 1.NN.");
    return minor;
  });
}

export const volcanoVersionOption = () =>
  releaseOption("--volcano-version <1.NN>", "which scheduler reads the configuration (default: the newest)");

const kueueVersionOption = () =>
  new Option(
    `--kueue-version <${KUEUE_VERSION_FORM}>`,
    "Kueue's release (default: its manager's image, or 0.19)",
  ).argParser((text) => {
    const version = parseKueueVersion(text);
    if (version === undefined) throw new InvalidArgumentError("Write it as 0.19, 0.19.2 or 0.6.0-rc.1.");
    return version;
  });

export const outputOption = (formats: readonly string[] = ["text", "json"]) =>
  new Option("-o, --output <format>", "how to report").choices(formats).default("text");

export function failOnOption(): Option {
  const option = repeatable("--fail-on <what>", "fail on these too").choices(FAIL_ON);
  // `choices` alone keeps only the last value.
  const choose = option.parseArg;
  return option.argParser((value, earlier: unknown[] = []) => [...earlier, choose?.(value, undefined)]);
}

export const packOption = () => repeatable("--pack <file>", "a JavaScript module with rules of your own");

/** `--config` and `--no-config`. */
export const addConfigOptions = (command: Command) =>
  command
    .option("--config <file>", "the settings (default: the nearest usher.yaml, from here upward)")
    .option("--no-config", "read no usher.yaml")
    .option("--no-config-packs", "run none of the packs that usher.yaml names, as for a stranger's pull request");

/** The flags of `SetupFlags`. */
export const addSetupOptions = (command: Command) =>
  addConfigOptions(
    command
      .addOption(repeatable("--crds <path>", "more CRDs, from a file, a folder or an https URL"))
      .addOption(repeatable("--existing <path>", "what the cluster holds, which is not judged"))
      .addOption(releaseOption("--kubernetes-version <1.NN>", "which kinds and fields exist (default: those of 1.34)"))
      .addOption(volcanoVersionOption())
      .addOption(kueueVersionOption())
      .addOption(packOption()),
  );

export const hostOption = () => new Option("--host <address>", "the address to listen on (default: all)");

export const portOption = (flags: string, description: string) => integerOption(flags, description, 0, 65_535);

export function integerOption(flags: string, description: string, least: number, most: number): Option {
  return new Option(flags, description).argParser((text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  });
}
