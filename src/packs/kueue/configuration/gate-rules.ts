import type { Field } from "../../../field/field.ts";
import { asWarning, invalid, listOf, notSupported, type Problem, quote } from "../../../field/problem.ts";
import { didYouMean } from "../../../field/suggest.ts";
import { nameTheRelease, type Release } from "../version.ts";
import { changesOf, dependentsIn, gatesOf, LIBRARY_GATE, stateOf } from "./gates.ts";
import { configurationRule } from "./rule.ts";

function unknownGate(name: string, gate: Field<boolean>, release: Release): Problem {
  const message = `${release} has no gate ${quote(name)}, and its manager does not start with an unknown one`;
  const [added] = changesOf(name).find(([version, state]) => state !== "absent" && !release.isAtLeast(version)) ?? [];
  if (added) {
    const problem = notSupported(gate, message, { help: `it came with v${added}${nameTheRelease(release)}` });
    // A patch release that was not read may have been given the gate too.
    return release.isAssumed || release.isUnread ? asWarning(problem) : problem;
  }
  const [removed] = changesOf(name).at(-1) ?? [];
  if (removed)
    return notSupported(gate, message, { help: `it went in v${removed}: remove it${nameTheRelease(release)}` });
  const meant = didYouMean(name, gatesOf(release));
  const problem = notSupported(gate, message, { help: meant ?? "remove it, unless your build of Kueue has it" });
  return !meant && (release.isUnread || LIBRARY_GATE.test(name)) ? asWarning(problem) : problem;
}

const known = configurationRule({
  id: "kueue/config-gates",
  when: ["featureGates"],
  since: "0.10",
  summary: "The manager does not start with a feature gate that its release lacks, or has locked the other way.",
  *check(config, { release }) {
    for (const [name, gate] of config.get("featureGates").entries()) {
      const state = stateOf(name, release);
      if (state === "absent") yield unknownGate(name, gate, release);
      else if (state === (gate.value ? "never" : "always") && gate.present) {
        const message = `${quote(name)} is locked to ${!gate.value} in ${release}, whose manager does not start otherwise`;
        yield invalid(gate, message, { help: `remove it${nameTheRelease(release)}` });
      }
    }
  },
});

const dependencies = configurationRule({
  id: "kueue/config-gate-dependencies",
  when: ["featureGates"],
  summary: "The manager does not start with a gate on while one that it needs is off, be that by default.",
  *check(config, { release, isOn }) {
    const gates = config.get("featureGates");
    for (const [needed, dependents] of dependentsIn(release)) {
      const stranded = isOn(needed) ? [] : dependents.filter(isOn);
      const written = [needed, ...stranded].map((name) => gates.entry(name)).find(({ present }) => present);
      if (stranded.length === 0 || !written) continue;
      const others = stranded.map((name) => `${name}: false`).join(", ");
      const message = `the manager of ${release} does not start with ${quote(needed)} off and ${listOf(stranded, "and")} on`;
      yield invalid(written, message, { help: `turn ${quote(needed)} on, or set \`${others}\`` });
    }
  },
});

export const gateRules = [known, dependencies];
