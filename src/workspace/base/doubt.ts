// Git holds what was written: neither whether it was admitted, nor what became of it.
import type { Outcome } from "../../admission/decision.ts";
import type { Caveat } from "../../field/caveat.ts";
import type { Finding } from "../../field/problem.ts";
import { isError } from "../../field/rule-info.ts";

const MAY_BE_CREATE = "the base's object has an error, so the cluster may never have admitted it";
const IS_UNTOUCHED = "the change does not edit this object, so this happens only if it is applied again";
const NO_STATUS = "the rule reads `status`, which Git does not hold";

const keyOf = ({ rule, path, within, subject }: Finding) => JSON.stringify([rule, path, within?.offset, subject]);
const errorsOf = ({ reported }: Outcome) => new Set(reported.flat().filter(isError).map(keyOf));

/** The subject of an expression's finding is the expression. */
const readsStatus = ({ subject = "" }: Finding) => /\.\??status\b|\[\??["']status["']\]/.test(subject);

interface OldManifest {
  readonly isSame: boolean;
  /** It is asked only if the update and the create differ. */
  wasRefused(): boolean;
}

/**
 * The outcome of an update of a manifest. If the cluster would have refused that manifest, this may as well be a
 * create, and what only one of the two refuses is not certain. Nor need a manifest that is the same be applied at all.
 */
export function asUpdateOfManifest(update: Outcome, create: Outcome, old: OldManifest): Outcome {
  if (update.verdict !== "denied" && create.verdict !== "denied") return update;
  const [ofUpdate, ofCreate] = [errorsOf(update), errorsOf(create)];
  const isDisputed = (finding: Finding) =>
    isError(finding) && ofUpdate.has(keyOf(finding)) !== ofCreate.has(keyOf(finding));
  const excused = create.findings.filter(isDisputed);
  const caveats: Caveat[] = [...update.caveats, { because: NO_STATUS, applies: readsStatus }];
  if (excused.length === 0 && !update.findings.some(isDisputed)) return { ...update, caveats };
  if (!old.wasRefused()) {
    return { ...update, caveats: old.isSame ? [...caveats, { because: IS_UNTOUCHED, applies: isDisputed }] : caveats };
  }
  return {
    ...update,
    reported: [...update.reported, excused],
    caveats: [...caveats, { because: MAY_BE_CREATE, applies: isDisputed }],
  };
}
