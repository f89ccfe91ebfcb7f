import { defineRule } from "../../admission/rule.ts";
import { checkName, dns1035LabelFault, dns1123SubdomainFault } from "../../field/names.ts";
import { asWarning, notSupported, quote, withConsequence } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { checkDecoding } from "../../schema/round-trip.ts";
import { checkTls } from "../operators/tls.ts";
import { Configuration, DURATIONS, GATES } from "./configuration.ts";

const EXITS = "JobSet's manager does not start";
const KNOWN_GATES = [...GATES, "TLSOptions", "AllAlpha", "AllBeta"];

const values = defineRule({
  id: "jobset/config-values",
  kind: Configuration,
  effect: "crashes",
  upstream: { function: "config.validate" },
  summary: "The manager does not start unless its numbers, durations, certificate names and TLS options are valid.",
  check(config, { definition }) {
    const certificates = config.get("internalCertManagement");
    const names = [
      ...checkName(certificates.get("webhookServiceName"), dns1035LabelFault),
      ...checkName(certificates.get("webhookSecretName"), dns1123SubdomainFault),
    ];
    const problems = [
      ...checkDecoding(config.value, definition.schema, { isDuration: (key) => DURATIONS.includes(key) }),
      ...(certificates.value?.enable === false ? [] : names),
      ...checkTls(config.get("tls")),
    ];
    return withConsequence(problems, EXITS);
  },
});

const gates = defineRule({
  id: "jobset/config-gates",
  kind: Configuration,
  effect: "crashes",
  when: ["featureGates"],
  summary: "The manager does not start with a feature gate that it does not know.",
  *check(config) {
    for (const [name, gate] of config.get("featureGates").entries()) {
      if (KNOWN_GATES.includes(name)) continue;
      const help = didYouMean(name, KNOWN_GATES);
      const problem = notSupported(gate, `JobSet v0.12 has no gate ${quote(name)}, so ${EXITS}`, { help });
      // The manager also takes the gates of the Kubernetes libraries inside it, so only a misspelling is certain.
      yield help ? problem : asWarning(problem);
    }
  },
});

export const configurationRules = [values, gates];
