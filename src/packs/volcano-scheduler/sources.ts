// Where a scheduler configuration is found: in its ConfigMap, in a bare file, and in Helm values.

import { defineKind } from "../../admission/kind.ts";
import type { ForeignFile } from "../../admission/pack.ts";
import { Field } from "../../field/field.ts";
import { isObject, type JsonObject, scalarText } from "../../util/json.ts";
import type { ConfigMap } from "../kubernetes/kinds.generated.ts";
import { parseGates, type Scheduler } from "./scheduler.ts";

/** The group of the two kinds that stand for files. No cluster serves it. */
export const FILE_GROUP = "volcano-scheduler.usher";

export const BareFile = defineKind<{ readonly text?: string }>(`${FILE_GROUP}/v1`, "SchedulerConfiguration");
export const HelmValues = defineKind<JsonObject>(`${FILE_GROUP}/v1`, "HelmValues");

const STOCK_KEYS = ["volcano-scheduler.conf", "volcano-scheduler-ci.conf"];
const OVERRIDE = "scheduler_config_override";
const API_VERSION_KEY = /^(?:\{? {0,4}")?apiVersion"? *:/m;
const OVERRIDE_KEY = /^ +"?scheduler_config_override"? *:/m;

export interface Source {
  readonly field: Field<unknown>;
  /** What the source says about how the scheduler is run. */
  readonly flags?: Omit<Scheduler, "release">;
  readonly dedented?: boolean;
}

/** The one key that is read. A chart with its own `scheduler_config_file` names it freely. */
function inConfigMap(configMap: Field<ConfigMap>): Field<string> | undefined {
  const data = configMap.get("data");
  const stock = STOCK_KEYS.find((key) => data.entry(key).present);
  if (stock) return data.entry(stock);
  const name = configMap.value?.metadata?.name ?? "";
  if (!name.endsWith("-scheduler-configmap") || name.endsWith("-agent-scheduler-configmap")) return undefined;
  const [only, ...others] = data.entries();
  if (!only || others.length > 0 || only[0] === "agent-scheduler.conf") return undefined;
  // An editor gives the values in the text.
  const content: unknown = only[1].value;
  return (isObject(content) ? "tiers" in content : /^tiers:/m.test(scalarText(content))) ? only[1] : undefined;
}

/** The values of Volcano's chart: the whole file, or one key of a chart that depends on it. */
function inHelmValues(values: Field<JsonObject>): Source | undefined {
  for (const chart of [values, ...values.entries().map(([, field]) => field)]) {
    const custom = isObject(chart.value) ? chart.value.custom : undefined;
    if (!isObject(custom)) continue;
    const { [OVERRIDE]: text, scheduler_feature_gates: gates, scheduler_plugins_dir: folder } = custom;
    // The chart's template passes over all that is empty.
    if (!text || (typeof text === "object" && Object.keys(text).length === 0)) continue;
    return {
      field: new Field(text, new Field(custom, chart, "custom"), OVERRIDE),
      flags: { gates: typeof gates === "string" ? parseGates(gates) : undefined, customPlugins: Boolean(folder) },
      // The template puts the text in a block scalar, which takes its indentation from the first line.
      dedented: true,
    };
  }
  return undefined;
}

/** The configuration in an object of any of the three kinds, if it holds one. */
export function sourceIn(object: Field<unknown>, { kind }: { readonly kind: string }): Source | undefined {
  if (kind === HelmValues.kind) return inHelmValues(object as Field<JsonObject>);
  const field =
    kind === BareFile.kind ? (object as Field<JsonObject>).entry("text") : inConfigMap(object as Field<ConfigMap>);
  return field && { field };
}

export const bareFile: ForeignFile = {
  kind: BareFile,
  form: "text",
  matches: ({ path, text, named }) => named && path.endsWith(".conf") && !API_VERSION_KEY.test(text),
};

export const helmValues: ForeignFile = {
  kind: HelmValues,
  form: "yaml",
  matches: ({ text }) => text.includes(OVERRIDE) && OVERRIDE_KEY.test(text) && !API_VERSION_KEY.test(text),
};
