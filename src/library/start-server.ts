import { Engine } from "../admission/engine.ts";
import { Judge, type Mode } from "../commands/serve/judge.ts";
import type { ListenOptions, Server } from "../commands/serve/listen.ts";
import { type EngineSettings, engineOptionsOf, heldBy } from "./options.ts";

export interface ServerOptions extends ListenOptions, EngineSettings {
  readonly mode?: Mode;
}

/**
 * `usher serve` in process. Signals are left to the caller.
 *
 * @example
 * const server = await startServer({ tlsCertFile: "tls.crt", tlsKeyFile: "tls.key", packs: [team] });
 * process.once("SIGTERM", () => server.close(5000));
 */
export async function startServer(options: ServerOptions): Promise<Server> {
  const engine = new Engine(engineOptionsOf(options));
  engine.load(heldBy(options));
  const judge = new Judge(engine, { mode: options.mode });
  const { listen } = await import("../commands/serve/listen.ts");
  const { server, service } = await listen(options);
  service.judge = judge;
  return server;
}
