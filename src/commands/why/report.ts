import { EXIT } from "../../report/summary.ts";
import { type Paint, printable, type Style } from "../../report/terminal.ts";
import type { Answer } from "../../scheduling/answer.ts";
import type { Change } from "../../scheduling/changes.ts";
import { type ObjectRef, pathOf } from "../../scheduling/job.ts";
import type { Step } from "../../scheduling/stage.ts";
import { stringify } from "../../util/json.ts";
import type { Answered } from "./ask.ts";

const EXIT_UNKNOWN = 3;
const MAX_NAMED = 5;
/** A full cluster has thousands. */
const MAX_WAITED_ON = 100;

export function exitStatusOf(results: readonly Answered[]): number {
  if (results.some(({ answer }) => answer === "waits" || answer === "never")) return EXIT.denied;
  return results.some(({ answer }) => answer === "unknown") ? EXIT_UNKNOWN : EXIT.passed;
}

export function asJson(results: readonly Answered[]): string {
  const shown = results.map(({ ref, answer, decisive, flavors, victims, waitsOn, steps, changes }) => ({
    ...ref,
    answer,
    message: decisive?.message,
    flavors,
    victims,
    waitsOn: waitsOn?.slice(0, MAX_WAITED_ON),
    steps,
    changes,
  }));
  return `${stringify({ results: shown }, 2)}\n`;
}

const STYLES: Readonly<Record<Answer, Style>> = {
  now: "green",
  preempts: "yellow",
  partly: "yellow",
  waits: "yellow",
  never: "red",
  unknown: "cyan",
};

function named(label: string, refs: readonly ObjectRef[] = []): string[] {
  const names = refs.slice(0, MAX_NAMED).map((ref) => `${ref.kind} ${pathOf(ref)}`);
  const others = refs.length - names.length;
  return refs.length > 0 ? [`${label} ${names.join(", ")}${others > 0 ? ` and ${others} more` : ""}`] : [];
}

function advice(changes: readonly Change[]): string[] {
  const phrases = {
    now: "it would start now",
    preempts: "it would start by preempting",
    unknown: "nothing that is known would stop it",
  };
  return Object.entries(phrases).flatMap(([answer, phrase]) =>
    changes
      .filter((change) => change.answer === answer)
      .map(({ description }, index) => (index === 0 ? `${phrase} ${description}` : `  or ${description}`)),
  );
}

function way(steps: readonly Step[], decisive: Step | undefined): string[] {
  return steps.map(
    (each) => `${each.step.padEnd(10)}  ${each.outcome.padEnd(8)}  ${each === decisive ? "see above" : each.message}`,
  );
}

/** The answer, the step that decides it, what would change it, and then every step. */
export function asText(results: readonly Answered[], paint: Paint): string {
  const blocks = results.map(({ ref, answer, decisive, victims, waitsOn, steps, changes }) => {
    const body = [
      ...(decisive?.details ?? []),
      ...named("it evicts", victims),
      ...named("it waits on", waitsOn),
      ...advice(changes),
    ];
    return [
      ...(results.length > 1 ? [paint("bold", printable(`${ref.kind} ${pathOf(ref)}`))] : []),
      `${paint(STYLES[answer], answer)}: ${printable(decisive?.message ?? "")}`,
      ...body.map((line) => `  ${printable(line)}`),
      ...(steps.length > 1 ? ["", ...way(steps, decisive).map((line) => paint("dim", `  ${printable(line)}`))] : []),
    ].join("\n");
  });
  return `${blocks.join("\n\n")}\n`;
}
