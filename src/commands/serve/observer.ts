import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Write } from "../../admission/attributes.ts";
import { kindOf } from "../../admission/kind.ts";
import { metadataText } from "../../admission/metadata.ts";
import { isError } from "../../field/rule-info.ts";
import { describeError } from "../../util/errors.ts";
import { type Log, withoutContent } from "../../util/log.ts";
import type { Decision } from "./judge.ts";
import type { Refusal } from "./review.ts";

const MAX_LOGGED_NAME_LENGTH = 320;
const HANDSHAKE_LOG_MILLISECONDS = 60_000;

/** What is reloaded while the server runs. */
export type Reloaded = "certificate" | "configuration";

/**
 * The logs and the metrics. A log line names an object, and holds none of its content, so no message or field of
 * a finding. A label is never a client's text, which would let anyone make series without end.
 */
export class Observer {
  readonly log: Log;
  readonly registry = new Registry();
  private readonly reviews = this.counter("reviews", "Reviews that were answered.", ["route", "operation", "verdict"]);
  private readonly findings = this.counter("findings", "Findings that were reported.", ["rule", "severity"]);
  private readonly crashes = this.counter("rule_crashes", "Rules that threw or ran out of time.", ["rule"]);
  private readonly refusals = this.counter("bad_requests", "Requests that were no review.", ["code"]);
  private readonly handshakes = this.counter("tls_handshake_failures", "Connections that ended in the handshake.", [
    "cause",
  ]);
  private readonly expiry = new Gauge({
    name: "usher_certificate_expiry_timestamp_seconds",
    help: "When the certificate in force expires.",
    registers: [this.registry],
  });
  private readonly stale = new Gauge({
    name: "usher_reload_failing",
    help: "1 while the files are refused, and the last good ones are in force.",
    labelNames: ["what"],
    registers: [this.registry],
  });
  private readonly duration = new Histogram({
    name: "usher_review_duration_seconds",
    help: "The time from a review's last byte to its answer.",
    buckets: [0.0005, 0.002, 0.01, 0.05, 0.25, 1, 5],
    registers: [this.registry],
  });
  /** A reload is tried again and again, and its fault is logged once. */
  private readonly faults = new Map<Reloaded, string>();
  private lastHandshakeLog = Number.NEGATIVE_INFINITY;

  constructor(log: Log) {
    this.log = log;
    collectDefaultMetrics({ register: this.registry });
    // A series that first appears with its first event has no rate to alert on.
    for (const cause of ["certificate", "other"]) this.handshakes.inc({ cause }, 0);
  }

  reviewed(route: string, write: Write | undefined, { verdict, findings, crashes }: Decision, seconds: number): void {
    this.reviews.inc({ route, operation: write?.operation ?? "OTHER", verdict });
    this.duration.observe(seconds);
    if (!write || findings.length + crashes.length === 0) return;
    for (const { rule, severity } of findings) this.findings.inc({ rule, severity });
    const [kind, namespace, name] = [
      kindOf(write.object).kind,
      metadataText(write.object, "namespace"),
      metadataText(write.object, "name"),
    ].map((text) => text.slice(0, MAX_LOGGED_NAME_LENGTH));
    const subject = { route, operation: write.operation, kind, namespace, name };
    for (const { rule, cause } of crashes) {
      this.crashes.inc({ rule });
      this.log.error({ ...subject, rule, ...withoutContent(cause) }, "a rule failed");
    }
    const rules = (errors: boolean) => [
      ...new Set(findings.filter((f) => isError(f) === errors).map(({ rule }) => rule)),
    ];
    if (findings.length > 0) this.log.info({ ...subject, errors: rules(true), warnings: rules(false) }, verdict);
  }

  refused({ status, message }: Refusal): void {
    this.refusals.inc({ code: status });
    this.log.warn({ code: status, cause: message }, "bad request");
  }

  /** Our own fault, outside any rule. */
  failed(cause: unknown): void {
    this.crashes.inc({ rule: "server" });
    this.log.error(withoutContent(cause), "internal fault");
  }

  reloaded(what: Reloaded, fault?: unknown): void {
    this.stale.set({ what }, fault === undefined ? 0 : 1);
    const error = fault === undefined ? "" : describeError(fault);
    if (fault === undefined) this.log.info({ what }, "loaded");
    else if (this.faults.get(what) !== error) this.log.error({ what, error }, "refused; the last good one stays");
    this.faults.set(what, error);
  }

  certified(expires: number): void {
    this.expiry.set(expires / 1000);
    this.reloaded("certificate");
  }

  /** A client that does not trust our certificate says so by an alert. A port scan or a TCP probe just leaves. */
  handshakeFailed({ code = "" }: NodeJS.ErrnoException): void {
    const isDistrust = /ALERT.*(?:CERTIFICATE|UNKNOWN_CA|DECRYPT_ERROR)/.test(code);
    this.handshakes.inc({ cause: isDistrust ? "certificate" : "other" });
    if (!isDistrust || performance.now() - this.lastHandshakeLog < HANDSHAKE_LOG_MILLISECONDS) return;
    this.lastHandshakeLog = performance.now();
    this.log.error({ code }, "a client refused the certificate: does the registration's `caBundle` vouch for it?");
  }

  private counter(name: string, help: string, labelNames: string[]) {
    return new Counter({ name: `usher_${name}_total`, help, labelNames, registers: [this.registry] });
  }
}
