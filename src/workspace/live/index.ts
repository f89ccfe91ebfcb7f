// `check --live`: fetches what the inputs need, and keeps account of what could not be read.
import { Engine } from "../../admission/engine.ts";
import { groupKind, type Kind } from "../../admission/kind.ts";
import type { Embedding, Pack } from "../../admission/pack.ts";
import { Registry } from "../../admission/registry.ts";
import type { Coverage } from "../../admission/state.ts";
import { connect, survey } from "../../cluster/connection.ts";
import { digestOf } from "../../cluster/crd-digest.ts";
import { CRD_PAGE_SIZE, CRDS, definedBy, definesKindWithRules, hazardOf, outlineOf } from "../../cluster/crds.ts";
import { type Discovery, type Resource, resourceName } from "../../cluster/discovery.ts";
import type { ClusterFlags } from "../../cluster/kubeconfig.ts";
import {
  type Doubt,
  embeddingOf,
  hedged,
  isHost,
  managerLists,
  mayBeInstalled,
  namespacesOf,
  type OperatorFlags,
  oldestFirst,
} from "../../cluster/operators.ts";
import { ClusterError } from "../../cluster/read-error.ts";
import { Reader } from "../../cluster/reader.ts";
import { servedKinds } from "../../cluster/served.ts";
import type { Setup, SetupFlags } from "../../config/setup.ts";
import type { Progress } from "../../report/progress.ts";
import { withoutCopiesOfSecrets } from "../../report/secrets.ts";
import { apiVersionOf } from "../../schema/definition.ts";
import type { JsonObject } from "../../util/json.ts";
import { lazy } from "../../util/lazy.ts";
import type { Observer } from "../indexing.ts";
import { AdmissionReader } from "./admission.ts";
import { Demands } from "./demands.ts";
import { type Needs, needsObserver, readsOf, type Wanted, wantedOf } from "./needs.ts";
import { LiveReferences } from "./references.ts";
import { Unread } from "./unread.ts";

export type LiveCheckFlags = ClusterFlags & OperatorFlags & SetupFlags & { readonly delete?: boolean | undefined };

interface Found {
  readonly discovery: Discovery;
  readonly minor: number | undefined;
  readonly namespace: string;
}

/** A cluster, as one run of `check` sees it. */
export class LiveCheck {
  /** With the cluster's release, API versions and namespace. */
  readonly setup: Setup & { readonly namespace: string };
  /** The kinds that were listed, in all namespaces or in those of the inputs, and the operators' ConfigMaps. */
  readonly listed: JsonObject[] = [];
  /** Old objects and CRDs, which say nothing about the others of their kind. */
  readonly fetched: JsonObject[] = [];
  readonly unread = new Unread();
  private readonly flags: LiveCheckFlags;
  private readonly reader: Reader;
  private readonly discovery: Discovery;
  readonly coverage = new Map<string, { readonly kind: Kind; readonly coverage: Coverage }>();
  private readonly doubts = new Map<string, Doubt>();
  private readonly needs: Needs;
  private readonly references = lazy(() => new LiveReferences(this.setup));

  constructor(flags: LiveCheckFlags, setup: Setup, reader: Reader, { discovery, minor, namespace }: Found) {
    const { packs, target } = setup;
    const kubernetes = flags.kubernetesVersion ?? minor ?? target.releases?.kubernetes;
    const served = discovery.resources.map((resource) => `${apiVersionOf(resource)}/${resource.kind}`);
    const isMeantForCluster = (id: Kind) => this.needs.named.has(groupKind(id));
    this.flags = flags;
    this.reader = reader;
    this.discovery = discovery;
    const demands = new Demands({ discovery, namespace, deleting: flags.delete ?? false });
    this.needs = { objects: [], kinds: new Map(), named: new Set(), demands };
    this.setup = {
      ...setup,
      namespace,
      target: {
        ...target,
        releases: { ...target.releases, kubernetes },
        apiVersions: [...(target.apiVersions ?? []), ...served],
      },
      packs: [
        servedKinds({ discovery, packs, otherRelease: kubernetes !== minor, isMeantForCluster }),
        ...hedged(packs, (kind) => this.doubts.get(groupKind(kind))),
      ],
    };
  }

  observer(engine: Engine): Observer {
    const { wanted, see } = needsObserver(this.needs, engine, this.setup);
    return {
      wanted,
      see: (manifest, source) => {
        see(manifest, source);
        if (!this.flags.delete) this.references().add(manifest.object);
      },
    };
  }

  /** Fetches what the indexed inputs need. */
  async read(): Promise<void> {
    const probe = new Engine(this.setup);
    const { needs } = this;
    const reads = readsOf(needs, this.installed(probe.packs), this.flags.delete ?? false);
    const lists = await Promise.all(reads.map((kind) => this.readKind(kind, probe, needs)));
    const complete = new Set(
      lists.flatMap((resource) => (resource ? `${groupKind(resource)}/${resource.version}` : [])),
    );
    // A listed CRD may be a mere outline.
    complete.delete(`${groupKind(CRDS)}/${CRDS.version}`);
    const unlisted = needs.objects.filter(({ id }) => !complete.has(`${groupKind(id)}/${id.version}`));
    if (reads.length > 0) await this.readManagers(probe);
    await Promise.all([...needs.kinds.values()].map((id) => this.readCrd(id, probe)));
    await Promise.all(unlisted.map((wanted) => this.readOld(wanted)));
    await new AdmissionReader(this.reader, this.discovery, this).read(needs.demands, this.setup);
    await this.references().read(this.reader, this.discovery, this.unread);
  }

