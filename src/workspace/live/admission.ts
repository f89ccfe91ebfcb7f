// Reads what the API server's own admission goes by: only in the inputs' namespaces, and only as far as it applies.
import { Engine, type EngineOptions } from "../../admission/engine.ts";
import { groupKind, type Kind } from "../../admission/kind.ts";
import type { Sought } from "../../admission/rule.ts";
import type { Coverage } from "../../admission/state.ts";
import type { Discovery, Resource } from "../../cluster/discovery.ts";
import { ClusterError } from "../../cluster/read-error.ts";
import type { Reader } from "../../cluster/reader.ts";
import { Namespace, Secret } from "../../packs/kubernetes/kinds.generated.ts";
import { withoutCopiesOfSecrets } from "../../report/secrets.ts";
import type { JsonObject } from "../../util/json.ts";
import type { Demand, Demands } from "./demands.ts";
import type { Unread } from "./unread.ts";

/** One request: a list of a cluster-scoped kind or within a namespace, or one Namespace. */
interface Read {
  readonly resource: Resource;
  readonly namespace: string;
}

/** The run's state, which this adds to. */
export interface Gathered {
  readonly listed: JsonObject[];
  readonly coverage: Map<string, { readonly kind: Kind; readonly coverage: Coverage }>;
  readonly unread: Unread;
}

const is = (kind: Kind, other: Kind) => groupKind(kind) === groupKind(other);

/** A hook that waits for some kinds needs its others only once one of those is found. */
function soughtBy({ hook }: Demand, probe: Engine): readonly Sought[] {
  const { reads, whenKnown, alsoReads } = hook;
  const cluster = probe.lookingUp(reads);
  const awaited = reads.filter((kind) => whenKnown?.includes(groupKind(kind)));
  if (awaited.length > 0 && awaited.every((kind) => cluster.list(kind).length === 0)) return awaited;
  return [...reads, ...(alsoReads?.(cluster) ?? [])];
}

export class AdmissionReader {
  private readonly reader: Reader;
  private readonly discovery: Discovery;
  private readonly gathered: Gathered;
  private readonly done = new Set<string>();
  /** The kinds that operators' rules had listed in all namespaces. */
  private readonly whole: ReadonlySet<string>;

  constructor(reader: Reader, discovery: Discovery, gathered: Gathered) {
    this.reader = reader;
    this.discovery = discovery;
    this.gathered = gathered;
    this.whole = new Set([...gathered.coverage].flatMap(([key, { coverage }]) => (coverage === "complete" ? key : [])));
  }

  /** In rounds, since a binding calls for its policy, and the policy for its parameters. */
  async read({ all, kept }: Demands, setup: EngineOptions): Promise<void> {
    for (;;) {
      const probe = new Engine(setup);
      probe.load({ existing: this.gathered.listed, inputs: kept });
      const reads = [...all.values()].flatMap((demand) =>
        soughtBy(demand, probe).flatMap((kind) => this.newReads(kind, demand.namespaces)),
      );
      if (reads.length === 0) return;
      const answers = await Promise.all(reads.map(async (read) => ({ read, answer: await this.send(read) })));
      for (const { read, answer } of answers) this.take(read, answer);
    }
  }

  private newReads(kind: Sought, ofInputs: ReadonlySet<string>): Read[] {
    const resource = this.discovery.find(kind);
    if (!resource || this.whole.has(groupKind(kind))) return [];
    const named = kind.namespace ? [kind.namespace] : [...ofInputs];
    return (resource.namespaced || is(kind, Namespace) ? named : [""]).flatMap((namespace) => {
      const key = `${groupKind(kind)}/${namespace}`;
      return this.done.size < this.done.add(key).size ? { resource, namespace } : [];
    });
  }

  private async send({ resource, namespace }: Read): Promise<JsonObject[] | ClusterError> {
    if (is(resource, Secret)) return new ClusterError("forbidden", "usher never lists them");
    if (!is(resource, Namespace)) return this.reader.list(resource, { namespace: namespace || undefined });
    // Whoever may read in a namespace may usually get that Namespace, and not list the others.
    const answer = await this.reader.get(resource, namespace);
    return answer instanceof ClusterError ? answer : answer ? [answer] : [];
  }

  private take({ resource, namespace }: Read, answer: JsonObject[] | ClusterError): void {
    const { listed, coverage, unread } = this.gathered;
    const failed = answer instanceof ClusterError;
    const isComplete = !failed && (coverage.get(groupKind(resource))?.coverage ?? "complete") === "complete";
    coverage.set(groupKind(resource), { kind: resource, coverage: isComplete ? "complete" : "partial" });
    if (failed) unread.addAdmission(resource, namespace, answer);
    else for (const object of answer) listed.push(withoutCopiesOfSecrets(object));
  }
}
