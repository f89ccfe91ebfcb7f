import type { Path } from "../field/path.ts";
import type { Finding } from "../field/problem.ts";
import { isError } from "../field/rule-info.ts";
import type { Deadline } from "../util/deadline.ts";
import type { JsonObject } from "../util/json.ts";
import { validateRules } from "./cel/validate.ts";
import type { KindDefinition } from "./definition.ts";
import { KeywordWalk } from "./keywords.ts";
import { nodeOf } from "./node.ts";
import { Pair } from "./ratchet.ts";
import { RULES } from "./rules.ts";
import { checkScale, checkStructure } from "./structure.ts";
import { Walk } from "./walk.ts";

const isDuplicate = (finding: Finding) => finding.rule === RULES.duplicate.id;

/** The API server never excuses the root's `apiVersion` and `kind`. */
const isTypeField = ([step]: Path) => step === "apiVersion" || step === "kind";

/** After one of these the API server runs no CEL rule. We still run those that cannot see the fault. */
const holdsBackRules = (finding: Finding) =>
  isError(finding) && /Required|NotSupported|TooLong|TooMany|TypeInvalid/.test(finding.reason);

function structureOf(object: JsonObject, { schema, secretPaths }: KindDefinition): Finding[] {
  const walk = new Walk(secretPaths);
  checkStructure(walk, object, nodeOf(schema));
  return walk.findings;
}

interface Validating {
  readonly old?: JsonObject | undefined;
  readonly deadline: Deadline;
  /** The minor release of Kubernetes, if it is known. */
  readonly release?: number | undefined;
}

/** Judges a decoded object by its schema and its CEL rules. On update, a fault in what did not change is excused. */
export function validate(
  object: JsonObject,
  definition: KindDefinition,
  { old, deadline, release }: Validating,
): Finding[] {
  const { style, schema, secretPaths, scale } = definition;
  if (style === "built-in") return [];
  const roots = old && Pair.ofRoots(schema, object, old);
  const keywords = new KeywordWalk({
    secretPaths,
    release,
    excuse: roots && ((path) => !isTypeField(path) && roots.unchangedAt(path)),
  });
  keywords.check(object, nodeOf(schema));

  let structure = structureOf(object, definition);
  // One duplicate anywhere in the stored object turns the whole check off.
  if (old && structure.some(isDuplicate) && structureOf(old, definition).some(isDuplicate)) {
    structure = structure.filter((finding) => !isDuplicate(finding));
  }

  const findings = [...keywords.findings, ...structure, ...(scale ? checkScale(object, scale) : [])];
  const unsound = findings.filter(holdsBackRules).map(({ path }) => path);
  return [
    ...findings,
    ...(definition.check?.(object, old) ?? []),
    ...validateRules(schema, object, { old, deadline, unsound }),
  ];
}
