import type { Target } from "../../admission/rule.ts";
import type { Finding } from "../../field/problem.ts";
import { stringify } from "../../util/json.ts";
import { restsOnPlaceholder } from "../open-placeholders.ts";
import { ServedApis } from "./apis.ts";
import { NotBuilt } from "./fault.ts";
import type { Job } from "./job.ts";
import type { Rendered } from "./rendered.ts";
import { identityOf, type Written } from "./written.ts";

export type Identity = ReturnType<typeof identityOf>;

/** `Kustomization flux-system/apps` */
export const labelOf = ({ kind, namespace, name }: Identity) => `${kind} ${namespace ? `${namespace}/` : ""}${name}`;

const variablesIn = (text: string) => text.match(/(?<=\$\{)\w+/g) ?? [];

/** What deployers look up in one cluster, as far as it has been built. */
export class Cluster {
  readonly apis: ServedApis;
  /** Values that the user gave, for the variables that the repository leaves open. */
  readonly variables: ReadonlyMap<string, string>;
  /** The variables that stay in built objects as `${NAME}`, since their values are encrypted or lie elsewhere. */
  readonly unknownVariables = new Set<string>();
  /** About declarations, by their labels. */
  readonly findings = new Map<string, Finding[]>();
  /** Whether the change under review affects one of its roots. */
  isAffected = false;
  private readonly byKind = new Map<string, Map<string, Written>>();
  /** Those that the change under review may have altered. */
  private readonly changed = new Set<Written>();

  constructor(target: Target, variables: ReadonlyMap<string, string>) {
    this.apis = new ServedApis(target);
    this.variables = variables;
  }

  add(object: Written, isChanged: boolean): void {
    const identity = identityOf(object);
    this.byKind.set(identity.kind, (this.byKind.get(identity.kind) ?? new Map()).set(labelOf(identity), object));
    if (isChanged) this.changed.add(object);
  }

  all(kind: string): Written[] {
    return [...(this.byKind.get(kind)?.values() ?? [])];
  }

  /** An object without a namespace will get one from whoever applies it, so it stands for any. */
  get(identity: Identity): Written | undefined {
    const objects = this.byKind.get(identity.kind);
    const found = objects?.get(labelOf(identity)) ?? objects?.get(labelOf({ ...identity, namespace: "" }));
    return (
      found ??
      (identity.namespace ? undefined : this.all(identity.kind).find((one) => identityOf(one).name === identity.name))
    );
  }

  /** `get`, for a build that then depends on the object. */
  find(job: Job, identity: Identity): Written | undefined {
    const found = this.get(identity);
    if (found && this.changed.has(found)) job.isReshaped = true;
    return found;
  }

  report(declaration: Written, finding: Finding): void {
    const label = labelOf(identityOf(declaration));
    this.findings.set(label, [...(this.findings.get(label) ?? []), finding]);
  }

  readonly holdsUnknown = (text: string): boolean =>
    this.unknownVariables.size > 0 && variablesIn(text).some((name) => this.unknownVariables.has(name));

  readonly holdsUnknownIn = ({ value }: Written): boolean => this.holdsUnknown(stringify(value) ?? "");

  /** Takes each variable that an object mentions for unknown. */
  leaveOpen({ value }: Written): void {
    for (const name of variablesIn(stringify(value) ?? "")) this.unknownVariables.add(name);
  }

  needKnown(text: string): void {
    if (this.holdsUnknown(text)) throw new NotBuilt("depends on a value that is not known");
  }

  /** Nothing is said about a field that holds an unknown value. */
  readonly withUnknowns = (rendered: Rendered): Rendered => {
    if (!this.holdsUnknown(rendered.text)) return rendered;
    const describe: Rendered["describe"] = (document, pristine) => {
      const described = rendered.describe(document, pristine);
      const applies = restsOnPlaceholder(document.object ?? {}, this.holdsUnknown);
      const caveat = { because: "this depends on a value that is not known", dismisses: true, applies };
      return { ...described, caveats: [...(described.caveats ?? []), caveat] };
    };
    return { text: rendered.text, describe };
  };
}
