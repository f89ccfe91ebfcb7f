import { Catalogue } from "../../admission/catalogue.ts";
import { Engine } from "../../admission/engine.ts";
import { groupKind } from "../../admission/kind.ts";
import { metadataText } from "../../admission/metadata.ts";
import { type Conversion, managersOf, type Pack } from "../../admission/pack.ts";
import { versionRunBy } from "../../admission/releases.ts";
import type { Target } from "../../admission/rule.ts";
import { unservedVersion } from "../../admission/served.ts";
import { formatPath } from "../../field/path.ts";
import type { Finding } from "../../field/problem.ts";
import { isError } from "../../field/rule-info.ts";
import { crd as crdPack } from "../../packs/crd/index.ts";
import { kubernetes } from "../../packs/kubernetes/index.ts";
import { kubernetesTable } from "../../packs/kubernetes/table.ts";
import { apiVersionOf, type KindDefinition, type KindId } from "../../schema/definition.ts";
import { UsageError } from "../../util/errors.ts";
import type { JsonObject } from "../../util/json.ts";
import {
  crdsByKind,
  hasConversionWebhook,
  kindDefinedBy,
  storageDefinition,
  versionsOf,
  withVersions,
} from "./raw-crd.ts";

type GroupKind = Omit<KindId, "version">;

interface UpgradeOptions {
  readonly packs: readonly Pack[];
  readonly target: Target;
  /** What the cluster holds: its CRDs, and the objects that rules look up. */
  readonly stored: readonly JsonObject[];
  /** The same of the next release. Without it, the target is what the packs have built in. */
  readonly next: readonly JsonObject[] | undefined;
}

/** What the upgrade means for the objects that were read in one version of one kind. */
export interface Route {
  /** As the stored CRD defines it, where that is at hand and is going to be replaced. */
  readonly before: KindDefinition | undefined;
  /** In the same version or, if that is gone, in one to which the objects can be converted. */
  readonly after: KindDefinition | undefined;
  readonly conversion: Conversion | undefined;
  /** The version in which writes are stored, where it is another and nothing converts to it. */
  readonly storage: KindDefinition | undefined;
  /** Why the version is no longer served. */
  readonly unserved: Finding | undefined;
  readonly deprecations: readonly Finding[];
}

/** The cluster before and after: which definition replaces which, and an engine that judges as the target does. */
export class Upgrade {
  readonly engine: Engine;
  private readonly present: Catalogue;
  private readonly operators: Catalogue;
  private readonly storedCrds: Map<string, JsonObject>;
  private readonly nextCrds: Map<string, JsonObject>;
  /** The kinds whose stored CRD gives way to a pack's table. */
  private readonly builtIn = new Set<string>();
  private readonly routes = new Map<string, Route>();

  constructor({ packs, target, stored, next }: UpgradeOptions) {
    // What is stored was served, so no version counts as switched off.
    const apiVersions = [...new Set(kubernetesTable.kinds().map(apiVersionOf))];
    this.engine = new Engine({ packs, target: { ...target, apiVersions } });
    this.engine.load({ existing: stored, inputs: next });
    this.forgetReplacedManagers(stored, next);
    this.present = new Catalogue([crdPack], target);
    this.operators = new Catalogue(
      packs.filter((pack) => pack !== kubernetes),
      this.engine.releases.target,
    );
    this.storedCrds = crdsByKind(stored);
    this.nextCrds = crdsByKind(next ?? []);
    for (const crd of this.nextCrds.values()) this.refuseUnusable(crd);
    for (const [key, crd] of this.storedCrds) {
      this.present.supply(crd, 0);
      if (next || !this.isBuiltIn(crd)) continue;
      this.builtIn.add(key);
      this.engine.catalogue.withdraw(crd);
    }
  }

  routeOf(id: KindId): Route {
    const key = `${groupKind(id)}/${id.version}`;
    const route = this.routes.get(key) ?? this.findRoute(id);
    this.routes.set(key, route);
    return route;
  }

