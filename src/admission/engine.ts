import { isError } from "../field/rule-info.ts";
import type { KindDefinition } from "../schema/definition.ts";
import type { JsonObject } from "../util/json.ts";
import { create } from "./apply.ts";
import type { Environment, Scope } from "./attributes.ts";
import { Catalogue } from "./catalogue.ts";
import type { Cluster } from "./cluster.ts";
import { ClusterView } from "./cluster-view.ts";
import { decide, type Outcome } from "./decision.ts";
import { embeddedIn } from "./embedded.ts";
import { groupKind, type Kind, kindOf } from "./kind.ts";
import { isDeployed } from "./last-applied.ts";
import { metadataText } from "./metadata.ts";
import type { Provenance } from "./nearest.ts";
import { definingKinds, managersOf, type Pack } from "./pack.ts";
import { Registry } from "./registry.ts";
import { Releases } from "./releases.ts";
import type { Operation, Target } from "./rule.ts";
import { Scheme } from "./scheme.ts";
import { type Coverage, type Entry, type Identity, type Origin, State } from "./state.ts";
import { Storage } from "./storage.ts";
import { Survey } from "./survey.ts";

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
      embeddedIn(this.environment, object).length > 0 ||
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
      decide(this.environment, manifest, "CREATE", scope, (definition) => {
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
    return decide(this.environment, manifest, "DELETE", scope, (definition) => {
      const old = this.storage.read(existing ? this.storage.storedFor(existing) : manifest, definition);
      return { operation: "DELETE", object: old, old };
    });
  }

  admit(request: Request): Outcome {
    const { operation, object } = request;
    return decide(this.environment, object, operation, request, (definition) => {
      const old = operation === "DELETE" ? object : request.old && this.storage.read(request.old, definition);
      return { operation, object, old };
    });
  }

  private embeddedObjects(host: JsonObject): JsonObject[] {
    return embeddedIn(this.environment, host).flatMap(({ object }) => (object ? [object] : []));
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
