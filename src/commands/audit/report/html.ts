import { createHash } from "node:crypto";
import { defineKind, groupKind } from "../../../admission/kind.ts";
import { AUDIT } from "../../../config/audit-rules.ts";
import type { Severity } from "../../../field/problem.ts";
import type { Reporter, ReportOptions } from "../../../report/reporter.ts";
import type { ReportedFinding, Result } from "../../../report/result.ts";
import type { Summary } from "../../../report/summary.ts";
import { plural } from "../../../report/terminal.ts";
import type { JsonObject } from "../../../util/json.ts";
import { SCRIPT, STYLE } from "./assets.ts";
import { type Example, type Fault, type Group, Groups, inParts } from "./groups.ts";
import { html, Markup } from "./markup.ts";
import { picture } from "./picture.ts";
import { TREE_KINDS, treesOf } from "./queues.ts";
import { verdictOf } from "./verdict.ts";

const MAX_EXAMPLES = 100;

/** What was audited. `kept`, and a live cluster's name, are filled in before the report ends. */
export interface Subject {
  stored: string;
  readonly date: Date;
  readonly target: string;
  kept: readonly JsonObject[];
}

const hashOf = (source: string) => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/** A message has its names in backticks. */
const prose = (text: string) => text.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));

function faultCell({ place, field, message }: Fault, group: Group): Markup {
  const detail = message === group.message ? group.field && field : message;
  return html`<div>${detail} ${place && html`<div class="muted">${place}</div>`}</div>`;
}

const exampleRow = ({ object, faults }: Example, group: Group) =>
  html`<tr><td>${object} </td><td>${faults.map((fault) => faultCell(fault, group))}</td></tr>`;

function groupCard(group: Group, isOpen: boolean): Markup {
  const { severity, rule, message, count, unit, field, help, examples } = group;
  const facts = [rule, count === 1 && examples[0]?.object, field];
  return html`<details class="${severity}" data-severity="${severity}" data-rule="${rule}"${isOpen && " open"}>
<summary><span class="badge">${severity}</span> <span>${prose(message)}</span> <span class="count">${plural(count, unit)}</span>
<span class="muted">${facts.filter(Boolean).join(" · ")}</span></summary>
<div>${help && html`<p><b>What to do:</b> ${prose(help)}</p>`}
<table>${examples.map((example) => exampleRow(example, group))}</table>
${count > examples.length && html`<p class="muted">And ${count - examples.length} more, which <code>--output json</code> lists.</p>`}</div></details>`;
}

function findings(groups: readonly Group[]): Markup {
  if (groups.length === 0) return html`<p>None.</p>`;
  const rules = [...new Set(groups.map(({ rule }) => rule))];
  return html`<form>
<input name="search" type="search" placeholder="Filter by object, field or message" aria-label="Filter">
<select name="severity" aria-label="Severity"><option value="">Errors and warnings</option><option value="error">Errors</option><option value="warning">Warnings</option></select>
<select name="rule" aria-label="Rule"><option value="">All rules</option>${rules.map((rule) => html`<option>${rule}</option>`)}</select>
<output name="shown" class="muted"></output></form>
${inParts(groups).map(({ heading, members }) => html`<div class="part"><h3>${heading}</h3>${members.map((group) => groupCard(group, group === groups[0]))}</div>`)}`;
}

function figures({ allowed, skipped, errors, warnings, unknownGroups }: Summary): Markup {
  const figure = (label: string, count: number, tone: string) =>
    html`<div class="card ${count > 0 && tone}"><dt class="muted">${label}</dt><dd>${count.toLocaleString("en")}</dd></div>`;
  const unknown = [...unknownGroups].map(([group, count]) => `${count} of ${group}`).join(", ");
  return html`<dl>${figure("Errors", errors, "error")}${figure("Warnings", warnings, "warning")}
${figure("Objects without errors", allowed, "good")}${figure("Objects not judged", skipped, "doubtful")}</dl>
${unknown && html`<p class="muted">Not judged, because their CRDs are not at hand: ${unknown}.</p>`}`;
}

const dayAndTime = (date: Date) => `${date.toISOString().slice(0, 16).replace("T", " at ")} UTC`;

function page(summary: Summary, groups: readonly Group[], subject: Subject, pictures: readonly Markup[]): Markup {
  const { tone, headline, detail } = verdictOf(summary, groups);
  const policy = `default-src 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}; base-uri 'none'; form-action 'none'`;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>${headline}: usher audit of ${subject.stored}</title>
<style>${new Markup(STYLE)}</style></head><body><main>
<header class="${tone}"><h1>${headline}</h1><p>${detail}.</p>
<p class="muted">usher audit of ${subject.stored}, against ${subject.target}, on ${dayAndTime(subject.date)}</p></header>
${figures(summary)}
${pictures}
<section><h2>Findings</h2>${findings(groups)}</section>
</main><script>${new Markup(SCRIPT)}</script></body></html>
`;
}

function isInTree({ apiVersion, kind }: Result): boolean {
  const key = groupKind(defineKind(apiVersion ?? "", kind ?? ""));
  return TREE_KINDS.some((known) => groupKind(known) === key);
}

/** An API version or a new default concerns every queue alike, so it colours none. */
const isOwnFault = ({ rule, field }: ReportedFinding) => field !== "apiVersion" && rule !== AUDIT.newDefault.id;

/** One page that needs nothing else: the verdict, the trees of queues, and the findings. */
export function htmlReporter({ write }: ReportOptions, subject: Subject): Reporter {
  const groups = new Groups(MAX_EXAMPLES);
  const marks = new Map<string, Severity>();
  return {
    add(result) {
      groups.add(result);
      const own = isInTree(result) ? result.findings.filter(isOwnFault) : [];
      if (own.length === 0) return;
      marks.set(
        `${result.kind} ${result.name}`,
        own.some(({ severity }) => severity === "error") ? "error" : "warning",
      );
    },
    finish(summary) {
      const pictures = treesOf(subject.kept).map((tree) => picture(tree, (kind, name) => marks.get(`${kind} ${name}`)));
      write(page(summary, groups.sorted(), subject, pictures).source);
    },
  };
}
