import { parseDuration } from "../field/duration.ts";
import { isTimestamp } from "../field/formats/time.ts";
import { formatPath, type Path } from "../field/path.ts";
import { type Finding, invalid, listOf, quote, required, typeInvalid } from "../field/problem.ts";
import { isError } from "../field/rule-info.ts";
import { budget } from "../util/budget.ts";
import { isObject, type Json, type JsonObject } from "../util/json.ts";
import { lacksNameFormat, overflowOf } from "./later-formats.ts";
import { checkLimits } from "./limits.ts";
import { mistyped, WANTED } from "./mistyped.ts";
import { isInt32, isNumber, type Node, nodeOf } from "./node.ts";
import { RULES } from "./rules.ts";
import type { Schema } from "./schema.ts";
import { Walk } from "./walk.ts";

const STEPS_PER_BRANCH = 100;

/** Says whether a fault of the node at this path is excused. */
type Excuse = (path: Path) => boolean;

interface Setting {
  readonly secretPaths?: readonly Path[] | undefined;
  readonly start?: Path;
  readonly excuse?: Excuse | undefined;
  /** The minor release of Kubernetes. Without one, no format is enforced that 1.34 lets pass. */
  readonly release?: number | undefined;
}

/** Why Go's own types refuse a value that the schema admits. */
function whyUndecodable(value: Json, node: Node): string | undefined {
  const { type, format, hasFormat } = node;
  if (!node.accepts(value)) return WANTED[type];
  if (isNumber(value))
    return type === "integer" && format === "int32" && !isInt32(value) ? "a 32-bit integer" : undefined;
  if (typeof value !== "string" || !hasFormat) return undefined;
  if (format === "duration") return parseDuration(value) === undefined ? "a duration, such as `48h`" : undefined;
  return format === "date-time" && !isTimestamp(value) ? "a time, such as `2030-01-31T12:00:00Z`" : undefined;
}

/** Where no type is declared, as in a branch, a format that is enforced asks for a string too. */
function lacksFormat(value: Json, { type, hasFormat }: Node): boolean {
  if (!hasFormat) return false;
  return typeof value === "string" ? !hasFormat(value) : type === "any" && !Array.isArray(value);
}

/** A quirk of the API server: a format that it enforces lets text and lists past any type but the numeric ones. */
const slipsPastType = (value: Json, { type, hasFormat }: Node) =>
  hasFormat !== undefined &&
  (typeof value === "string" || Array.isArray(value)) &&
  (type === "string" || type === "boolean" || type === "object" || type === "array");

/** How many checks the API server counts for one value, whether they pass or not. */
function checksRunOn(value: Json): number {
  if (value === null) return 1;
  if (typeof value === "boolean") return 4;
  return isNumber(value) || Array.isArray(value) ? 6 : 5;
}

/** Checks a value against the keywords of its schema. */
export class KeywordWalk extends Walk {
  private readonly excuse: Excuse | undefined;
  private readonly release: number;
  /** How many checks have run. Of branches that all fail, the API server reports the one that got furthest. */
  private progress = 0;

  constructor({ secretPaths, start, excuse, release = 0 }: Setting = {}) {
    super(secretPaths, start);
    this.release = release;
    this.excuse = excuse;
  }

  check(value: Json, node: Node): void {
    const before = this.findings.length;
    if (node.required.length > 0 && isObject(value)) this.checkRequired(value, node);
    this.checkOwnKeywords(value, node);
    if (this.findings.length > before && this.excuse?.(this.steps)) this.findings.length = before;
    if (typeof value !== "object" || value === null) return;
    if (Array.isArray(value)) this.checkItems(value, node.items);
    else this.checkEntries(value, node);
  }

