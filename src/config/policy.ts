import { isAbsolute, relative, resolve, sep } from "node:path";
import ignore from "ignore";
import { type Finding, forbidden } from "../field/problem.ts";
import { type RuleInfo, reportedBy } from "../field/rule-info.ts";
import { apiVersionOf, type KindId } from "../schema/definition.ts";
import { own } from "../util/json.ts";
import { lazy } from "../util/lazy.ts";
import type { ConfigFile, Level, Levels } from "./schema.ts";

export const rejectedKind: RuleInfo = {
  id: "config/rejected-kind",
  effect: "refused",
  summary: "No object is of a kind that `rejectKinds` names.",
};

const spellingsOf = (id: KindId) => [id.kind, `${id.group}/${id.kind}`, `${apiVersionOf(id)}/${id.kind}`];

/** Git's patterns have no `.` for the folder itself. */
const asGitPattern = (pattern: string) => (/^\.\/?$/.test(pattern) ? "*" : pattern.replace(/^\.\//, "/"));

/** A rule's own entry wins over its pack's, and that over `*`. */
const levelIn = (levels: Levels | undefined, rule: string) =>
  own(levels, rule) ?? own(levels, `${rule.split("/")[0]}/*`) ?? own(levels, "*");

/** What a team has decided about paths, kinds and severities. */
export class Policy {
  private readonly config: ConfigFile;
  private readonly folder: string;
  private readonly ignored: ((file: string) => boolean) | undefined;
  private readonly overrides: readonly { covers(file: string): boolean; rules: Levels | undefined }[];

  /** Patterns start at `folder`. */
  constructor(config: ConfigFile = {}, folder = ".") {
    this.config = config;
    this.folder = folder;
    this.ignored = config.ignore && this.matcher(config.ignore);
    this.overrides = (config.overrides ?? []).map(({ paths = [], rules }) => ({ covers: this.matcher(paths), rules }));
  }

  ignores(file: string): boolean {
    return this.ignored?.(file) ?? false;
  }

  skips(id: KindId): boolean {
    const { skipKinds } = this.config;
    return skipKinds !== undefined && spellingsOf(id).some((spelling) => skipKinds.includes(spelling));
  }

  /** The finding for an object of a rejected kind. */
  rejection(id: KindId): Finding[] {
    const { rejectKinds } = this.config;
    if (!rejectKinds || !spellingsOf(id).some((spelling) => rejectKinds.includes(spelling))) return [];
    return [reportedBy(rejectedKind, forbidden({ path: ["kind"] }, `${id.kind} is a rejected kind here`))];
  }

  /** Gives the level that is set for a finding, if any. The file is asked for only where overrides need it. */
  levelsIn(file?: () => string): (finding: Pick<Finding, "rule">) => Level | undefined {
    const tables = lazy(() => {
      const overrides = this.overrides.filter(({ covers }) => file !== undefined && covers(file()));
      return [this.config.rules, ...overrides.map(({ rules }) => rules)];
    });
    return ({ rule }) => tables().reduce<Level | undefined>((last, table) => levelIn(table, rule) ?? last, undefined);
  }

  private matcher(patterns: readonly string[]): (file: string) => boolean {
    const matcher = ignore({ ignorecase: false }).add(patterns.map(asGitPattern));
    return (file) => {
      const path = relative(this.folder, resolve(file)).split(sep);
      return path[0] !== "" && path[0] !== ".." && !isAbsolute(path[0] ?? "") && matcher.ignores(path.join("/"));
    };
  }
}
