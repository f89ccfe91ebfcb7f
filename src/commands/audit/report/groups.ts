import { AUDIT, auditRules } from "../../../config/audit-rules.ts";
import type { Severity } from "../../../field/problem.ts";
import { describeObject, type ReportedFinding, type Result } from "../../../report/result.ts";
import { isCrd } from "../raw-crd.ts";
import { LIVE_SOURCE } from "../snapshot.ts";

/** Past this, further findings are grouped by rule alone, so that memory does not grow with the cluster. */
const MAX_GROUPS = 500;

/** The parts of a report, in order. */
const HEADINGS = {
  unread: "What was not audited",
  caused: "What this upgrade causes",
  already: "What is already so",
} as const;

export interface Fault {
  /** Empty for an object of a live cluster. */
  readonly place: string;
  readonly field: string;
  readonly message: string;
}

/** One object, with all of its faults that belong to the group. */
export interface Example {
  readonly object: string;
  readonly faults: Fault[];
}

/** Findings that read alike but for their kind, their list indexes, their numbers and the values that they quote. */
export interface Group {
  readonly part: keyof typeof HEADINGS;
  readonly severity: Severity;
  readonly rule: string;
  /** That of the first example, unless the group is a list. */
  readonly message: string;
  readonly help: string | undefined;
  /** Empty where the findings are not about one field of the objects. */
  readonly field: string;
  readonly examples: Example[];
  count: number;
  /** What is counted. A list, whose members have little in common, counts findings. */
  readonly unit: "object" | "CRD" | "finding";
}

/** The rules whose findings are one list, with its heading. */
const LISTS = new Map([
  [AUDIT.notAudited.id, "these could not be read in full, and are not audited"],
  [AUDIT.idleCrdChange.id, "these changes of CRDs hit no stored object"],
]);
const CRD_ADVICE = { rule: "crd/*", message: "advice that only the authors of these CRDs can follow" };

const withoutIndexes = (field: string) => field.replace(/\[\d+\]/g, "[*]");
const withoutCounts = (message: string) => message.replace(/\d+( stored objects?)?/g, "");
const withoutValues = (message: string) => withoutCounts(message.replace(/`[^`]*`/g, ""));

/** A string that was cut out of a file keeps the whole file alive. */
const detached = <T>(value: T): T => structuredClone(value);

const isOfAudit = (rule: string) => auditRules.some(({ id }) => id === rule);

function rankOf({ part, severity, rule }: Group): number {
  const index = auditRules.findIndex(({ id }) => id === rule);
  const among =
    index >= 0 ? index : rule === CRD_ADVICE.rule ? auditRules.length : auditRules.indexOf(AUDIT.crdChange) - 0.5;
  return (Object.keys(HEADINGS).indexOf(part) * 2 + Number(severity !== "error")) * (auditRules.length + 1) + among;
}

/** Sorted groups under their headings. */
export const inParts = (groups: readonly Group[]) =>
  Object.entries(HEADINGS)
    .map(([name, heading]) => ({ heading, members: groups.filter(({ part }) => part === name) }))
    .filter(({ members }) => members.length > 0);

export class Groups {
  private readonly groups = new Map<string, Group>();
  private readonly maxExamples: number;

  constructor(maxExamples: number) {
    this.maxExamples = maxExamples;
  }

  add(result: Result): void {
    const examples = new Map<Group, Example>();
    for (const finding of result.findings) {
      const group = this.groupOf(result, finding);
      const known = group.unit === "finding" ? undefined : examples.get(group);
      const example = known ?? { object: detached(describeObject(result)), faults: [] };
      examples.set(group, example);
      // Every failure to read is named; there are no more of them than kinds.
      if (!known && (++group.count <= this.maxExamples || group.part === "unread")) group.examples.push(example);
      if (group.examples.at(-1) !== example) continue;
      const { field, message, line, column } = finding;
      const place = result.file === LIVE_SOURCE ? "" : `${result.file}:${line}:${column}`;
      example.faults.push(detached({ place, field, message }));
    }
  }

  /** In each part: errors first, the gravest rule first, and then the largest group. */
  sorted(): Group[] {
    return [...this.groups.values()].sort((a, b) => rankOf(a) - rankOf(b) || b.count - a.count);
  }

  private groupOf({ apiVersion, kind }: Result, finding: ReportedFinding): Group {
    const { severity, rule, message, help, already } = finding;
    if (severity === "warning" && isCrd({ apiVersion, kind }) && !isOfAudit(rule)) {
      return this.list({ part: "already", severity, help: undefined, ...CRD_ADVICE });
    }
    const part = rule === AUDIT.notAudited.id ? "unread" : already ? "already" : "caused";
    // The field of a CRD's change is a place in its schema, which the message names better.
    const isChange = rule === AUDIT.crdChange.id;
    const field = isChange ? "" : withoutIndexes(finding.field);
    const wording = kind ? message.replaceAll(kind, "") : message;
    const gist = isChange || rule === AUDIT.stuck.id ? withoutCounts(wording) : withoutValues(wording);
    const key = [part, severity, rule, field, gist].join(" ");
    if (LISTS.has(rule) || (!this.groups.has(key) && this.groups.size >= MAX_GROUPS)) {
      return this.list({ part, severity, rule, help, message: LISTS.get(rule) ?? "further findings of this rule" });
    }
    return this.open(key, { part, severity, rule, message, help, field, unit: isChange ? "CRD" : "object" });
  }

  private list(about: Pick<Group, "part" | "severity" | "rule" | "message" | "help">): Group {
    return this.open([about.part, about.severity, about.rule].join(" "), { ...about, field: "", unit: "finding" });
  }

  private open(key: string, about: Omit<Group, "examples" | "count">): Group {
    const known = this.groups.get(key);
    if (known) return known;
    const group = detached<Group>({ ...about, examples: [], count: 0 });
    this.groups.set(detached(key), group);
    return group;
  }
}
