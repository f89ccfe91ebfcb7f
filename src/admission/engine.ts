import type { Caveat } from "../field/caveat.ts";
import { Field } from "../field/field.ts";
import type { Finding } from "../field/problem.ts";
import { isError } from "../field/rule-info.ts";
import { conform } from "../schema/conform.ts";
import type { KindDefinition } from "../schema/definition.ts";
import { PAST_BUDGET } from "../schema/rules.ts";
import { withinBudget } from "../util/budget.ts";
import { isObject, type JsonObject } from "../util/json.ts";
import { type Applied, create } from "./apply.ts";
import type { Environment, Scope, Write } from "./attributes.ts";
import { Catalogue } from "./catalogue.ts";
import type { Descendant } from "./children.ts";
import type { Cluster } from "./cluster.ts";
import { ClusterView } from "./cluster-view.ts";
import { type Embedded, findEmbedded } from "./embedded.ts";
import { ANY_KIND, groupKind, type Kind, kindOf } from "./kind.ts";
import { isDeployed } from "./last-applied.ts";
import { type Crash, Ledger } from "./ledger.ts";
import { metadataText } from "./metadata.ts";
import type { Provenance } from "./nearest.ts";
import { definingKinds, managersOf, type Pack } from "./pack.ts";
import { Pipeline } from "./pipeline.ts";
import { type Registered, Registry } from "./registry.ts";
import { Releases } from "./releases.ts";
import type { Operation, Target } from "./rule.ts";
import { Scheme } from "./scheme.ts";
import { type Reported, settle, type Verdict } from "./settle.ts";
import { type Coverage, type Entry, type Identity, type Origin, State } from "./state.ts";
import { Storage, schemaless } from "./storage.ts";
import { Survey } from "./survey.ts";

export interface Outcome {
  readonly operation: Operation;
  /** `skipped` where there is no schema, the object is encrypted, or a rule crashed, and nothing denies it. */
  readonly verdict: Verdict;
  /** Settled with the definition's caveats alone. */
  readonly findings: readonly Finding[];
  /** For a front that knows more, and settles them itself. */
  readonly reported: Reported;
  readonly caveats: readonly Caveat[];
  readonly crashes: readonly Crash[];
  /** As it would be stored, in the version in which it was sent. */
  readonly object: JsonObject;
  /** What it replaces, in the same version. */
  readonly old: JsonObject | undefined;
  readonly definition: KindDefinition | undefined;
  /** What controllers will make of it, as that will be stored. */
  children(): readonly Descendant[];
}

export interface EngineOptions {
  readonly packs: readonly Pack[];
  readonly target?: Target | undefined;
  /** The namespace of an object that names none; `default`, unless given. */
  readonly namespace?: string | undefined;
}

/** A request as the API server has it: nothing is merged. */
export interface Request extends Scope {
  readonly operation: Operation;
  /** On delete, the stored object. */
  readonly object: JsonObject;
  /** As stored, in any version. It is not edited. */
  readonly old?: JsonObject | undefined;
}

const errorsOf = ({ findings }: Outcome) => findings.filter(isError).length;

export const isEncrypted = ({ sops }: JsonObject) => isObject(sops) && typeof sops.mac === "string";

/**
 * Judges objects against packs and cluster state. It is synchronous, does no I/O, and no input makes it throw.
 * An object that it judges is edited in place; one that it keeps is not, and must not be edited by the caller.
 */
export class Engine {
  readonly packs: readonly Pack[];
  readonly catalogue: Catalogue;
  readonly releases: Releases;
  readonly survey: Survey;
  readonly scheme: Scheme;
  private readonly environment: Environment;
  private readonly storage: Storage;
  private order = 0;
  /** The order of the first input, before which every old object was stored. */
  private firstInput: number | undefined;

