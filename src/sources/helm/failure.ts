// Puts Helm's complaint on the line of a template or of the values.
import { buildFailed } from "../../config/build-rules.ts";
import { quote } from "../../field/problem.ts";
import { BuildFailure, failureAt, inBrief, invalidAt, NotBuilt, syntaxFaults } from "../build/fault.ts";
import { spanOf, type Written } from "../build/written.ts";
import type { Manifest } from "../source.ts";
import type { Chart } from "./chart.ts";
import { templateNamed } from "./locate.ts";

/** Helm 3.18 and later, and those before. */
const SCHEMA_FAULT = /^\s*- (?:at '([^']*)'|([\w.()-]+)): (.+)$/gm;
const IN_TEMPLATE = /([\w./-]+\/templates\/[\w./-]+)(?::(\d+))?/;

function lineOf(content: Written, line: number): Written {
  const lines = content.text.split("\n");
  const text = lines[line - 1] ?? "";
  const before = lines.slice(0, line - 1).reduce((length, earlier) => length + earlier.length + 1, 0);
  return spanOf(content, { offset: before + Math.max(0, text.search(/\S/)), length: text.trim().length });
}

function schemaFaults(complaint: string, values: readonly Written[], reference: Written): Manifest[] {
  return [...complaint.matchAll(SCHEMA_FAULT)].flatMap(([, pointer, dotted = "", why = ""]) => {
    if (/^(?:validation|'\w+') failed$/.test(why)) return [];
    const keys = pointer?.split("/").slice(1) ?? dotted.split(".").filter((key) => key !== "(root)");
    const extra = /additional propert\w+ '?([^' ]+)/i.exec(why)?.[1];
    const steps = [...keys, ...(extra ? [extra] : [])].map((key) => (/^\d+$/.test(key) ? Number(key) : key));
    const place = values.map((layer) => layer.get(...steps)).findLast(({ value }) => value !== undefined);
    const message = `the chart's schema refuses ${keys.length > 0 ? quote(keys.join(".")) : "the values"}: ${inBrief(why)}`;
    return [invalidAt(buildFailed, place ?? reference, message)];
  });
}

export interface Failed {
  readonly chart: Chart;
  readonly values: readonly Written[];
  readonly reference: Written;
  /** Nobody has given it values, so a chart that asks for some is not wrong. */
  readonly hasOnlyDefaults: boolean;
}

/** Whether a chart that fails on its defaults shows that it expects more: from a parent, or in files for each environment. */
function lacksValues({ files }: Chart, said: string): boolean {
  const hasOthers = [...files.keys()].some((path) => /^values[-._].+\.ya?ml$/.test(path));
  if (said.includes("executing")) return hasOthers || !files.has("values.yaml") || said.includes(".Values.global.");
  return hasOthers && said.startsWith("YAML parse error");
}

export function explainFailure(complaint: string, { chart, values, reference, hasOnlyDefaults }: Failed): Error {
  const said = complaint
    .slice(Math.max(0, complaint.search(/^Error: /m)))
    .replace(/^Error: |\s*Use --debug flag.*/gs, "");
  const isRefusal = /^execution error at|^values don't meet/.test(said);
  const faults = said.startsWith("values don't meet") ? schemaFaults(said, values, reference) : [];
  if (hasOnlyDefaults && (isRefusal || lacksValues(chart, said))) return new NotBuilt("needs values");
  if (faults.length > 0) return new BuildFailure(...faults);

  const [, name = "", line] = IN_TEMPLATE.exec(said) ?? [];
  const template = templateNamed(chart, name);
  if (isRefusal && /\blookup\b|\.Capabilities\.APIVersions/.test(template?.content().text ?? "")) {
    return new NotBuilt("has a chart that asks the cluster");
  }
  const defaults = chart.files.get("values.yaml");
  const unparsed = /values\.yaml/.test(said) && defaults ? syntaxFaults(defaults.content()) : [];
  if (unparsed.length > 0) return new BuildFailure(...unparsed);
  const message = `helm cannot render the chart: ${inBrief(said)}`;
  // What a chart refuses on purpose is mended in the values.
  if (isRefusal) return failureAt(reference, message);
  if (template) return failureAt(line ? lineOf(template.content(), Number(line)) : template.content(), message);
  const field = /chart\.metadata\.(\w+)|(kubeVersion)/.exec(said);
  return failureAt(field ? chart.metadata.get(field[1] ?? field[2] ?? "") : reference, message);
}
