import { belowMinimum } from "../../../src/packs/grove/below-minimum.ts";
import { finds, testRule } from "../../support/rules.ts";

const group = (replicas: number) => ({ spec: { replicas, minAvailable: 2, cliqueNames: ["front"] } });

testRule(belowMinimum, {
  allowed: { "has as many as it needs": group(2) },
  denied: { "has one fewer": finds(group(1), "spec.replicas") },
});
