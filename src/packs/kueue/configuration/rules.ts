import { admissionRules } from "./admission-rules.ts";
import { gateRules } from "./gate-rules.ts";
import { jobRules } from "./job-rules.ts";
import { resourceRules } from "./resource-rules.ts";
import { serverRules } from "./server-rules.ts";

export const configurationRules = [...gateRules, ...jobRules, ...admissionRules, ...resourceRules, ...serverRules];
