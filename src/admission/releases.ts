// Which release of an operator runs, where the user has not said.
import type { JsonObject } from "../util/json.ts";
import { groupKind, type Kind, kindOf } from "./kind.ts";
import { metadataText } from "./metadata.ts";
import type { Target } from "./rule.ts";

/** The workload that runs an operator, whose image tells the release. */
export interface Manager {
  /** The operator's key in a target's `versions`. */
  readonly product: string;
  readonly kind: Kind;
  /** Text that every such workload holds: files without it are not searched. */
  readonly marker: string;
  /** An API group that shows the operator to be installed, and where it usually runs. */
  readonly operator: { readonly group: string; readonly namespaces: readonly string[] };
  /** It gets any object of the kind, raw. */
  versionIn(object: JsonObject): string | undefined;
}

export const versionRunBy = (manager: Manager, object: JsonObject) =>
  groupKind(kindOf(object)) === groupKind(manager.kind) ? manager.versionIn(object) : undefined;

interface Sighting {
  readonly object: JsonObject;
  readonly manager: Manager;
  readonly version: string;
  readonly isInput: boolean;
}

const nameOf = (object: JsonObject) => `${metadataText(object, "namespace")}/${metadataText(object, "name")}`;

/** Keeps the `versions` of a target current. An input wins over what is stored, and those that disagree say nothing. */
export class Releases {
  readonly target: Target;
  private readonly stated: Target;
  private readonly managers: readonly Manager[];
  private readonly versions: Record<string, string | undefined>;
  private readonly onChange: () => void;
  private sightings: readonly Sighting[] = [];

  constructor(managers: readonly Manager[], stated: Target, onChange: () => void) {
    this.managers = managers;
    this.stated = stated;
    this.onChange = onChange;
    this.versions = { ...stated.versions };
    this.target = { ...stated, versions: this.versions };
  }

  isManager(object: JsonObject): boolean {
    return this.managers.some((manager) => versionRunBy(manager, object) !== undefined);
  }

  add(object: JsonObject, isInput: boolean): void {
    for (const manager of this.managers) {
      const version = versionRunBy(manager, object);
      if (version === undefined) continue;
      if (!isInput) this.remove(object, false);
      this.settle([...this.sightings, { object, manager, version, isInput }]);
    }
  }

  /** An input is known by itself, and a stored object by its name. */
  remove(object: JsonObject, isInput: boolean): void {
    const isSame = (seen: Sighting) =>
      isInput
        ? seen.object === object
        : !seen.isInput && seen.object.kind === object.kind && nameOf(seen.object) === nameOf(object);
    if (this.sightings.some(isSame)) this.settle(this.sightings.filter((seen) => !isSame(seen)));
  }

  private settle(sightings: readonly Sighting[]): void {
    this.sightings = sightings;
    for (const manager of this.managers) {
      const seen = sightings.filter((sighting) => sighting.manager === manager);
      const inputs = seen.filter(({ isInput }) => isInput);
      const [only, other] = new Set((inputs.length > 0 ? inputs : seen).map(({ version }) => version));
      const version = this.stated.versions?.[manager.product] ?? (other ? undefined : only);
      if (version === this.versions[manager.product]) continue;
      this.versions[manager.product] = version;
      this.onChange();
    }
  }
}