  constructor({ packs, target: stated = {}, namespace = "default" }: EngineOptions) {
    this.packs = packs;
    this.releases = new Releases(managersOf(packs), stated, () => {
      this.catalogue.forget();
      this.storage.forget();
    });
    const { target } = this.releases;
    this.catalogue = new Catalogue(packs, target);
    this.survey = new Survey(
      packs.flatMap(({ surveyor }) => surveyor ?? []),
      namespace,
    );
    this.environment = {
      survey: this.survey,
      scheme: () => this.scheme,
      catalogue: this.catalogue,
      registry: new Registry(packs),
      state: new State(),
      target,
      namespace,
      view: (entry, kind) => this.storage.view(entry, kind),
    };
    this.scheme = new Scheme(this.environment);
    this.storage = new Storage(this.environment);
  }

  /** The kinds that rules look up: all that is worth keeping, fetching or watching. Kept objects may name more. */
  get reads(): readonly Kind[] {
    const { registry, state } = this.environment;
    return state.derive(registry, () => registry.readsIn((reads) => this.lookingUp(reads)));
  }

  /** The cluster as a hook with these `reads` sees it. */
  lookingUp(reads: readonly Kind[]): Cluster {
    return new ClusterView(this.environment, undefined, reads);
  }

  /** Whether keeping an input can change the verdict on another. */
  matters(object: JsonObject): boolean {
    const key = groupKind(kindOf(object));
    const definers = definingKinds(this.packs);
    return (
      [...this.reads, ...definers].some((kind) => groupKind(kind) === key) ||
      this.embeddedIn(object).length > 0 ||
      this.releases.isManager(object)
    );
  }

  /** Whether the object holds a document of this kind, as a ConfigMap holds an operator's configuration. */
  embeds(host: JsonObject, kind: Kind): boolean {
    return this.embeddedObjects(host).some((object) => groupKind(kindOf(object)) === groupKind(kind));
  }

  /**
   * Adds to what is known, once and in this order: what the cluster holds, CRDs that only define their kinds,
   * and the inputs. A later definition wins, and all of them count before any object is kept. Inputs may be added again.
   */
  load(given: {
    readonly existing?: readonly JsonObject[];
    readonly base?: readonly JsonObject[];
    readonly crds?: readonly JsonObject[];
    readonly inputs?: readonly JsonObject[];
    readonly provenance?: Pick<ReadonlyMap<JsonObject, Provenance>, "get">;
  }): void {
    const number = (objects: readonly JsonObject[] = [], origin?: Origin) =>
      objects.map((object) => ({ object, origin, order: this.order++, from: given.provenance?.get(object) }));
    const all = [
      ...number(given.existing, "existing"),
      ...number(given.base, "base"),
      ...number(given.crds),
      ...number(given.inputs, "input"),
    ];
    for (const object of given.existing ?? []) this.catalogue.noteHeld(object);
    this.survey.hold(given.existing ?? [], "existing");
    this.firstInput ??= all.find(({ origin }) => origin === "input")?.order;
    for (const { object, origin, order, from } of all) {
      if (this.catalogue.supply(object, order, origin === "input" ? from : undefined)) this.storage.forget();
      if (origin) this.releases.add(object, origin === "input");
    }
    for (const { object, origin, order, from } of all) if (origin) this.keep({ object, origin, order, from });
  }

  /** Takes back an input that was loaded. */
  retract(input: JsonObject, from: Provenance | undefined): void {
    for (const gone of [input, ...this.embeddedObjects(input)]) {
      const identity = this.identityOf(gone);
      this.environment.state.edit(identity.groupKind).retract(identity, from);
    }
    this.releases.remove(input, true);
    if (this.catalogue.retract(input)) this.storage.forget();
  }

  /** Where several inputs bear one name, what is judged from now on meets the one nearest to this absolute path. */
  lookFrom(vantage: string): void {
    this.environment.state.vantage = vantage;
    this.catalogue.lookFrom(vantage);
  }

  /** Says that some inputs were not read, so that no name is known to be absent. */
  markPartial(): void {
    this.environment.state.isPartial = true;
    this.survey.isPartial = true;
  }

  /** Does some judging, and says which kinds it depended on, each as a `groupKind`. */
  traced<V>(work: () => V): { readonly value: V; readonly kinds: ReadonlySet<string> } {
    return this.environment.state.traced(work);
  }

