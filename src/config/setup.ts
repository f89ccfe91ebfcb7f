import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import type { Pack } from "../admission/pack.ts";
import type { Target } from "../admission/rule.ts";
import { type ListedRule, listRules } from "../admission/rule-list.ts";
import { type Finding, quote } from "../field/problem.ts";
import type { Document } from "../manifest/document.ts";
import { isAddress } from "../net/address.ts";
import { builtInPacks } from "../packs/index.ts";
import { decodeText } from "../util/bytes.ts";
import { describeError, UsageError } from "../util/errors.ts";
import { leaves, repositoryOf } from "../util/repository.ts";
import { readSettingsFile } from "../util/watch.ts";
import { auditRules } from "./audit-rules.ts";
import { buildRules } from "./build-rules.ts";
import { pruned } from "./change-rules.ts";
import { type ClusterSettings, clustersOf } from "./clusters.ts";
import { loadPack } from "./packs.ts";
import { Policy, rejectedKind } from "./policy.ts";
import { checkRuleIds, invalidConfig, readConfig, unknownRule } from "./read.ts";
import { parseKueueVersion, parseRelease } from "./release.ts";
import { type BuiltInCrds, CONFIG_NAME } from "./schema.ts";

/** The flags that `usher.yaml` has a setting for. A list is added to the file's; a release replaces it. */
export interface SetupFlags {
  /** `false` for `--no-config`. */
  readonly config?: string | false | undefined;
  readonly crds?: readonly string[] | undefined;
  readonly schemaLocation?: readonly string[] | undefined;
  readonly schemaComments?: boolean | undefined;
  readonly existing?: readonly string[] | undefined;
  /** `false` for `--no-config-packs`. */
  readonly configPacks?: boolean | undefined;
  readonly pack?: readonly string[] | undefined;
  readonly kubernetesVersion?: number | undefined;
  readonly volcanoVersion?: number | undefined;
  readonly kueueVersion?: string | undefined;
}

export interface ConfigSource {
  readonly file: string;
  readonly text: string;
}

/** The flags and the file together: all that a command needs to build its engine. */
export interface Setup {
  readonly packs: readonly Pack[];
  /** Those that the file names, and that were not allowed to run. */
  readonly packsLeftOut: readonly string[];
  readonly target: Target;
  readonly crds: readonly string[];
  readonly builtInCrds: BuiltInCrds;
  readonly schemaLocations: readonly string[];
  readonly schemaComments: boolean;
  readonly existing: readonly string[];
  readonly clusters: readonly ClusterSettings[];
  readonly policy: Policy;
  /** What is wrong in the file. After an error, nothing of the file is in force. */
  readonly faults?: ConfigSource & { readonly document: Document; readonly findings: readonly Finding[] };
}

/** The file that `--config` names, or else the nearest `usher.yaml` from the working directory upward. */
function findConfig({ config }: SetupFlags): string | undefined {
  if (config !== undefined) return config || undefined;
  for (let folder = process.cwd(); ; folder = dirname(folder)) {
    if (existsSync(join(folder, CONFIG_NAME))) return relative(".", join(folder, CONFIG_NAME));
    if (folder === dirname(folder)) return undefined;
  }
}

export function configSource(flags: SetupFlags): ConfigSource | undefined {
  const file = findConfig(flags);
  if (file !== undefined && leaves(repositoryOf(file), file)) {
    throw new UsageError(`${file} leads out of its repository, and is not read; \`--config\` can name its target`);
  }
  try {
    return file === undefined ? undefined : { file, text: decodeText(readSettingsFile(file)) };
  } catch (error) {
    throw new UsageError(`cannot read ${file}: ${describeError(error)}`);
  }
}

/** Every rule that a finding may name. */
export const allRules = (packs: readonly Pack[]): ListedRule[] =>
  listRules([
    ...packs,
    {
      name: "config",
      rules: [],
      otherRules: [invalidConfig, unknownRule, rejectedKind, pruned, ...auditRules, ...buildRules],
    },
  ]);

/** kubeconform's location `default` holds the kinds of Kubernetes, which our tables have. */
const isNotDefault = (location: string) => location !== "default";

/** A path or an address that `usher.yaml` holds, from the working directory. A stranger may have written it. */
function namedIn(file: string, given: string): string {
  const path = isAbsolute(given) ? given : join(dirname(file), given);
  if (leaves(repositoryOf(file), path)) {
    throw new UsageError(`${file} names ${quote(given)}, which is outside its repository; only a flag may do that`);
  }
  return isAddress(given) ? given : path;
}

export async function setUp(flags: SetupFlags, source: ConfigSource | undefined): Promise<Setup> {
  const read = source && readConfig(source.text);
  const config = read?.config ?? {};
  const folder = dirname(source?.file ?? ".");
  const fromFile = (paths: readonly string[] = []) => paths.map((path) => namedIn(source?.file ?? CONFIG_NAME, path));
  const packsLeftOut = flags.configPacks === false ? (config.packs ?? []) : [];
  const ofConfig = packsLeftOut.length > 0 ? [] : fromFile(config.packs);
  const packFiles = new Map([...ofConfig, ...(flags.pack ?? [])].map((file) => [resolve(file), file]));
  const packs = [...builtInPacks];
  for (const file of packFiles.values()) packs.push(await loadPack(file));
  // An id that is not known may be that of a pack which was left out.
  const unknownIds = () => (packsLeftOut.length > 0 ? [] : checkRuleIds(config, allRules(packs)));
  const findings = read ? [...read.findings, ...unknownIds()] : [];
  const releases = {
    kubernetes: flags.kubernetesVersion ?? parseRelease(config.kubernetesVersion ?? ""),
    volcano: flags.volcanoVersion ?? parseRelease(config.volcanoVersion ?? ""),
  };
  return {
    packs,
    packsLeftOut,
    target: {
      releases,
      versions: { kueue: flags.kueueVersion ?? parseKueueVersion(config.kueueVersion ?? "") },
      apiVersions: config.apiVersions,
      featureGates: config.featureGates,
    },
    crds: [...fromFile(config.crds), ...(flags.crds ?? [])],
    builtInCrds: config.builtInCrds ?? "on",
    schemaLocations: [
      ...fromFile(config.schemaLocations?.filter(isNotDefault)),
      ...(flags.schemaLocation ?? []).filter(isNotDefault),
    ],
    schemaComments: flags.schemaComments ?? config.schemaComments ?? false,
    existing: [...fromFile(config.existing), ...(flags.existing ?? [])],
    clusters: clustersOf(config, fromFile),
    policy: new Policy(config, folder),
    ...(source && read && findings.length > 0 && { faults: { ...source, document: read.document, findings } }),
  };
}
