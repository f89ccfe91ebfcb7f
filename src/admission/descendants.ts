// Takes what controllers make of an object through the pipeline, generation by generation.
import { formatPath } from "../field/path.ts";
import type { Finding } from "../field/problem.ts";
import { isError } from "../field/rule-info.ts";
import type { KindDefinition } from "../schema/definition.ts";
import { clone, fingerprint } from "../util/json.ts";
import type { Stage } from "./attributes.ts";
import { type Child, type Descendant, MAX_GENERATIONS, throughParent } from "./children.ts";
import { Ledger } from "./ledger.ts";
import { phaseOf } from "./pack.ts";
import type { Pipeline } from "./pipeline.ts";
import { canRefuseChild } from "./registry.ts";
import { settle } from "./settle.ts";

/** A controller sends what its own types hold, so no child has a fault of decoding. */
const WITHOUT_CHAIN: readonly Stage[] = ["webhook", "prepare", "store"];
const MUTATING: readonly Stage[] = ["plugins", "policies", ...WITHOUT_CHAIN];
const JUDGING: readonly Stage[] = [...MUTATING, "schema", "rules"];

const canRefuseValidChild: typeof canRefuseChild = (hook, pack) =>
  canRefuseChild(hook, pack) && ("stage" in hook || phaseOf(hook, pack) !== "validation");

/** What the pipeline's object will bring about, as the cluster will store it. Plugins and policies run if they did for it. */
export function descendantsOf(parent: Pipeline, through?: Child, generation = 1): Descendant[] {
  return parent.creates().map((own) => {
    const child = through ? throughParent(through, own) : own;
    const object = clone(own.object);
    const ledger = new Ledger();
    const pipeline = parent.spawn(object, { stages: parent.runs("plugins") ? MUTATING : WITHOUT_CHAIN }, ledger);
    pipeline?.run();
    const children = pipeline && generation < MAX_GENERATIONS ? descendantsOf(pipeline, child, generation + 1) : [];
    parent.ledger.crashes.push(...ledger.crashes);
    const { count, onDemand, role, validated, pathIn } = child;
    return { object, count, onDemand, role, validated, pathIn, definition: pipeline?.definition, children };
  });
}

/** What a message says before the reason for which children are refused. */
export const refusalOf = ({ plural, kind }: Pick<KindDefinition, "plural" | "kind">, certainty = "will") =>
  `admitted, but its ${plural ?? kind} ${certainty} be refused`;

/** A fix, or a place within a text, would be for a field that the parent may not have. */
function inParent(finding: Finding, child: Child, definition: KindDefinition): Finding {
  const { namedAs: _namedAs, fix: _fix, within: _within, ...rest } = finding;
  const message = `${refusalOf(definition)}: ${finding.message}`;
  return { ...rest, severity: "warning", path: child.pathIn(finding.path), message };
}

/** The errors of all that descend from the pipeline's object, as warnings about that object. */
function refusalsBelow(parent: Pipeline, through: Child | undefined, generation: number): Finding[] {
  const refusals: Finding[] = [];
  for (const own of parent.creates()) {
    if (own.count === 0 && !own.onDemand) continue;
    const { exposure, isParent } = parent.screen(own.object);
    const isRun = !own.validated || exposure !== "nothing";
    if (!isRun && !isParent) continue;
    const ledger = new Ledger();
    const select = own.validated && exposure === "rules" ? canRefuseValidChild : canRefuseChild;
    const pipeline = parent.spawn(isRun ? clone(own.object) : own.object, { stages: JUDGING, select }, ledger);
    if (!pipeline) continue;
    if (isRun) pipeline.run();
    const child = through ? throughParent(through, own) : own;
    const errors = isRun ? settle(ledger.reported, ledger).findings.filter(isError) : [];
    for (const error of errors) refusals.push(inParent(error, child, pipeline.definition));
    if (errors.length === 0 && generation < MAX_GENERATIONS) {
      refusals.push(...refusalsBelow(pipeline, child, generation + 1));
    }
    parent.ledger.crashes.push(...ledger.crashes);
  }
  return refusals;
}

/** Warns of the children that will be refused, unless the object itself is, or has been told the same. */
export function judgeChildren(parent: Pipeline): void {
  const { ledger } = parent;
  const own = ledger.reported.flat();
  if (own.some(isError)) return;
  const refusals = refusalsBelow(parent, undefined, 1);
  if (refusals.length === 0) return;
  const keyOf = ({ path, reason }: Finding) => `${reason} ${formatPath(path)}`;
  const told = new Set(own.map(keyOf));
  // Two children may be made of one template.
  const distinct = new Map(refusals.map((refusal) => [fingerprint(refusal), refusal]));
  ledger.addAll([...distinct.values()].filter((refusal) => !told.has(keyOf(refusal))));
}
