import { listOf, quote } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { structure } from "../../settings/collections.ts";
import { type Reading, read } from "../../settings/reading.ts";
import { duration, text } from "../../settings/scalars.ts";
import type { Configuration } from "./loader/load.ts";
import { type Observation, replacing } from "./observation.ts";

const TYPES = ["prometheus", "prometheus_adaptor", "elasticsearch"];

/** Its value is never printed. */
export const PASSWORD_KEY = "elasticsearch.password";

export const metricsSettings = () =>
  structure({
    type: text({ oneOf: TYPES }),
    address: text(),
    interval: duration({ default: "30s", positive: true }),
    "tls.insecureSkipVerify": text({ default: "false", oneOf: ["true", "false"] }),
    "elasticsearch.index": text({ default: "metricbeat-*" }),
    "elasticsearch.hostnameFieldName": text({ default: "host.hostname" }),
    "elasticsearch.username": text(),
    [PASSWORD_KEY]: text(),
  });

function problemOf({ key, fault, written, value, setting }: Reading, known: readonly string[]): Observation[] {
  if (!fault || written?.type !== "string") return [];
  const found = { subject: "metrics", at: written.at, culprit: written } as const;
  if (fault.kind === "unknown") {
    const help = didYouMean(key, known) ?? `the keys are ${listOf(known, "and")}`;
    return [{ ...found, reason: "UnknownField", message: `the scheduler ignores ${quote(`metrics.${key}`)}`, help }];
  }
  const outcome = key === "type" ? "nothing is collected" : `the scheduler uses ${quote(value)}`;
  const spelling = setting.respell?.(written);
  const guess = key === "type" ? didYouMean(written.value, TYPES) : undefined;
  const help = spelling === undefined ? guess : `write \`${key}: ${spelling}\``;
  return [
    {
      ...found,
      message: `\`metrics.${key}\` ${fault.complaint}: ${outcome}`,
      help,
      fix: replacing(written.span, spelling),
    },
  ];
}

export function judgeMetrics({ metrics, metricsAt }: Configuration): [Reading, Observation[]] {
  const entries = [...metrics].map(
    ([key, field]) => ({ key: { type: "string", value: key }, value: { type: "string", ...field } }) as const,
  );
  const reading = read(metricsSettings(), { type: "map", entries });
  const known = [...(reading.setting.fields?.keys() ?? [])];
  const observations = reading.parts.flatMap((part) => problemOf(part, known));
  const { type, address } = reading.value;
  const lacking = { subject: "metrics", reason: "FieldValueRequired" } as const;
  // A key that is at fault may be the `type` that was meant.
  if (type === undefined && metrics.size > 0 && observations.length === 0) {
    const message = "`metrics` has no `type`: nothing is collected";
    observations.push({ ...lacking, at: metricsAt, message, help: `set \`type\` to ${listOf(TYPES)}` });
  } else if (type !== undefined && type !== "prometheus_adaptor" && !address) {
    observations.push({
      ...lacking,
      at: metrics.get("address")?.at ?? metricsAt,
      message: `\`${type}\` needs \`metrics.address\`: nothing is collected`,
      help: "add the server's URL as `address`",
    });
  }
  return [reading, observations];
}