  /** The kinds on which a kept object bears: its own, those that it holds, and the one that it defines. */
  kindsTouchedBy(object: JsonObject): string[] {
    const kinds = [object, ...this.embeddedObjects(object)].map(kindOf);
    return [...kinds, this.catalogue.definedBy(object) ?? []].flat().map(groupKind);
  }

  /** Replaces one object that the cluster holds, as a watch reports it. */
  store(object: JsonObject): void {
    this.discard(object);
    this.catalogue.supply(object, this.order);
    this.releases.add(object, false);
    this.keep({ object, origin: "existing", order: this.order++ });
  }

  /** Forgets one object that the cluster held. */
  discard(object: JsonObject): void {
    this.releases.remove(object, false);
    if (this.catalogue.withdraw(object)) this.storage.forget();
    for (const gone of [object, ...this.embeddedObjects(object)]) {
      const identity = this.identityOf(gone);
      this.environment.state.edit(identity.groupKind).remove(identity);
    }
  }

  /** Says that all of a kind's objects are known, or that none can be trusted. */
  cover(kind: Kind, coverage: Coverage): void {
    this.environment.state.edit(groupKind(kind)).coverage = coverage;
  }

  /** Forgets all objects of a kind, before it is listed again. */
  clear(kind: Kind): void {
    this.environment.state.clear(groupKind(kind));
  }

  /** Objects that are deleted together do not find each other. */
  expectDeletion(object: JsonObject): void {
    const identity = this.identityOf(object);
    this.environment.state.edit(identity.groupKind).hide(identity);
  }

  /** `kubectl apply`: a create, or an update of the existing object of that identity, or of `previous`, which `null` says there is not. */
  apply(manifest: JsonObject, scope: Scope = {}, previous?: JsonObject | null): Outcome {
    const given =
      previous &&
      ({ object: previous, origin: "base", order: this.firstInput ?? this.order, earlier: undefined } as const);
    const existing = given === undefined ? this.existing(manifest) : given;
    let isGuess = false;
    const attempt = (ownsAll: boolean) =>
      this.decide(manifest, "CREATE", scope, (definition) => {
        if (!existing || definition.style === "configuration") return create(manifest, definition, scope);
        const applied = this.storage.update(manifest, existing, definition, { ...scope, ownsAll });
        isGuess = applied.isGuess === true && (scope.serverSide || isDeployed(existing.object));
        return applied;
      });
    const keeping = attempt(false);
    if (!isGuess || keeping.verdict !== "denied") return keeping;
    // `kubectl get` leaves `managedFields` out, so a deployer may remove more than its object shows.
    const removing = attempt(true);
    return errorsOf(removing) < errorsOf(keeping) ? removing : keeping;
  }

  /** `kubectl delete`: rules see the stored object, if it is known. */
  delete(manifest: JsonObject, scope: Scope = {}): Outcome {
    const existing = this.existing(manifest);
    return this.decide(manifest, "DELETE", scope, (definition) => {
      const old = this.storage.read(existing ? this.storage.storedFor(existing) : manifest, definition);
      return { operation: "DELETE", object: old, old };
    });
  }

  admit(request: Request): Outcome {
    const { operation, object } = request;
    return this.decide(object, operation, request, (definition) => {
      const old = operation === "DELETE" ? object : request.old && this.storage.read(request.old, definition);
      return { operation, object, old };
    });
  }

