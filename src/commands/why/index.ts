// One run of `why`: reads the jobs and the cluster, and answers for each job by itself.
import type { Cluster } from "../../admission/cluster.ts";
import { ANY_KIND, groupKind, type Kind, kindOf } from "../../admission/kind.ts";
import { metadataText } from "../../admission/metadata.ts";
import type { Pack } from "../../admission/pack.ts";
import { configSource, type Setup, setUp } from "../../config/setup.ts";
import { quote } from "../../field/problem.ts";
import { isError } from "../../field/rule-info.ts";
import { batchSystems } from "../../packs/batch-systems.ts";
import { Node, Pod } from "../../packs/kubernetes/kinds.generated.ts";
import { painter } from "../../report/terminal.ts";
import type { Surroundings } from "../../scheduling/batch-system.ts";
import { signOfGrowth } from "../../scheduling/nodes/growth.ts";
import { hostsOf } from "../../scheduling/nodes/inventory.ts";
import { gather } from "../../sources/gather.ts";
import { describeError, UsageError } from "../../util/errors.ts";
import { type JsonObject, stringify } from "../../util/json.ts";
import { lazy } from "../../util/lazy.ts";
import type { Observer } from "../../workspace/indexing.ts";
import { joinHeld, readState } from "../../workspace/state.ts";
import { type Judged, Workspace } from "../../workspace/workspace.ts";
import type { Io } from "../io.ts";
import { type Answered, ask, isSuspended } from "./ask.ts";
import type { WhyFlags } from "./command.ts";
import { Holdings } from "./holdings.ts";
import type { LiveCluster } from "./live.ts";
import { hasEnded, isCalled, type Named, parseNamed } from "./named.ts";
import { asJson, asText, exitStatusOf } from "./report.ts";

const BULK = batchSystems.flatMap(({ bulk = [] }) => bulk);
const READS = [...new Set(batchSystems.flatMap(({ reads }) => reads))];

/** A pack that judges nothing. It has the inputs of the kinds in `READS` kept, and is shown the cluster as rules are. */
function onlooker(see: (cluster: Cluster) => void): Pack {
  const itself = (cluster: Cluster) => cluster;
  const check = (_: unknown, { cluster }: { cluster: Cluster }) => {
    see(cluster.derive(itself));
    return [];
  };
  const summary = "Looks up what scheduling depends on.";
  return { name: "why", rules: [{ id: "why/look", kind: ANY_KIND, effect: "harms", summary, reads: READS, check }] };
}

function surroundingsOf(
  cluster: Cluster,
  { withheld, unserved, others }: Holdings,
  { autoscaled }: WhyFlags,
): Surroundings {
  const valuesOf = <T>(kind: Kind<T>) => cluster.list(kind).flatMap(({ value }) => value ?? []);
  return {
    cluster,
    isWithheld: (kind) => withheld.has(groupKind(kind)),
    isServed: (kind) => !unserved.has(groupKind(kind)),
    hosts: lazy(() => hostsOf(valuesOf(Node), valuesOf(Pod))),
    growth: lazy(() => (autoscaled ? "`--autoscaled` says so" : signOfGrowth(cluster, others))),
  };
}

async function findNamed(named: Named, namespace: string, dump: readonly JsonObject[], live: LiveCluster | undefined) {
  const isIt = (object: JsonObject) =>
    metadataText(object, "name") === named.name &&
    (metadataText(object, "namespace") || namespace) === namespace &&
    isCalled(named.kind, kindOf(object));
  const found = live ? await live.get(named) : dump.find(isIt);
  if (found && hasEnded(found))
    throw new UsageError(`${quote(`${named.kind}/${named.name}`)} has ended, so it waits for nothing`);
  if (found) return found;
  throw new UsageError(
    `there is no file ${quote(`${named.kind}/${named.name}`)}, and no such object in the namespace ${quote(namespace)}`,
  );
}

/** Hands the dump over, so that only what is kept of it stays in memory. */
async function readDump(
  named: readonly Named[],
  setup: Setup,
  namespace: string,
  holdings: Holdings,
  live: LiveCluster | undefined,
  io: Io,
) {
  io.progress.update(() => "reading what the cluster holds");
  const { existing, crds } = await readState(holdings.engine, setup, io.note);
  for (const [index, object] of existing.entries()) {
    io.progress.update(() => `reading what the cluster holds: ${index} of ${existing.length} objects`);
    holdings.add(object);
  }
  return { crds, stored: await Promise.all(named.map((each) => findNamed(each, namespace, existing, live))) };
}

