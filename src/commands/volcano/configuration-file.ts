// The FILE of `explain` and `score`: a ConfigMap, Helm values, or the bare configuration.
import { kindOf } from "../../admission/kind.ts";
import { Field } from "../../field/field.ts";
import type { Severity, Span } from "../../field/problem.ts";
import { indexLines, type Lines, type Position } from "../../manifest/text.ts";
import { volcanoScheduler } from "../../packs/volcano-scheduler/index.ts";
import { effectOf, type Observation } from "../../packs/volcano-scheduler/observation.ts";
import { type Review, reviewConfiguration } from "../../packs/volcano-scheduler/review.ts";
import type { Scheduler } from "../../packs/volcano-scheduler/scheduler.ts";
import { sourceIn } from "../../packs/volcano-scheduler/sources.ts";
import { type Paint, printable } from "../../report/terminal.ts";
import { documentsOf } from "../../sources/documents.ts";
import type { Input } from "../../sources/input.ts";
import { UsageError } from "../../util/errors.ts";

export interface PlacedFinding extends Position {
  readonly severity: Severity;
  readonly rule: string;
  readonly message: string;
  readonly help?: string | undefined;
}

export interface ConfigurationFile {
  readonly file: string;
  readonly analysis: Review["analysis"];
  readonly findings: readonly PlacedFinding[];
}

export function placeFinding(found: Observation, lines: Lines, offset = found.at?.offset ?? 0): PlacedFinding {
  const { subject, message, help } = found;
  const severity = effectOf(found) === "harms" ? "warning" : "error";
  return { severity, rule: `volcano-scheduler/${subject}`, message, help: help?.toString(), ...lines.position(offset) };
}

export function readConfigurationFile(input: Input, scheduler: Scheduler): ConfigurationFile {
  const { file } = input;
  const text = input.text();
  const lines = indexLines(text);
  const placed = ({ analysis, findings }: Review, offsetOf: (at: Span | undefined) => number | undefined) => ({
    file,
    analysis,
    findings: findings.map((found) => placeFinding(found, lines, offsetOf(found.at))),
  });

  const documents = [...documentsOf(input, text, [volcanoScheduler])];
  const sources = documents.flatMap((document) => {
    const source = document.object && sourceIn(new Field(document.object), kindOf(document.object));
    return source && typeof source.field.value === "string" ? [{ ...source, text: source.field.value, document }] : [];
  });
  const [source, ...others] = sources;
  if (others.length > 0) throw new UsageError(`${file} holds ${sources.length} scheduler configurations: give one`);
  if (source) {
    const gates = new Map([...(source.flags?.gates ?? []), ...(scheduler.gates ?? [])]);
    const review = reviewConfiguration(source.text, { ...source.flags, ...scheduler, gates }, source);
    return placed(review, (at) => source.document.locate(source.field.path, at).span.offset);
  }
  if (!/^(?:apiVersion|custom):/m.test(text) && !documents.some(({ object }) => object?.apiVersion)) {
    return placed(reviewConfiguration(text, scheduler), (at) => at?.offset);
  }
  const [fault] = documents.flatMap(({ object, findings }) => (object ? [] : findings));
  if (fault) throw new UsageError(`${file}:${lines.position(fault.within?.offset ?? 0).line}: ${fault.message}`);
  const sought =
    "no ConfigMap with the key `volcano-scheduler.conf`, and no text in `custom.scheduler_config_override`";
  throw new UsageError(`${file} holds ${sought}`);
}

export function findingLines({ file, findings }: Omit<ConfigurationFile, "analysis">, paint: Paint): string[] {
  return findings.flatMap(({ line, column, severity, message, help }) => {
    const label = paint(severity === "error" ? "red" : "yellow", `${severity}:`);
    const heading = `${paint("bold", `${printable(file)}:${line}:${column}:`)} ${label} ${printable(message)}`;
    return help ? [heading, `  ${paint("cyan", "help:")} ${printable(help)}`] : [heading];
  });
}
