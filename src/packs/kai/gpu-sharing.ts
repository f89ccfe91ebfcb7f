// The annotations by which a pod asks for a share of a GPU.
import type { Rule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { forbidden, invalid, type Problem, quote } from "../../field/problem.ts";
import { Quantity } from "../../field/quantity.ts";
import { parseGoFloat } from "../../field/strconv.ts";
import { NONE } from "../kubernetes/checks.ts";
import { Pod } from "../kubernetes/kinds.generated.ts";
import { allContainers } from "../kubernetes/pod/all-containers.ts";
import { annotation } from "../operators/metadata.ts";
import { POD_READS, reachesWebhook, settingsOf } from "./settings.ts";

const FRACTION = "gpu-fraction";
const MEMORY = "gpu-memory";
const DEVICES = "gpu-fraction-num-devices";
const MPS = "mps";
const WHOLE_GPU = "nvidia.com/gpu";

export const sharesOf = (pod: Field<Pod>) =>
  [FRACTION, MEMORY].map((key) => annotation(pod, key)).filter(({ present }) => present);

const podRule = (rule: Omit<Rule<Pod>, "kind">): Rule<Pod> => ({
  kind: Pod,
  when: [FRACTION, MEMORY, DEVICES, MPS].map((key) => `metadata.annotations[${key}]`),
  reads: POD_READS,
  upstream: { function: "ValidateGpuRequests" },
  ...rule,
  check: (pod, context) => (reachesWebhook(pod.value, context) ? rule.check(pod, context) : NONE),
});

const countsOf = (pod: Field<Pod>) => [MEMORY, DEVICES].map((key) => annotation(pod, key));

/** `undefined` unless it is digits alone, within 64 bits. */
function parseUnsigned(text = ""): bigint | undefined {
  const digits = /^0*(\d{1,20})$/.exec(text)?.[1];
  return digits !== undefined && BigInt(digits) < 2n ** 64n ? BigInt(digits) : undefined;
}

function* checkFraction(field: Field<string>): Iterable<Problem> {
  if (field.value === undefined) return;
  const fraction = parseGoFloat(field.value) ?? 0;
  if (fraction > 0 && fraction < 1 && Quantity.parseExactly(field.value)) return;
  yield invalid(field, `a GPU fraction must be a decimal above 0 and below 1, but is ${quote(field.value)}`, {
    help: fraction >= 1 ? `for whole GPUs, set a limit of \`${WHOLE_GPU}\`` : 'write it as `"0.5"`',
  });
}

const amounts = podRule({
  id: "kai/share-amount",
  effect: "refused",
  summary: "A GPU fraction is above 0 and below 1; GPU memory and a number of devices are whole numbers above 0.",
  *check(pod) {
    yield* checkFraction(annotation(pod, FRACTION));
    for (const field of countsOf(pod).filter(({ present, value }) => present && !parseUnsigned(value))) {
      yield invalid(field, `${quote(field.step)} must be a whole number above 0, but is ${quote(field.value)}`, {
        help: field.step === MEMORY ? "give mebibytes, with no unit" : undefined,
      });
    }
  },
});

const combination = podRule({
  id: "kai/share-combination",
  effect: "refused",
  summary: "A pod asks for a fraction, for GPU memory or for whole GPUs, and only a share has MPS or several devices.",
  *check(pod) {
    const [share, second] = sharesOf(pod);
    if (second) yield forbidden(second, `\`${MEMORY}\` cannot be given with \`${FRACTION}\``, { help: "keep one" });
    const hasWhole = allContainers(pod.get("spec")).some(
      (each) => each.get("resources").get("limits").entry(WHOLE_GPU).present,
    );
    if (share && hasWhole) {
      yield forbidden(share, `a share of a GPU cannot be given with a limit of \`${WHOLE_GPU}\``, { help: "keep one" });
    }
    const [devices, mps] = [annotation(pod, DEVICES), annotation(pod, MPS)];
    for (const field of share ? [] : [devices.present && devices, mps.value === "true" && mps]) {
      if (field) yield forbidden(field, `${quote(field.step)} needs the annotation \`${FRACTION}\` or \`${MEMORY}\``);
    }
  },
});

const sharingOff = podRule({
  id: "kai/sharing-off",
  effect: "refused",
  upstream: { function: "GPUSharing.Validate" },
  summary: "A pod can ask for a share of a GPU only if KAI's Config switches sharing on.",
  *check(pod, { cluster }) {
    const [share] = sharesOf(pod);
    if (!share || settingsOf(cluster).sharesGpus !== false) return;
    yield forbidden(share, "GPU sharing is off in KAI's Config", {
      help: "set its `spec.admission.gpuSharing` to true",
    });
  },
});

const overflow = podRule({
  id: "kai/share-overflow",
  effect: "harms",
  summary: "GPU memory or a number of devices from 2⁶³ passes the webhook, and no later reader can parse it.",
  check: (pod) =>
    countsOf(pod)
      .filter(({ value }) => (parseUnsigned(value) ?? 0n) >= 2n ** 63n)
      .map((field) => invalid(field, `the scheduler cannot read ${quote(field.value)}, which needs 64 bits unsigned`)),
});

export const sharingRules = [amounts, combination, sharingOff, overflow];