function placeOf({ result: { file, findings } }: Judged): string {
  const fault = findings.find(({ severity }) => severity === "error");
  return `${file}:${fault?.line}: ${fault?.message}`;
}

export async function runWhy(jobs: readonly string[], flags: WhyFlags, io: Io): Promise<void> {
  const named = jobs.flatMap((job) => parseNamed(job) ?? []);
  if (named.length > 0 && named.length < jobs.length) throw new UsageError("give either files or KIND/NAME, not both");
  const given = await setUp(flags, configSource(flags));
  if (given.faults?.findings.some(isError))
    throw new UsageError(`${given.faults.file} has mistakes, which \`usher check\` shows`);
  const live = flags.live ? await (await import("./live.ts")).LiveCluster.open(flags, given, io.progress) : undefined;
  const setup = live?.check.setup ?? given;
  const namespace = live?.check.setup.namespace ?? (flags.namespace || "default");
  const holdings = new Holdings(BULK, { ...setup, namespace });
  const { crds, stored } = await readDump(named, setup, namespace, holdings, live, io);

  const isStored = stored.length > 0;
  const readStdin = isStored ? () => Buffer.from(stored.map((object) => stringify(object)).join("\n")) : io.readStdin;
  const { packs, target, policy, clusters } = setup;
  const request = { paths: isStored ? ["-"] : jobs, build: false, packs, target, namespace, readStdin, note: io.note };
  const units = await gather({ ...request, clusters, ignores: (file) => policy.ignores(file) });
  const inputs: JsonObject[] = [];
  const collector: Observer = { wanted: () => true, see: ({ object }) => inputs.push(object) };
  let seen: Cluster | undefined;
  const workspace = new Workspace(units, {
    ...setup,
    namespace,
    packs: [...packs, onlooker((cluster) => (seen = cluster))],
    observers: (engine) => [collector, live?.check.observer(engine) ?? []].flat(),
  });
  const { engine: probe } = holdings;
  const namespaces = [...new Set(inputs.map((object) => probe.identityOf(object).namespace || namespace))];
  await live?.read([...READS, ...BULK.map(({ kind }) => kind)], namespaces, holdings);

  // A job in a file is a new submission, even if the cluster holds one of its name.
  const keyOf = (object: JsonObject) => Object.values(probe.identityOf(object)).join("/");
  const isState = (object: JsonObject) => READS.some((kind) => groupKind(kind) === groupKind(kindOf(object)));
  const submitted = new Set(isStored ? [] : inputs.filter((object) => !isState(object)).map(keyOf));
  const kept = (objects: readonly JsonObject[] = []) =>
    objects.filter((object) => !holdings.isBulk(kindOf(object)) && !submitted.has(keyOf(object)));
  const held = joinHeld(
    { existing: kept(live?.check.listed), base: kept(live?.check.fetched) },
    { existing: kept(holdings.others), crds },
  );

  // Read before any webhook has had its say.
  const suspended = new Set(inputs.filter(isSuspended).map(keyOf));
  const results: Answered[] = [];
  for (const cluster of workspace.clusters) {
    const { engine } = cluster;
    cluster.provide(held);
    live?.cover(engine);
    let surroundings: Surroundings | undefined;
    for (const judged of cluster.sources.flatMap((source) => [...workspace.judgeIn(cluster, source)])) {
      const { outcome, findings, identity } = judged.judgement;
      const { kind, name } = identity;
      if (outcome?.crashes[0]) throw new UsageError(`internal fault: ${describeError(outcome.crashes[0].cause)}`);
      if (!outcome?.definition && findings.some(isError)) throw new UsageError(placeOf(judged));
      if (outcome && !outcome.definition)
        io.note(`cannot tell what pods the ${kind} ${quote(name)} makes, since its kind is not known`);
      if (!outcome || !seen) continue;
      surroundings ??= surroundingsOf(holdings.over(seen), holdings, flags);
      const ref = { kind: kind ?? "", namespace: identity.namespace ?? namespace, name: name ?? "" };
      io.progress.update(() => `working out ${ref.kind} ${ref.name}`);
      const answered = ask(
        { ref, outcome, isSuspended: suspended.has(keyOf(outcome.object)), findings, isStored, engine },
        surroundings,
      );
      if (answered) results.push(answered);
    }
  }
  if (results.length === 0) throw new UsageError("found no job: nothing that was given makes pods");
  io.write(flags.output === "json" ? asJson(results) : asText(results, painter(io.colour)));
  io.exitCode = exitStatusOf(results);
}
