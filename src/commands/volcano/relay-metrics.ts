import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { Counter, Gauge, Registry } from "prom-client";
import { describeError, UsageError } from "../../util/errors.ts";
import { DECISIONS, type Decision } from "./relay.ts";

export class RelayMetrics {
  private readonly registry = new Registry();
  private readonly inForce = new Gauge({
    name: "usher_volcano_relay_source_in_force",
    help: "1 if the scheduler's file is the source as it is written, 0 if it is repaired or held back.",
    registers: [this.registry],
  });
  private readonly decisions = new Counter({
    name: "usher_volcano_relay_decisions_total",
    help: "Contents of the source that the relay has decided on.",
    labelNames: ["decision"],
    registers: [this.registry],
  });

  constructor() {
    for (const decision of DECISIONS) this.decisions.inc({ decision }, 0);
  }

  record(decision: Decision): void {
    this.inForce.set(decision === "passed" ? 1 : 0);
    this.decisions.inc({ decision });
  }

  /** Serves `/metrics`. */
  async listen(address: { readonly host?: string | undefined; readonly port: number }): Promise<Server> {
    const server = createServer(async (request, response) => {
      if (request.url?.split("?")[0] !== "/metrics") response.writeHead(404).end();
      else response.writeHead(200, { "content-type": this.registry.contentType }).end(await this.registry.metrics());
    });
    try {
      await once(server.listen(address), "listening");
    } catch (error) {
      throw new UsageError(`cannot listen on port ${address.port}: ${describeError(error)}`);
    }
    return server;
  }
}