  /** Tells a loaded engine how much of each kind it has. */
  cover(engine: Engine): void {
    for (const { kind, coverage } of this.coverage.values()) engine.cover(kind, coverage);
    this.references().tell(engine.survey);
    this.unread.forgetCrdsOf(engine);
  }

  readonly isUnread = (object: JsonObject) => this.unread.affect(wantedOf(object, this.setup.namespace));

  /** An operator that is not installed has no state to read. */
  private installed(packs: readonly Pack[]): Pack[] {
    return packs.filter(({ embeddings = [] }) => {
      const absent = embeddings.filter((embedding) => !mayBeInstalled(embedding, this.discovery));
      for (const { kind } of absent) this.doubts.set(groupKind(kind), "not installed");
      return absent.length === 0;
    });
  }

  /** Gives the resource if all of it is now known. */
  private async readKind(kind: Kind, probe: Engine, needs: Needs): Promise<Resource | undefined> {
    const embedding = embeddingOf(probe.packs, kind);
    if (embedding) return this.readConfiguration(embedding, probe);
    const resource = this.discovery.find(kind);
    const answer = resource ? await this.listWhole(resource, probe, needs) : this.discovery.doubtAbout(kind.group);
    if (answer === undefined) return undefined;
    this.coverage.set(groupKind(kind), { kind, coverage: answer instanceof ClusterError ? "unknown" : "complete" });
    if (answer instanceof ClusterError) {
      this.unread.addList(resource ? resourceName(resource) : kind.kind, answer);
      return undefined;
    }
    for (const object of answer) this.listed.push(withoutCopiesOfSecrets(object));
    return resource;
  }

  private async listWhole(resource: Resource, { packs }: Engine, needs: Needs): Promise<JsonObject[] | ClusterError> {
    if (isHost(packs, resource)) return new ClusterError("forbidden", "usher never lists them in all namespaces");
    if (groupKind(resource) !== groupKind(CRDS)) return this.reader.list(resource);
    const registry = new Registry(packs);
    const matters = (crd: JsonObject) =>
      needs.kinds.has(groupKind(definedBy(crd))) || definesKindWithRules(crd, registry);
    const reduce = (crd: JsonObject) => (matters(crd) ? crd : outlineOf(crd));
    return this.reader.list(resource, { pageSize: CRD_PAGE_SIZE, reduce });
  }

  private async readConfiguration(embedding: Embedding, probe: Engine): Promise<undefined> {
    const { kind, host } = embedding;
    const [resource, namespaces] = [this.discovery.find(host), namespacesOf(embedding, this.flags)];
    if (!resource || namespaces.length === 0) return;
    const answers = await Promise.all(namespaces.map((namespace) => this.reader.list(resource, { namespace })));
    const hosts = answers.flatMap((answer) => (answer instanceof ClusterError ? [] : answer));
    const found = oldestFirst(hosts.filter((object) => probe.embeds(object, kind)));
    this.listed.push(...found);
    if (found.length > 0) return;
    const failure = answers.find((answer) => answer instanceof ClusterError);
    if (failure) this.doubts.set(groupKind(kind), "unread");
    this.unread.addConfiguration(kind, namespaces, failure);
  }

  /** A manager that cannot be read leaves its release as it is assumed offline. */
  private async readManagers(probe: Engine): Promise<void> {
    for (const { resource, namespace } of managerLists(probe.packs, this.discovery, this.flags)) {
      const answer = await this.reader.list(resource, { namespace });
      if (!(answer instanceof ClusterError))
        this.fetched.push(...answer.filter((one) => probe.releases.isManager(one)));
    }
  }

  private async readCrd(id: Kind, probe: Engine): Promise<void> {
    const resource = this.discovery.find(id);
    if (!resource || !id.group.includes(".")) return;
    // In its served version, so that a mistyped version of a built-in kind is not taken for a custom one.
    const ours = probe.catalogue.resolve(resource).definition;
    if (ours?.style === "built-in") return;
    const crd = await this.reader.get(CRDS, resourceName(resource));
    if (crd instanceof ClusterError) return this.unread.addCrd(resource, crd);
    // For the very release that a pack follows, its rules give the same verdict, each with an id and the exact field.
    if (!crd || digestOf(crd) === ours?.crdDigest) return;
    this.fetched.push(crd);
    const hazard = hazardOf(crd, probe.catalogue);
    if (hazard) this.reader.avoid(resource, hazard);
  }

  private async readOld(wanted: Wanted): Promise<void> {
    const { id, name, namespace } = wanted;
    const resource = this.discovery.find(id);
    if (name === "" || resource?.verbs.includes("get") === false) return;
    const answer = resource ? await this.reader.get(resource, name, namespace) : this.discovery.doubtAbout(id.group);
    if (answer instanceof ClusterError) this.unread.addObject(wanted, answer);
    else if (answer) this.fetched.push(withoutCopiesOfSecrets(answer));
  }
}

export async function openLiveCheck(flags: LiveCheckFlags, setup: Setup, progress: Progress): Promise<LiveCheck> {
  const connection = await connect(flags);
  const { version, discovery } = await survey(connection);
  const found = { discovery, minor: version.minor, namespace: connection.namespace };
  return new LiveCheck(flags, setup, new Reader(connection, progress), found);
}
