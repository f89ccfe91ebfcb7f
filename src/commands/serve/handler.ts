import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { after } from "../../util/deadline.ts";
import { bodyReader } from "./body.ts";
import type { Certificate } from "./certificate.ts";
import { type Judge, NOTHING_TO_SAY } from "./judge.ts";
import type { Observer } from "./observer.ts";
import { describeCrash, responseTo } from "./response.ts";
import { parseReview, Refusal } from "./review.ts";

export interface Service {
  /** Absent until the state is loaded. */
  judge: Judge | undefined;
  certificate?: Pick<Certificate, "hasExpired">;
  /** While it drains, it still answers, and asks each client to connect elsewhere. */
  draining: boolean;
  readonly observer: Observer;
  readonly maxBodyBytes: number;
  readonly deadlineMilliseconds: number;
}

const TEXT = "text/plain; charset=utf-8";

function send(service: Service, response: ServerResponse, status: number, body: string, type = TEXT): void {
  // After a 413 or a 503 the rest of the body is not wanted.
  if (service.draining || status === 413 || status === 503) response.setHeader("Connection", "close");
  // With this header, the API server tries again.
  if (status === 503) response.setHeader("Retry-After", "1");
  response.writeHead(status, { "Content-Type": type, "Content-Length": Buffer.byteLength(body) });
  if (status < 400 || response.req.complete) response.end(body);
  else {
    // Closing on a client that is still sending resets the connection, and it would never read the cause.
    response.write(body);
    response.req.once("end", () => response.end()).resume();
  }
}

function fail(service: Service, response: ServerResponse, cause: unknown): void {
  if (cause instanceof Refusal) service.observer.refused(cause);
  else service.observer.failed(cause);
  const { status, message } = cause instanceof Refusal ? cause : { status: 500, message: "internal fault" };
  if (!response.headersSent) send(service, response, status, `${message}\n`);
}

/** The API server says what is left of its timeout of at most 30 s, rounded up to a second. */
function timeAllowed(url: string, most: number): number {
  const seconds = /[?&]timeout=(\d+)s/.exec(url)?.[1];
  return seconds === undefined ? most : Math.min(most, Math.max(250, (Number(seconds) - 1) * 1000));
}

const pathOf = ({ url = "" }: IncomingMessage) => (url.includes("?") ? url.slice(0, url.indexOf("?")) : url);

function hindranceOf({ draining, certificate, judge }: Service): string | undefined {
  if (draining) return "draining";
  if (certificate?.hasExpired) return "the certificate has expired";
  return judge ? undefined : "loading";
}

/** Health and metrics. */
export function statusHandler(service: Service): RequestListener {
  const { registry } = service.observer;
  return (request, response) => {
    const path = pathOf(request);
    if (path === "/healthz") return send(service, response, 200, "ok\n");
    if (path === "/readyz") {
      const hindrance = hindranceOf(service);
      return send(service, response, hindrance ? 503 : 200, `${hindrance ?? "ok"}\n`);
    }
    if (path !== "/metrics") return fail(service, response, new Refusal(404, "nothing is served at this path"));
    registry.metrics().then(
      (text) => send(service, response, 200, text, registry.contentType),
      (cause) => fail(service, response, cause),
    );
  };
}

/** Reviews, and all that `statusHandler` serves. Nothing that it meets ends the process. */
export function reviewHandler(service: Service): RequestListener {
  const readBody = bodyReader(service.maxBodyBytes);
  const serveStatus = statusHandler(service);
  return (request, response) => {
    const { judge, observer } = service;
    const path = pathOf(request);
    const route = judge?.routes.get(path);
    if (!judge && request.method === "POST") return fail(service, response, new Refusal(503, "still loading"));
    if (!judge || !route) return serveStatus(request, response);
    if (request.method !== "POST") return fail(service, response, new Refusal(405, "a review must be a POST"));
    readBody(request, (body) => {
      try {
        if (body instanceof Refusal) throw body;
        const start = performance.now();
        const deadline = after(timeAllowed(request.url ?? "", service.deadlineMilliseconds));
        const review = parseReview(body);
        const decision = review.write ? judge.decide(route, review.write, deadline) : NOTHING_TO_SAY;
        // Only an HTTP error leaves the outcome to `failurePolicy`: `allowed: false` always denies.
        if (decision.verdict === "failed") send(service, response, 500, `${decision.crashes.map(describeCrash)[0]}\n`);
        else send(service, response, 200, responseTo(review, decision), "application/json");
        observer.reviewed(path, review.write, decision, (performance.now() - start) / 1000);
      } catch (cause) {
        fail(service, response, cause);
      }
    });
  };
}