  /** A wrong type is a value's one finding. */
  private checkOwnKeywords(value: Json, node: Node): void {
    const before = this.findings.length;
    this.progress += checksRunOn(value);
    if (value === null ? !node.nullable && node.type !== "any" : !node.accepts(value) && !slipsPastType(value, node)) {
      this.report(RULES.type, mistyped(this, node, value));
      return;
    }
    if (node.isLimited) checkLimits(this, value, node);
    if (value === null) return;
    if (node.hasBranches) this.checkBranches(value, node.schema);
    if (node.format === undefined) return;
    const overflow = overflowOf(value, node, this.release);
    if (overflow) this.report(RULES.range, invalid(this, `${this.show(value)} does not fit ${overflow}`));
    if (lacksFormat(value, node) || lacksNameFormat(value, node, this.release)) {
      this.report(
        RULES.format,
        typeInvalid(this, `${this.show(value)} does not have the format ${quote(node.format)}`),
      );
    }
    const wanted = this.findings.length === before ? whyUndecodable(value, node) : undefined;
    if (wanted) {
      const message = `${this.show(value)} will be stored, but Go clients cannot read it as ${wanted}`;
      this.report(RULES.undecodable, invalid(this, message));
    }
  }

  private checkRequired(object: JsonObject, node: Node): void {
    for (const key of node.required) {
      if (Object.hasOwn(object, key)) continue;
      this.report(RULES.required, required({ path: [...this.steps, key] }, `${quote(key)} is required`));
    }
  }

  private checkItems(list: readonly Json[], node: Node | undefined): void {
    for (let index = 0; node && index < list.length; index++) {
      this.steps.push(index);
      this.check(list[index] ?? null, node);
      this.steps.pop();
    }
  }

  private checkEntries(object: JsonObject, node: Node): void {
    for (const key in object) {
      const child = node.child(key);
      if (child === undefined) continue;
      this.steps.push(key);
      this.check(object[key] ?? null, child);
      this.steps.pop();
    }
  }

  /** Nothing is excused inside a branch: its faults are those of the node that carries it. */
  private tryBranch(value: Json, branch: Schema): { errors: Finding[]; progress: number } {
    const walk = new KeywordWalk({ secretPaths: this.secretPaths, start: this.steps, release: this.release });
    walk.check(value, nodeOf(branch));
    return { errors: walk.findings.filter(isError), progress: walk.progress };
  }

  private checkBranches(value: Json, schema: Schema): void {
    const branches = (schema.allOf?.length ?? 0) + (schema.anyOf?.length ?? 0) + (schema.oneOf?.length ?? 0) + 1;
    const account = budget();
    const [refusals, reported] = [account.refusals, this.findings.length];
    if (account.afford(branches * STEPS_PER_BRANCH)) this.tryBranches(value, schema);
    // A branch that was not tried in full may seem to be met.
    if (account.refusals > refusals) this.findings.length = reported;
  }

  private tryBranches(value: Json, { allOf = [], anyOf = [], oneOf = [], not }: Schema): void {
    for (const branch of allOf) {
      const { errors, progress } = this.tryBranch(value, branch);
      this.progress += progress;
      for (const error of errors) this.findings.push(error);
    }
    if (anyOf.length > 0) this.checkAlternatives(value, anyOf, "anyOf");
    if (oneOf.length > 0) this.checkAlternatives(value, oneOf, "oneOf");
    if (not && this.tryBranch(value, not).errors.length === 0) {
      const keys = Object.keys(not).length === 1 && isObject(value) ? not.required : undefined;
      const fault = keys ? `must not have ${listOf(keys, "and")}` : "is what its schema's `not` rules out";
      this.report(RULES.alternatives, invalid(this, `${this.subject} ${fault}`));
    }
  }

  private checkAlternatives(value: Json, branches: readonly Schema[], keyword: "anyOf" | "oneOf"): void {
    const tried = branches.map((branch) => ({ branch, ...this.tryBranch(value, branch) }));
    const met = tried.filter(({ errors }) => errors.length === 0);
    const nearest = met[0] ?? tried.reduce((best, other) => (other.progress > best.progress ? other : best));
    this.progress += nearest.progress;
    if (keyword === "oneOf" && met.length > 1) {
      const keys = new Set(met.flatMap(({ branch }) => branch.required ?? []));
      const help = keys.size > 1 ? `keep only one of ${listOf([...keys])}` : undefined;
      const message = `${this.subject} meets ${met.length} alternatives of \`oneOf\`, and may meet only one`;
      this.report(RULES.alternatives, invalid(this, message, { help }));
    }
    if (met.length > 0) return;
    const other = tried.find((branch) => branch !== nearest)?.errors[0];
    const help = other && `or meet another branch of \`${keyword}\`, where ${formatPath(other.path)}: ${other.message}`;
    for (const error of nearest.errors) this.findings.push({ ...error, help: error.help ?? help });
  }
}
