// A PyTorch job whose command is `tune run` is given a recipe, by the model in its runtime's name.
import type { Field } from "../../field/field.ts";
import { invalid, listOf, type Problem, quote } from "../../field/problem.ts";
import { Quantity } from "../../field/quantity.ts";
import { equal } from "../../util/json.ts";
import type { ResourceRequirements } from "../kubernetes/kinds.generated.ts";
import { NODE, runtimeRefOf, stepOf, TRAINER, trainerOf } from "./parts.ts";
import { containerNamed, type Plan, planRule } from "./plan.ts";

const [LARGE, QWEN] = ["llama3.3-70b", "qwen2.5-1.5b"];
const SMALL = ["llama3.2-1b", "llama3.2-3b"];
const MODELS = [...SMALL, LARGE, QWEN];
const RUNTIME_SETTINGS = ["output_dir", "tokenizer.path", "tokenizer.merges_file", "checkpointer.checkpoint_dir"];

const keyOf = (argument = "") => argument.split("=", 1)[0] ?? "";

const isOn = (args: readonly string[], key: string) =>
  args.some((each = "") => keyOf(each).includes(key) && /^[^=]*=\s*true\s*$/i.test(each));

function gpusIn(list: ResourceRequirements["limits"] = {}): bigint {
  const [, amount = 0] = Object.entries(list).find(([name]) => /gpu/i.test(name)) ?? [];
  return Quantity.parse(amount)?.units ?? 0n;
}

function gpusPerNode({ job, jobs }: Plan): bigint {
  const ofRuntime = jobs
    .filter((each) => each.value?.name === NODE || stepOf(each) === TRAINER)
    .flatMap((each) => containerNamed(each, NODE)?.resources ?? []);
  const resources = trainerOf(job).value?.resourcesPerNode ?? ofRuntime[0];
  return gpusIn(resources?.requests) || gpusIn(resources?.limits);
}

function* checkRecipe(plan: Plan, name: Field<string>, model: string): Iterable<Problem> {
  const trainer = trainerOf(plan.job);
  const { args = [], numNodes = 1, numProcPerNode } = trainer.value ?? {};
  const isQuantized = isOn(args, "model.quantize_base") && !isOn(args, "model.use_dora");
  if (numNodes > 1) {
    if (model !== LARGE) yield invalid(trainer.get("numNodes"), `TorchTune uses several nodes only for \`${LARGE}\``);
    else if (isQuantized || args.some((each) => each?.includes("model.lora_attn_modules"))) {
      yield invalid(trainer.get("numNodes"), "TorchTune cannot use several nodes with LoRA or QLoRA");
    }
  }
  if (numNodes !== 1 || !isQuantized) return;
  if (model === QWEN) yield invalid(name, `TorchTune has no QLoRA for \`${QWEN}\``);
  if (!SMALL.includes(model) || numProcPerNode === 1 || gpusPerNode(plan) === 1n) return;
  const message = `QLoRA for \`${model}\` needs \`numProcPerNode: 1\`, or exactly one GPU in \`resourcesPerNode\``;
  yield* [invalid(trainer.get("numProcPerNode"), message), invalid(trainer.get("resourcesPerNode"), message)];
}

export const torchTune = planRule({
  id: "trainer/torchtune",
  effect: "refused",
  when: ["spec.trainer.command"],
  upstream: { function: "validateTorchTune" },
  summary:
    "TorchTune has a recipe for the job's model, nodes and arguments, and these leave the runtime's paths alone.",
  *check(plan) {
    const trainer = trainerOf(plan.job);
    if (!plan.policy?.torch || !equal(trainer.value?.command, ["tune", "run"])) return;
    const name = runtimeRefOf(plan.job).get("name");
    const model = /^[^-]*-([^-]*-[^-]*)$/.exec(name.value ?? "")?.[1] ?? "";
    if (!MODELS.includes(model)) {
      yield invalid(name, `for \`tune run\`, the runtime's name must be one word, a dash, and ${listOf(MODELS)}`);
    }
    yield* checkRecipe(plan, name, model);
    for (const argument of trainer
      .get("args")
      .items()
      .filter(({ value }) => RUNTIME_SETTINGS.includes(keyOf(value)))) {
      yield invalid(argument, `${quote(keyOf(argument.value))} is set by the runtime`, {
        help: "remove this argument",
      });
    }
  },
});
