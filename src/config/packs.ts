import { accessSync } from "node:fs";
import { resolve } from "node:path";
import type { Pack } from "../admission/pack.ts";
import type { Rule } from "../admission/rule.ts";
import { listOf, quote } from "../field/problem.ts";
import { packagedFile } from "../tables.ts";
import { describeError, PlainFault, UsageError } from "../util/errors.ts";
import { lazyModule } from "../util/lazy.ts";

const EFFECTS: readonly unknown[] = ["refused", "crashes", "harms"];
const OPERATIONS: readonly unknown[] = ["CREATE", "UPDATE", "DELETE"];

const member = (value: unknown, key: string): unknown => Reflect.get(Object(value), key);

const isKind = (kind: unknown) => typeof member(kind, "version") === "string";
const isAbsentOrListOf = (list: unknown, fits: (item: unknown) => boolean) =>
  list === undefined || (Array.isArray(list) && list.every(fits));

function faultOfRule(rule: unknown): string | undefined {
  const id = member(rule, "id");
  if (typeof id !== "string") return "a rule has no `id`";
  if (![member(rule, "kind")].flat().every(isKind)) {
    return `the \`kind\` of ${quote(id)} must come from \`defineKind\``;
  }
  if (!isAbsentOrListOf(member(rule, "reads"), isKind)) return `the \`reads\` of ${quote(id)} must be a list of kinds`;
  if (!isAbsentOrListOf(member(rule, "operations"), (operation) => OPERATIONS.includes(operation))) {
    return `the \`operations\` of ${quote(id)} must be a list of ${listOf(OPERATIONS)}`;
  }
  if (!EFFECTS.includes(member(rule, "effect"))) {
    return `the \`effect\` of ${quote(id)} must be \`refused\`, \`crashes\` or \`harms\``;
  }
  if (typeof member(rule, "summary") !== "string") return `${quote(id)} has no \`summary\``;
  return typeof member(rule, "check") === "function" ? undefined : `${quote(id)} has no \`check\` function`;
}

/** Plain JavaScript has no compiler to say this. */
function faultOfPack(pack: unknown): string | undefined {
  const rules = member(pack, "rules");
  if (typeof member(pack, "name") !== "string" || !Array.isArray(rules)) {
    return "it must be `definePack({ name, rules })`, in a file as the default export";
  }
  return rules.map(faultOfRule).find(Boolean);
}

/** Anything else would break a report, far from the rule that is to blame. */
function yieldingOnlyProblems(rule: Rule): Rule {
  return {
    ...rule,
    *check(object, context) {
      for (const problem of rule.check(object, context)) {
        if (Array.isArray(member(problem, "path")) && typeof problem.message === "string") yield problem;
        else throw new PlainFault("it must yield problems, such as `invalid(field, message)`");
      }
    },
  };
}

/** A user's pack, made safe to run. `refusal` makes the error for one that is malformed. */
export function vetPack(pack: unknown, refusal: (fault: string) => Error): Pack {
  const fault = faultOfPack(pack);
  if (fault) throw refusal(fault);
  const checked = pack as Pack;
  return { ...checked, rules: checked.rules.map(yieldingOnlyProblems) };
}

/** Runs a user's module, ES or CommonJS. */
export async function loadPack(file: string): Promise<Pack> {
  let pack: unknown;
  try {
    accessSync(file);
    const importPack = lazyModule<(file: string) => Promise<unknown>>(packagedFile("bin/import-pack.js"))();
    // CommonJS that was compiled from an ES module has a default inside its default.
    const imported = await importPack(resolve(file));
    const exported = member(imported, "default") ?? imported;
    pack = member(exported, "default") ?? exported;
  } catch (error) {
    throw new UsageError(`cannot load the pack ${file}: ${describeError(error)}`);
  }
  return vetPack(pack, (fault) => new UsageError(`cannot load the pack ${file}: ${fault}`));
}
