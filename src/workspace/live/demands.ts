// Which hooks of the API server's own admission will run, and for which namespaces.
import { flatten } from "../../admission/children.ts";
import type { Engine } from "../../admission/engine.ts";
import { ANY_KIND, groupKind, kindOf } from "../../admission/kind.ts";
import { metadataText } from "../../admission/metadata.ts";
import { isAdmissionChain, type Registered, Registry } from "../../admission/registry.ts";
import type { Operation } from "../../admission/rule.ts";
import type { Discovery } from "../../cluster/discovery.ts";
import { Namespace } from "../../packs/kubernetes/kinds.generated.ts";
import { clone, type JsonObject } from "../../util/json.ts";

export interface Demand {
  readonly hook: Registered<unknown>;
  readonly namespaces: Set<string>;
}

interface Setting {
  readonly discovery: Discovery;
  /** Of an object that names none. */
  readonly namespace: string;
  readonly deleting: boolean;
}

export class Demands {
  /** By the hook's id. */
  readonly all = new Map<string, Demand>();
  /** The inputs that may be policies themselves. */
  readonly kept: JsonObject[] = [];
  private readonly setting: Setting;
  private registry: Registry | undefined;

  constructor(setting: Setting) {
    this.setting = setting;
  }

  /** Takes note of an input, and of what controllers will make of it. */
  add(object: JsonObject, engine: Engine): void {
    this.registry ??= new Registry(engine.packs);
    const { discovery, deleting } = this.setting;
    const id = kindOf(object);
    const isNamespaced = discovery.find(id)?.namespaced ?? engine.catalogue.isNamespaced(id) ?? true;
    const namespace = isNamespaced ? metadataText(object, "namespace") || this.setting.namespace : "";
    const operations: Operation[] = deleting ? ["DELETE"] : ["CREATE", "UPDATE"];
    for (const operation of operations) this.note(this.registry, object, operation, namespace);
    if (deleting) return;
    if (engine.matters(object)) this.kept.push(object);
    if (this.registry.hooksOf(id).steps.CREATE.controllers.length === 0) return;
    const parent = engine.admit({ operation: "CREATE", object: clone(object), stages: ["webhook"] });
    for (const child of flatten(parent.children())) this.note(this.registry, child.object, "CREATE", namespace);
  }

  private note(registry: Registry, object: JsonObject, operation: Operation, namespace: string): void {
    const id = kindOf(object);
    const { rules, mutations, fields } = registry.hooksOf(id).steps[operation];
    const present = fields.presentIn(object, undefined);
    for (const hook of [...rules.flat(), ...Object.values(mutations).flat()]) {
      if (!isAdmissionChain(hook.pack) || (hook.slot !== undefined && !present[hook.slot])) continue;
      const demand = this.all.get(hook.id) ?? { hook, namespaces: new Set() };
      this.all.set(hook.id, demand);
      // A hook for Namespaces looks inside the one that it judges.
      const isWithin = groupKind(id) === groupKind(Namespace) && hook.kind !== ANY_KIND;
      const own = isWithin ? metadataText(object, "name") : namespace;
      if (own) demand.namespaces.add(own);
    }
  }
}
