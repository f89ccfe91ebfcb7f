import { AUDIT, auditRules } from "../../../config/audit-rules.ts";
import type { Severity } from "../../../field/problem.ts";
import { describeObject, type ReportedFinding, type Result } from "../../../report/result.ts";
import { LIVE_SOURCE } from "../snapshot.ts";

/** Past this, further findings are grouped by rule alone, so that memory does not grow with the cluster. */
const MAX_GROUPS = 500;

export interface Example {
  readonly object: string;
  /** Empty for an object of a live cluster. */
  readonly place: string;
  readonly field: string;
  readonly message: string;
}

/** Findings that differ only in their object, in list indexes and in the values that they quote. */
export interface Group {
  readonly severity: Severity;
  readonly rule: string;
  /** That of the first example, unless the members have only the rule in common. */
  readonly message: string;
  readonly help: string | undefined;
  /** Empty where the findings are not about one field of the objects. */
  readonly field: string;
  readonly examples: Example[];
  count: number;
  /** What is counted: objects or, in a group whose members have only the rule in common, findings. */
  readonly unit: "object" | "CRD" | "finding";
}

/** The rules whose findings are one list, with its heading. */
const LISTS = new Map([
  [AUDIT.notAudited.id, "these could not be read, and are not audited"],
  [AUDIT.idleCrdChange.id, "these changes of CRDs hit no stored object"],
]);

const withoutIndexes = (field: string) => field.replace(/\[\d+\]/g, "[*]");
const withoutValues = (message: string) => message.replace(/`[^`]*`|\d+/g, "");

/** A string that was cut out of a file keeps the whole file alive. */
const detached = <T>(value: T): T => structuredClone(value);

const rankOf = ({ severity, rule }: Group) => {
  const index = auditRules.findIndex(({ id }) => id === rule);
  const among = index < 0 ? auditRules.indexOf(AUDIT.crdChange) - 0.5 : index;
  return (severity === "error" ? 0 : auditRules.length) + among;
};

export class Groups {
  private readonly groups = new Map<string, Group>();
  private readonly mostExamples: number;

  constructor(mostExamples: number) {
    this.mostExamples = mostExamples;
  }

  add(result: Result): void {
    const counted = new Set<Group>();
    for (const finding of result.findings) {
      const group = this.groupOf(result, finding);
      if (group.unit !== "finding" && counted.has(group)) continue;
      counted.add(group);
      // Every failure is named; there are no more of them than kinds.
      if (++group.count > this.mostExamples && group.rule !== AUDIT.notAudited.id) continue;
      const { field, message, line, column } = finding;
      const place = result.file === LIVE_SOURCE ? "" : `${result.file}:${line}:${column}`;
      group.examples.push(detached({ object: describeObject(result), place, field, message }));
    }
  }

  /** Errors first, the gravest rule first, and then the largest group. */
  sorted(): Group[] {
    return [...this.groups.values()].sort((a, b) => rankOf(a) - rankOf(b) || b.count - a.count);
  }

  private groupOf({ kind }: Result, { severity, rule, field, message, help }: ReportedFinding): Group {
    // The field of a CRD's change is a place in its schema, which the message names better.
    const isChange = rule === AUDIT.crdChange.id;
    const gist = isChange || rule === AUDIT.stuck.id ? message : withoutValues(message);
    const alike = [severity, rule, kind, withoutIndexes(field), gist].join(" ");
    const isMixed = LISTS.has(rule) || (!this.groups.has(alike) && this.groups.size >= MAX_GROUPS);
    const key = isMixed ? `${severity} ${rule}` : alike;
    const known = this.groups.get(key);
    if (known) return known;
    const group = detached<Group>({
      severity,
      rule,
      message: isMixed ? (LISTS.get(rule) ?? "further findings of this rule") : message,
      help,
      field: isMixed || isChange ? "" : withoutIndexes(field),
      examples: [],
      count: 0,
      unit: isMixed ? "finding" : isChange ? "CRD" : "object",
    });
    this.groups.set(detached(key), group);
    return group;
  }
}