  hasStoredCrd(kind: GroupKind): boolean {
    return this.storedCrds.has(groupKind(kind));
  }

  /** What replaces a stored CRD. Of a built-in target it has the versions, and no schemas. */
  successorOf(stored: JsonObject): { readonly crd: JsonObject; readonly isBuiltIn: boolean } | undefined {
    const kind = kindDefinedBy(stored);
    if (!kind) return undefined;
    if (this.builtIn.has(groupKind(kind))) return { crd: this.outlineOf(kind, stored), isBuiltIn: true };
    const crd = this.nextCrds.get(groupKind(kind));
    return crd && { crd, isBuiltIn: false };
  }

  /** An operator whose CRDs give way to others will no longer run the image that is stored. */
  private forgetReplacedManagers(stored: readonly JsonObject[], next: readonly JsonObject[] | undefined): void {
    const groups = new Set(next?.map((crd) => this.engine.catalogue.definedBy(crd)?.group));
    const replaced = managersOf(this.engine.packs).filter(({ operator }) => !next || groups.has(operator.group));
    for (const object of stored) {
      if (replaced.some((manager) => versionRunBy(manager, object))) this.engine.releases.remove(object, false);
    }
  }

  private findRoute(id: KindId): Route {
    const { catalogue } = this.engine;
    const key = groupKind(id);
    const { definition, findings = [] } = catalogue.resolve(id);
    const unserved = findings.find((finding) => finding.rule === unservedVersion.id && isError(finding));
    const crd = this.builtIn.has(key) ? undefined : (this.nextCrds.get(key) ?? this.storedCrds.get(key));
    const isConverted = !crd || hasConversionWebhook(crd);
    const conversion = isConverted ? this.conversionOf(id) : undefined;
    const storage = crd && !isConverted ? storageDefinition(crd) : undefined;
    const fallback = unserved && (conversion?.hub ?? storage);
    const after = definition ?? (fallback && catalogue.resolve(fallback).definition);
    const isReplaced = this.builtIn.has(key) || this.nextCrds.has(key);
    return {
      before: isReplaced ? this.present.resolve(id).definition : undefined,
      after,
      conversion,
      storage: storage?.version === after?.version ? undefined : storage,
      unserved,
      deprecations: findings.filter((finding) => !isError(finding)),
    };
  }

  private conversionOf(kind: GroupKind): Conversion | undefined {
    const conversions = this.engine.packs.flatMap((pack) => pack.conversions ?? []);
    return conversions.find(({ hub }) => groupKind(hub) === groupKind(kind));
  }

  private isBuiltIn(crd: JsonObject): boolean {
    const kind = kindDefinedBy(crd);
    const { definition, findings } = kind ? this.operators.resolve({ ...kind, version: "" }) : {};
    return definition !== undefined || findings?.[0]?.rule === unservedVersion.id;
  }

  private outlineOf(kind: GroupKind, stored: JsonObject): JsonObject {
    const present = versionsOf(stored);
    const hub = this.conversionOf(kind)?.hub.version;
    const storage = hub ?? present.find((version) => version.storage)?.name;
    const names = new Set([...present.map(({ name = "" }) => name), ...(hub ? [hub] : [])]);
    const versions = [...names].flatMap((name) => {
      const { definition } = this.operators.resolve({ ...kind, version: name });
      if (!definition) return [];
      const { statusSubresource, scale } = definition;
      const subresources = { ...(statusSubresource && { status: {} }), ...(scale && { scale: { ...scale } }) };
      return [{ name, served: true, storage: name === storage, subresources }];
    });
    return withVersions(stored, versions);
  }

  /** The catalogue would fall back on the stored CRD, and the audit would find nothing. */
  private refuseUnusable(crd: JsonObject): void {
    const [fault] = this.engine.catalogue.faultsOf(crd);
    if (!fault) return;
    const name = metadataText(crd, "name");
    throw new UsageError(`the target's CRD ${name} cannot be used: ${formatPath(fault.path)}: ${fault.message}`);
  }
}
