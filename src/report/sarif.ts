import manifest from "../../package.json" with { type: "json" };
import type { RuleInfo } from "../field/rule-info.ts";
import { describeFinding, fingerprinter, listWriter, repositoryPath } from "./annotations.ts";
import type { Reporter, ReportOptions } from "./reporter.ts";
import { rulePageUrl } from "./rule-pages.ts";
import { WHY_IT_MATTERS } from "./rules.ts";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";

/** In a SARIF message, brackets make a link and braces a placeholder. */
const asPlainText = (text: string) => text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");

const uriOf = (path: string) =>
  (path.startsWith("/") ? "file://" : "") + Buffer.from(path).toString().split("/").map(encodeURIComponent).join("/");

function descriptorOf({ id, summary, effect }: RuleInfo) {
  return {
    id,
    shortDescription: { text: summary },
    help: { text: `${summary} ${WHY_IT_MATTERS[effect]} See \`usher rules ${id}\`.` },
    helpUri: rulePageUrl(id),
    defaultConfiguration: { level: effect === "harms" ? "warning" : "error" },
  };
}

/** SARIF 2.1.0. The tool comes after the results, so that it lists just the rules that they name. */
export function sarifReporter({ write, rules }: ReportOptions): Reporter {
  const used = new Map<string, number>();
  const fingerprint = fingerprinter();
  const append = listWriter(write);
  write(`{"$schema":"${SCHEMA}","version":"2.1.0","runs":[{"columnKind":"utf16CodeUnits","results":[`);
  return {
    add(result) {
      for (const finding of result.findings) {
        const { rule, severity, line, column, endColumn } = finding;
        if (!used.has(rule)) used.set(rule, used.size);
        const artifactLocation = { uri: uriOf(repositoryPath(result, finding)) };
        const region = { startLine: line, startColumn: column, endLine: line, endColumn };
        append({
          ruleId: rule,
          ruleIndex: used.get(rule),
          level: severity,
          message: { text: asPlainText(describeFinding(result, finding)) },
          locations: [{ physicalLocation: { artifactLocation, region } }],
          partialFingerprints: { "usher/v1": fingerprint(result, finding) },
        });
      }
    },
    finish({ internalFaults }) {
      const known = new Map(rules().map((rule) => [rule.id, descriptorOf(rule)]));
      const driver = {
        name: "usher",
        version: manifest.version,
        rules: [...used.keys()].map((id) => known.get(id) ?? { id }),
      };
      const invocations = [{ executionSuccessful: internalFaults === 0 }];
      write(`\n],"tool":${JSON.stringify({ driver })},"invocations":${JSON.stringify(invocations)}}]}\n`);
    },
  };
}
