import { defineKind, groupKind } from "../admission/kind.ts";
import { listAt, textAt, valueAt } from "../field/path.ts";
import { apiVersionOf, type KindId } from "../schema/definition.ts";
import type { Json } from "../util/json.ts";
import { ClusterError, orClusterError } from "./read-error.ts";
import type { Transport } from "./transport.ts";

/** One version of a kind that a cluster serves. Never a subresource. */
export interface Resource extends KindId {
  readonly plural: string;
  readonly namespaced: boolean;
  readonly verbs: readonly Json[];
}

/** One version of a group, and what it serves; `undefined` if its server does not answer. */
interface Served {
  readonly apiVersion: string;
  readonly resources: readonly Resource[] | undefined;
}

const AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json";

export const pathOfVersion = (apiVersion: string) => `/${apiVersion.includes("/") ? "apis" : "api"}/${apiVersion}`;

/** As RBAC and kubectl name it, and as its CRD is named: `deployments.apps`. */
export const resourceName = ({ plural, group }: Resource) => (group === "" ? plural : `${plural}.${group}`);

/** What a cluster serves. */
export class Discovery {
  /** In every version; the preferred one of each kind comes first. */
  readonly resources: readonly Resource[];
  /** The API versions whose aggregated server does not answer. Their kinds are not known. */
  readonly stale: ReadonlyMap<string, ClusterError>;
  private readonly versions = new Map<string, Resource[]>();

  constructor(served: readonly Served[]) {
    this.resources = served.flatMap(({ resources = [] }) => resources);
    const stale = served.filter(({ resources }) => !resources).map(({ apiVersion }) => apiVersion);
    this.stale = new Map(
      stale.map((name) => [name, new ClusterError("stale", `the server behind ${name} does not answer`)]),
    );
    for (const resource of this.resources) {
      this.versions.set(groupKind(resource), [...(this.versions.get(groupKind(resource)) ?? []), resource]);
    }
  }

  /** The kind in this version, or else in the preferred one. */
  find(kind: KindId): Resource | undefined {
    const versions = this.versions.get(groupKind(kind));
    return versions?.find(({ version }) => version === kind.version) ?? versions?.[0];
  }

  /** Each kind that can be listed, once, in its preferred version. */
  listable(): Resource[] {
    return [...this.versions.values()].flatMap((all) => all.find(({ verbs }) => verbs.includes("list")) ?? []);
  }

  /** Why a kind of this group that is not found may exist all the same. */
  doubtAbout(group: string): ClusterError | undefined {
    return [...this.stale].find(([apiVersion]) => apiVersion.startsWith(`${group}/`))?.[1];
  }
}

function aggregated(group: Json): Served[] {
  return listAt(group, "versions").map((entry) => {
    const id = { group: textAt(group, "metadata", "name"), version: textAt(entry, "version"), kind: "" };
    const resources = listAt(entry, "resources").map((resource) => ({
      ...id,
      kind: textAt(resource, "responseKind", "kind"),
      plural: textAt(resource, "resource"),
      namespaced: textAt(resource, "scope") === "Namespaced",
      verbs: listAt(resource, "verbs"),
    }));
    return { apiVersion: apiVersionOf(id), resources: textAt(entry, "freshness") === "Stale" ? undefined : resources };
  });
}

async function askVersion(transport: Transport, apiVersion: string): Promise<Served> {
  const answer = await orClusterError(transport.object({ path: pathOfVersion(apiVersion) }));
  if (answer instanceof ClusterError) return { apiVersion, resources: undefined };
  const resources = listAt(answer, "resources").map((resource) => ({
    ...defineKind(apiVersion, textAt(resource, "kind")),
    plural: textAt(resource, "name"),
    namespaced: valueAt(resource, ["namespaced"]) === true,
    verbs: listAt(resource, "verbs"),
  }));
  return { apiVersion, resources: resources.filter(({ plural }) => !plural.includes("/")) };
}

async function askRoot(transport: Transport, path: string): Promise<Served[]> {
  const answer = await transport.object({ path, accept: AGGREGATED });
  if (answer.kind === "APIGroupDiscoveryList") return listAt(answer, "items").flatMap(aggregated);
  // A server before 1.30 gives only names.
  const inGroups = listAt(answer, "groups").flatMap((group) => listAt(group, "versions"));
  const names = [...listAt(answer, "versions").map(String), ...inGroups.map((entry) => textAt(entry, "groupVersion"))];
  return Promise.all(names.map((apiVersion) => askVersion(transport, apiVersion)));
}

export async function discover(transport: Transport): Promise<Discovery> {
  return new Discovery((await Promise.all([askRoot(transport, "/api"), askRoot(transport, "/apis")])).flat());
}
