import type { Engine } from "../../admission/engine.ts";
import { groupKind, type Kind } from "../../admission/kind.ts";
import { type Resource, resourceName } from "../../cluster/discovery.ts";
import type { ClusterError } from "../../cluster/read-error.ts";
import { listOf } from "../../field/problem.ts";
import { plural } from "../../report/terminal.ts";
import type { Wanted } from "./needs.ts";

const titleOf = ({ kind, group }: Kind) => `${kind} of ${group}`;
const keyOf = ({ namespace, name }: Wanted) => JSON.stringify([namespace, name]);

/** What one run could not read of its cluster, and what follows from each. Maps are by `groupKind`. */
export class Unread {
  private readonly notes: string[] = [];
  private readonly crds = new Map<string, { readonly resource: Resource; readonly failure: ClusterError }>();
  private readonly objects = new Map<
    string,
    { readonly kind: string; readonly failure: ClusterError; readonly keys: Set<string> }
  >();

  private readonly admission = new Map<string, { readonly failure: ClusterError; readonly namespaces: string[] }>();

  addList(name: string, failure: ClusterError): void {
    this.notes.push(`references to ${name} are not checked, since they could not be listed: ${failure.message}`);
  }

  /** `namespace` is empty for a cluster-scoped kind. */
  addAdmission(resource: Resource, namespace: string, failure: ClusterError): void {
    const ofKind = this.admission.get(resourceName(resource)) ?? { failure, namespaces: [] };
    if (namespace) ofKind.namespaces.push(namespace);
    this.admission.set(resourceName(resource), ofKind);
  }

  addConfiguration(kind: Kind, namespaces: readonly string[], failure: ClusterError | undefined): void {
    this.notes.push(
      failure
        ? `could not read the ${titleOf(kind)}, so its rules only warn unless \`--existing\` has it: ${failure.message}`
        : `found no ${titleOf(kind)} in ${listOf(namespaces)}; if it is elsewhere, give \`--operator-namespace\``,
    );
  }

  addCrd(resource: Resource, failure: ClusterError): void {
    this.crds.set(groupKind(resource), { resource, failure });
  }

  addObject(wanted: Wanted, failure: ClusterError): void {
    const ofKind = this.objects.get(groupKind(wanted.id)) ?? { kind: wanted.id.kind, failure, keys: new Set() };
    ofKind.keys.add(keyOf(wanted));
    this.objects.set(groupKind(wanted.id), ofKind);
  }

  /** A CRD from `--crds` or among the inputs would have won over the cluster's anyway. */
  forgetCrdsOf(engine: Engine): void {
    for (const [key, { resource }] of this.crds) {
      if (engine.catalogue.resolve(resource).definition?.supplied) this.crds.delete(key);
    }
  }

  /** Whether the verdict on an input lacks its CRD or its old object. */
  affect(wanted: Wanted): boolean {
    const kind = groupKind(wanted.id);
    return this.crds.has(kind) || (this.objects.get(kind)?.keys.has(keyOf(wanted)) ?? false);
  }

  describe(): string[] {
    const crds = [...this.crds.values()].map(
      ({ resource, failure }) =>
        `skipped the ${resourceName(resource)}, whose CRD could not be read (\`--crds\` can give it): ${failure.message}`,
    );
    const objects = [...this.objects.values()].map(
      ({ kind, failure, keys }) =>
        `skipped ${plural(keys.size, `${kind} object`)} whose stored state could not be read: ${failure.message}`,
    );
    const admission = [...this.admission].map(([name, { failure, namespaces }]) => {
      const where = namespaces.length > 0 ? ` for ${listOf(namespaces, "and")}` : "";
      return `what depends on the cluster's ${name} went unjudged${where}, since they could not be read: ${failure.message}`;
    });
    return [...this.notes, ...admission, ...crds, ...objects].sort();
  }
}
