import { AUDIT } from "../../../config/audit-rules.ts";
import type { Summary } from "../../../report/summary.ts";
import { plural } from "../../../report/terminal.ts";
import type { Group } from "./groups.ts";

export interface Verdict {
  readonly tone: "bad" | "doubtful" | "good";
  readonly headline: string;
  readonly detail: string;
}

/** Whether to go ahead with the upgrade, in one sentence. */
export function verdictOf(summary: Summary, groups: readonly Group[]): Verdict {
  const unread = groups.find(({ rule }) => rule === AUDIT.notAudited.id)?.count ?? 0;
  const [objects, denied] = [summary.objects - unread, summary.denied - unread];
  const unjudged = summary.skipped - summary.skippedOnPurpose;
  const detail = [
    `${denied} of ${plural(objects, "stored object")} ${denied === 1 ? "has" : "have"} errors`,
    ...(unread > 0 ? [`${plural(unread, "part")} of the cluster could not be read`] : []),
    ...(unjudged > 0 ? [`${plural(unjudged, "object")} could not be judged`] : []),
  ].join("; ");
  if (denied > 0) return { tone: "bad", headline: "Not ready to upgrade", detail };
  if (unread + unjudged > 0 || objects === 0) return { tone: "doubtful", headline: "The audit is incomplete", detail };
  return {
    tone: "good",
    headline: summary.warnings > 0 ? "Ready to upgrade, with warnings" : "Ready to upgrade",
    detail,
  };
}
