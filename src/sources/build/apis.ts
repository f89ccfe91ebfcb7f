import { groupKind, kindOf } from "../../admission/kind.ts";
import type { Target } from "../../admission/rule.ts";
import { listAt, textAt, valueAt } from "../../field/path.ts";
import { resolve } from "../../packs/kubernetes/api/resolve.ts";
import { DEFAULT_RELEASE, kubernetesTable } from "../../packs/kubernetes/table.ts";
import { apiVersionOf, type KindId } from "../../schema/definition.ts";
import type { JsonObject } from "../../util/json.ts";
import { lazy } from "../../util/lazy.ts";
import type { Manifests } from "../source.ts";

const DEFINITION = "CustomResourceDefinition";

export const isDefinition = (object: JsonObject) => object.kind === DEFINITION;

const spellings = (id: KindId) => [apiVersionOf(id), `${apiVersionOf(id)}/${id.kind}`];

/** What a cluster's discovery would tell a deployer: Kubernetes' own kinds, and those of the CRDs built so far. */
export class ServedApis {
  private readonly target: Target;
  private readonly unread: Manifests[] = [];
  private readonly customVersions = new Set<string>();
  private readonly customScopes = new Map<string, boolean>();

  constructor(target: Target) {
    this.target = target;
  }

  get kubeVersion(): string {
    return `1.${this.target.releases?.kubernetes ?? DEFAULT_RELEASE}.0`;
  }

  private readonly builtIn = lazy(() => {
    const served = kubernetesTable.kinds().filter((id) => resolve(id, this.target)?.definition);
    return [...served.flatMap(spellings), ...(this.target.apiVersions ?? [])];
  });

  /** As Helm spells them: `apps/v1`, and `apps/v1/Deployment`. */
  versions(): Set<string> {
    this.readDefinitions();
    return new Set([...this.builtIn(), ...this.customVersions]);
  }

  /** The CRDs among these count. They are large, and are read only if a chart or an object asks. */
  include(manifests: Manifests): void {
    this.unread.push(manifests);
  }

  private readDefinitions(): void {
    for (const manifests of this.unread.splice(0)) {
      for (const { object } of manifests({ wanted: (text) => text.includes(DEFINITION) })) {
        if (object && isDefinition(object)) this.define(object);
      }
    }
  }

  private define(crd: JsonObject): void {
    const [group, kind] = [textAt(crd, "spec", "group"), textAt(crd, "spec", "names", "kind")];
    this.customScopes.set(groupKind({ group, kind }), textAt(crd, "spec", "scope") === "Namespaced");
    for (const served of listAt(crd, "spec", "versions").filter((version) => valueAt(version, ["served"]))) {
      for (const name of spellings({ group, kind, version: textAt(served, "name") })) this.customVersions.add(name);
    }
  }

  isNamespaced(object: JsonObject): boolean | undefined {
    const id = kindOf(object);
    const builtIn = resolve(id, this.target)?.definition;
    if (builtIn) return builtIn.namespaced;
    this.readDefinitions();
    return this.customScopes.get(groupKind(id));
  }
}
