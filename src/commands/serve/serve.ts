import { Engine } from "../../admission/engine.ts";
import type { ClusterFlags } from "../../cluster/kubeconfig.ts";
import type { OperatorFlags } from "../../cluster/operators.ts";
import { configSource, type Setup, type SetupFlags, setUp } from "../../config/setup.ts";
import { isError } from "../../field/rule-info.ts";
import { indexLines } from "../../manifest/text.ts";
import { decodeText } from "../../util/bytes.ts";
import { UsageError } from "../../util/errors.ts";
import type { Log } from "../../util/log.ts";
import { watchFiles } from "../../util/watch.ts";
import { readState } from "../../workspace/state.ts";
import type { Service } from "./handler.ts";
import { Judge, type Mode } from "./judge.ts";
import { type ListenOptions, listen, type Server } from "./listen.ts";
import type { LiveState } from "./live.ts";

export interface ServeOptions extends ListenOptions, SetupFlags, ClusterFlags, OperatorFlags {
  readonly live?: boolean | undefined;
  readonly mode?: Mode | undefined;
}

/** Logs the warnings about `usher.yaml`, and throws its errors. */
function accept(setup: Setup, log: Log): Setup {
  if (!setup.faults) return setup;
  const { file, text, document, findings } = setup.faults;
  const lines = indexLines(text);
  const described = (errors: boolean) =>
    findings
      .filter((finding) => isError(finding) === errors)
      .map(
        ({ path, within, message }) =>
          `${file}:${lines.position(document.locate(path, within).span.offset).line}: ${message}`,
      );
  if (findings.some(isError)) throw new UsageError(described(true).join("; "));
  for (const warning of described(false)) log.warn({ warning }, "in the configuration");
  return setup;
}

async function judgeFor(setup: Setup, { mode, namespace }: ServeOptions, log: Log, live?: LiveState): Promise<Judge> {
  const engine = new Engine({ ...setup, namespace, packs: live?.hedge(setup.packs) ?? setup.packs });
  engine.load(await readState(engine, setup, (note) => log.warn({ note }, "in the state")));
  await live?.attach(engine);
  return new Judge(engine, { policy: setup.policy, mode });
}

/** Puts the settings in force, and again whenever `usher.yaml` changes. Bad ones never replace good ones. */
async function keepConfigured(service: Service, options: ServeOptions, live?: LiveState): Promise<() => void> {
  const { observer } = service;
  const source = configSource(options);
  const judgeOf = (setup: Setup) => judgeFor(accept(setup, observer.log), options, observer.log, live);
  service.judge = await judgeOf(await setUp(options, source));
  if (!source) return () => {};
  let seen = source.text;
  // One reload after another, so that a slow one cannot overtake a later one.
  let reloads = Promise.resolve();
  const reload = async (text: string) => {
    if (text !== seen) service.judge = await judgeOf(await setUp(options, { ...source, text }));
    seen = text;
    observer.reloaded("configuration");
  };
  const onFault = (fault: unknown) => observer.reloaded("configuration", fault);
  // The cause may lie in a file that the settings name, or in the network, and pass.
  const tryAgainLater = (fault: Error) => {
    onFault(fault);
    watched.refuse(fault);
  };
  const watched = watchFiles({
    files: [source.file],
    load: ([bytes]) => decodeText(bytes),
    onLoad(text) {
      reloads = reloads.then(() => reload(text)).catch(tryAgainLater);
    },
    onFault,
  });
  return watched.close;
}

/** `usher serve`. It listens at once, so that liveness probes pass, and is ready when the state is loaded. */
export async function serve(options: ServeOptions): Promise<Server> {
  const { server, service } = await listen(options);
  let live: LiveState | undefined;
  try {
    if (options.live) live = await (await import("./live.ts")).openLiveState(options, service.observer);
    const stopWatching = await keepConfigured(service, options, live);
    const stop = () => {
      stopWatching();
      live?.close();
    };
    service.observer.log.info({ mode: options.mode ?? "enforce" }, "ready");
    return { ...server, close: (drain) => server.close(drain).finally(stop) };
  } catch (error) {
    live?.close();
    await server.close();
    throw error;
  }
}