  private decide(sent: JsonObject, asked: Operation, scope: Scope, route: (kind: KindDefinition) => Write): Outcome {
    const ledger = new Ledger();
    let taken: Applied = { operation: asked, object: sent, old: undefined };
    let definition: KindDefinition | undefined;
    let caveats: readonly Caveat[] = [];
    let pipeline: Pipeline | undefined;
    const judge = () => {
      if (!scope.asItIs && isEncrypted(sent)) return;
      const id = kindOf(sent);
      const resolution = this.catalogue.resolve(id);
      definition = resolution.definition ?? (resolution.findings?.length ? undefined : scope.fallback);
      if (scope.stages?.includes("decode") ?? true) ledger.addAll(resolution.findings ?? []);
      const { steps, embeddings } = this.environment.registry.hooksOf(id);
      const hasRules = () => steps[asked].rules.some((stage) => stage.some((rule) => this.concerns(rule)));
      // A delete reads nothing of the object unless a rule asks for it: what is stored can always be removed.
      if (asked === "DELETE" && !hasRules()) return;
      if (!definition && (!hasRules() || resolution.findings?.length)) return;
      const inForce = definition ?? schemaless(id, sent);
      taken = route(inForce);
      const { operation, object, old, findings = [] } = taken;
      if (scope.stages?.includes("decode") ?? true) ledger.addAll(findings);
      const narrowed = asked === "DELETE" ? { ...scope, stages: ["rules" as const] } : scope;
      pipeline = new Pipeline(
        this.environment,
        { operation, object, old, definition: inForce, scope: narrowed },
        ledger,
      );
      pipeline.run();
      const judgesEmbedded = embeddings.length > 0 && asked !== "DELETE" && (scope.stages?.includes("rules") ?? true);
      if (judgesEmbedded) this.judgeEmbedded(object, scope, ledger);
      caveats = [...ledger.caveats, ...(taken.caveats ?? []), ...(inForce.caveats?.(ledger.reported.flat()) ?? [])];
    };
    if (!withinBudget(scope.deadline, () => ledger.contain("pipeline", judge))) ledger.add(PAST_BUDGET);
    const { reported, crashes } = ledger;
    if (definition?.isStandIn) definition = undefined;
    const isIncomplete = !definition || crashes.length > 0;
    const { verdict, findings } = settle(reported, { caveats, isIncomplete });
    const { operation, object, old } = taken;
    const children = () => pipeline?.children() ?? [];
    return { operation, verdict, findings, reported, caveats, crashes, object, old, definition, children };
  }

  /** A rule for any kind is no reason to read an object, while the cluster holds nothing for it to apply. */
  private concerns({ kind, whenKnown = [] }: Registered<unknown>): boolean {
    return kind !== ANY_KIND || this.environment.state.holdsAnyOf(whenKnown);
  }

  private judgeEmbedded(host: JsonObject, { select, deadline, asItIs }: Scope, ledger: Ledger): void {
    for (const { object, readingFindings, inHost } of this.embeddedIn(host)) {
      const outcome = object && this.admit({ operation: "CREATE", object, select, deadline, asItIs });
      ledger.addAll(readingFindings.map(inHost));
      for (const stage of outcome?.reported ?? []) {
        ledger.addAll(stage.map(inHost));
        ledger.endStage();
      }
      ledger.crashes.push(...(outcome?.crashes ?? []));
    }
  }

  private embeddedIn(host: JsonObject): Embedded[] {
    return this.environment.registry.hooksOf(kindOf(host)).embeddings.flatMap((embedding) => {
      const shape = this.catalogue.shapeOf(embedding.host);
      return findEmbedded(embedding, new Field(shape ? conform(host, shape) : host)) ?? [];
    });
  }

  private embeddedObjects(host: JsonObject): JsonObject[] {
    return this.embeddedIn(host).flatMap(({ object }) => (object ? [object] : []));
  }

  private keep(entry: Omit<Entry, "earlier">): void {
    for (const object of [entry.object, ...this.embeddedObjects(entry.object)]) {
      const identity = this.identityOf(object);
      const nameless = identity.name === "" && this.definitionOf(object)?.style !== "configuration";
      if (!nameless) this.environment.state.edit(identity.groupKind).put(identity, { ...entry, object });
    }
  }

  private existing(manifest: JsonObject): Entry | undefined {
    const store = this.environment.state.storeOf(groupKind(kindOf(manifest)));
    return store?.findStored(this.identityOf(manifest));
  }

  private definitionOf(object: JsonObject): KindDefinition | undefined {
    return this.catalogue.resolve(kindOf(object)).definition;
  }

  identityOf(object: JsonObject): Identity {
    const namespaced = this.catalogue.isNamespaced(kindOf(object));
    return {
      groupKind: groupKind(kindOf(object)),
      namespace: namespaced === false ? "" : metadataText(object, "namespace") || this.environment.namespace,
      name: metadataText(object, "name"),
    };
  }
}
