// Git holds what was written, not what was admitted.
import type { Outcome } from "../../admission/engine.ts";
import type { Caveat } from "../../field/caveat.ts";
import type { Finding } from "../../field/problem.ts";
import { isError } from "../../field/rule-info.ts";

const MAY_BE_CREATE = "the base's object has an error, so the cluster may never have admitted it";

const keyOf = ({ rule, path, within }: Finding) => JSON.stringify([rule, path, within?.offset]);
const errorsOf = ({ reported }: Outcome) => new Set(reported.flat().filter(isError).map(keyOf));

/**
 * The outcome of an update whose old object the cluster would not have admitted, so that it may as well be a create.
 * What only one of the two refuses is not certain. `wasRefused` is asked only if they differ.
 */
export function updateOrCreate(update: Outcome, create: Outcome, wasRefused: () => boolean): Outcome {
  const [ofUpdate, ofCreate] = [errorsOf(update), errorsOf(create)];
  const isDisputed = (error: Finding) => ofUpdate.has(keyOf(error)) !== ofCreate.has(keyOf(error));
  const excused = create.findings.filter((finding) => isError(finding) && isDisputed(finding));
  const differ = excused.length > 0 || update.findings.some((finding) => isError(finding) && isDisputed(finding));
  if (!differ || !wasRefused()) return update;
  const caveat: Caveat = { because: MAY_BE_CREATE, applies: isDisputed };
  return { ...update, reported: [...update.reported, excused], caveats: [...update.caveats, caveat] };
}
