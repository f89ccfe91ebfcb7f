import type { Engine, Outcome } from "../admission/engine.ts";
import { kindOf } from "../admission/kind.ts";
import type { PublishedSchemas } from "../catalogue/index.ts";
import type { Policy } from "../config/policy.ts";
import { asWarning, type Finding } from "../field/problem.ts";
import type { Lines } from "../manifest/text.ts";
import type { Progress } from "../report/progress.ts";
import type { Reporter } from "../report/reporter.ts";
import { Summary } from "../report/summary.ts";
import type { KindDefinition } from "../schema/definition.ts";
import type { Base } from "../sources/base.ts";
import { documentsOf, isJudgeable } from "../sources/documents.ts";
import type { Input } from "../sources/input.ts";
import type { PreparedDocument } from "../sources/prepare.ts";
import type { JsonObject } from "../util/json.ts";
import { identify, type Judgement, ResultWriter } from "./results.ts";
import { silencerFor } from "./silence.ts";

export interface JudgeOptions {
  readonly policy: Policy;
  readonly delete?: boolean | undefined;
  readonly serverSide?: boolean | undefined;
  readonly base?: Base | undefined;
  readonly schemas?: PublishedSchemas | undefined;
  /** Whether the cluster withheld an object's CRD or its stored state, without which no error is certain. */
  readonly isUnread?: ((object: JsonObject) => boolean) | undefined;
  /** Says what a finding in a folder is worth, given what else the folder holds. */
  readonly inFolder?: ((finding: Finding, outcome: Outcome) => Finding) | undefined;
}

interface RunOptions extends JudgeOptions {
  readonly reporter: Pick<Reporter, "add">;
  readonly progress?: Progress | undefined;
  readonly showObject?: boolean | undefined;
}

function judge(
  engine: Engine,
  input: Input,
  text: string,
  document: PreparedDocument,
  options: JudgeOptions,
): Judgement {
  const identity = identify(document.object);
  if (!isJudgeable(document)) return { identity, findings: document.findings };
  const { object, reweigh } = document;
  const kind = kindOf(object);
  if (options.policy.skips(kind)) return { identity, findings: [] };
  const apply = (fallback?: KindDefinition) =>
    engine.apply(object, { fallback, serverSide: options.serverSide }, options.base?.previous(input, object));
  const unread = options.isUnread?.(object);
  const outcome = options.delete
    ? engine.delete(object)
    : (options.schemas?.judge(input, text, document, apply) ?? apply());
  const rejection = options.delete ? [] : options.policy.rejection(kind);
  const found = unread ? outcome.findings.map(asWarning) : outcome.findings;
  const findings = [...document.findings, ...found]
    .map((finding) => reweigh?.(finding) ?? finding)
    .map((finding) => (input.named ? finding : (options.inFolder?.(finding, outcome) ?? finding)));
  return { identity, outcome, unread, findings: [...rejection, ...findings] };
}

/** Judges the documents of one text, with the severities that are set and without what is silenced. */
export function judgeOf(engine: Engine, input: Input, text: string, lines: Lines, options: JudgeOptions) {
  const silence = silencerFor(text, lines);
  return (document: PreparedDocument): Judgement => {
    const judgement = judge(engine, input, text, document, options);
    if (judgement.findings.length === 0) return judgement;
    const findings = silence(options.policy.weigh(judgement.findings, input.file), document);
    return { ...judgement, findings, silenced: judgement.findings.length - findings.length };
  };
}

/** The second pass: each document is parsed, judged, reported and released. */
export function checkInputs(engine: Engine, inputs: readonly Input[], options: RunOptions): Summary {
  const summary = new Summary();
  for (const [index, input] of inputs.entries()) {
    const text = input.text();
    const writer = new ResultWriter(input.file, text);
    const judgementOf = judgeOf(engine, input, text, writer.lines, options);
    for (const document of documentsOf(input, text, engine.packs, { onPassOver: () => summary.passedOver++ })) {
      options.progress?.update(
        () => `file ${index + 1} of ${inputs.length}, ${summary.objects} objects: ${input.file}`,
      );
      const judgement = judgementOf(document);
      const result = writer.write(document, judgement, options.showObject);
      summary.internalFaults += judgement.outcome?.crashes.length ?? 0;
      summary.count(result);
      options.reporter.add(result);
    }
  }
  return summary;
}
