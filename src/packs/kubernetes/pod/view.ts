import type { Target } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { asWarning, type Problem } from "../../../field/problem.ts";
import type { RuleInfo } from "../../../field/rule-info.ts";
import { type Gate, isOn, releaseOf } from "../gates.ts";
import type { Container, ObjectMeta, PodSpec, Volume, VolumeMount } from "../kinds.generated.ts";

interface PodSetting {
  readonly target: Target;
  /** A Pod meets a few rules that a template does not. */
  readonly isPod: boolean;
  /** As Volcano validates a task: every optional relaxation is off, and gated fields are kept. */
  readonly strict?: boolean | undefined;
  /** Volumes that a controller adds, in place of any of the same name. */
  readonly extraVolumes?: Iterable<string> | undefined;
  /** The stored pod, on update. */
  readonly old?: PodView | undefined;
}

/** A defaulted pod or pod template, with the lists that most checks walk. */
export class PodView {
  readonly metadata: Field<ObjectMeta>;
  readonly spec: Field<PodSpec>;
  readonly target: Target;
  readonly isPod: boolean;
  readonly strict: boolean;
  readonly old: PodView | undefined;
  readonly extraVolumes: ReadonlySet<string>;
  readonly mainContainers: readonly Field<Container>[];
  readonly initContainers: readonly Field<Container>[];
  /** The main ones, then the init containers. */
  readonly containers: readonly Field<Container>[];
  /** Those that the API server validates. */
  readonly volumes: readonly Field<Volume>[];
  /** Image volumes that it drops. They stay in the object until it is stored, so that no index shifts. */
  readonly droppedVolumes: ReadonlySet<string | undefined>;

  constructor(metadata: Field<ObjectMeta>, spec: Field<PodSpec>, setting: PodSetting) {
    this.metadata = metadata;
    this.spec = spec;
    this.target = setting.target;
    this.isPod = setting.isPod;
    this.strict = setting.strict ?? false;
    this.old = setting.old;
    this.extraVolumes = new Set(setting.extraVolumes);
    this.mainContainers = spec.get("containers").items();
    this.initContainers = spec.get("initContainers").items();
    this.containers = [...this.mainContainers, ...this.initContainers];
    const keepsImages =
      this.strict || isOn("ImageVolume", this.target) || this.old?.spec.value?.volumes?.some(({ image }) => image);
    const dropped = keepsImages ? [] : spec.value?.volumes?.filter(({ image }) => image);
    this.droppedVolumes = new Set(dropped?.map(({ name }) => name));
    this.volumes = spec
      .get("volumes")
      .items()
      .filter(({ value }) => (keepsImages || !value?.image) && !this.extraVolumes.has(value?.name ?? ""));
  }

  get release(): number {
    return releaseOf(this.target);
  }

  /** Whether the validation that this gate relaxes is relaxed. */
  allows(gate: Gate): boolean {
    // The one option that tightens validation, rather than relaxing it, is the absence of this gate.
    return this.strict ? gate === "SELinuxMount" : isOn(gate, this.target);
  }

  mountsOf(container: Field<Container>): Field<VolumeMount>[] {
    const mounts = container.get("volumeMounts").items();
    return this.droppedVolumes.size === 0
      ? mounts
      : mounts.filter(({ value }) => !this.droppedVolumes.has(value?.name));
  }

  /** For a rule that is younger than its field: it only warns before the release `since`, or if the stored pod breaks it. */
  ratcheted(check: (pod: PodView) => Iterable<Problem>, since = 0): Problem[] {
    const found = [...check(this)];
    if (found.length === 0) return found;
    const excused =
      (!this.strict && this.release < since) || (this.old !== undefined && [...check(this.old)].length > 0);
    return excused ? found.map(asWarning) : found;
  }
}

/** A rule on one subject, for every kind that holds a pod. */
export interface PodCheck extends RuleInfo {
  /** As a rule's `when`, from the pod or its template. */
  readonly when?: readonly string[];
  check(pod: PodView): Iterable<Problem>;
}

export const inContainers = (...fields: string[]) =>
  fields.flatMap((field) => [`spec.containers[*].${field}`, `spec.initContainers[*].${field}`]);
