// What Kueue's webhooks, and conversion, do to its own kinds.
import { defineMutation } from "../../admission/rule.ts";
import { invalid } from "../../field/problem.ts";
import { type GoTypes, reencode } from "../../schema/round-trip.ts";
import { equal, isObject, type Json } from "../../util/json.ts";
import { Configuration } from "./configuration/kind.ts";
import { settingsOf } from "./configuration/settings.ts";
import { convertInPlace } from "./conversion.ts";
import { RESOURCE_IN_USE } from "./keys.ts";
import {
  AdmissionCheckV1beta1,
  ClusterQueue,
  ClusterQueueV1beta1,
  CohortV1beta1,
  LocalQueueV1beta1,
  MultiKueueClusterV1beta1,
  ResourceFlavor,
  ResourceFlavorV1beta1,
  Workload,
  WorkloadV1beta1,
} from "./kinds.generated.ts";
import { FORMER, HUB, isConverted, oldRelease } from "./release.ts";

/** The optional fields that Go holds by pointer: they survive a conversion even when they are zero. */
const POINTERS = new Set(["stopPolicy", "preference", "maxPriorityThreshold"]);

/** A webhook's patch adds and replaces, and never removes. */
const PATCHED: GoTypes = { whenAbsent: { "": { spec: {} } } };
/** A conversion writes the whole object anew. */
const CONVERTED_QUEUE: GoTypes = {
  ...PATCHED,
  omitsZero: (key: string, _owner: string, zero: Json) => !POINTERS.has(key) && !isObject(zero),
};

const finalizer = defineMutation<Pick<ClusterQueue, "metadata">>({
  id: "kueue/in-use-finalizer",
  kind: [ClusterQueue, ClusterQueueV1beta1, ResourceFlavor, ResourceFlavorV1beta1],
  stage: "webhook",
  operations: ["CREATE"],
  summary: "A new ClusterQueue or ResourceFlavor gains a finalizer, and with it the typed encoding of its fields.",
  apply(object, context) {
    const { kind, version, schema } = context.definition;
    object.metadata ??= {};
    const finalizers = object.metadata.finalizers ?? [];
    if (!finalizers.includes(RESOURCE_IN_USE)) object.metadata.finalizers = [...finalizers, RESOURCE_IN_USE];
    else if (oldRelease(context) === undefined) return;
    const converted = kind === ClusterQueue.kind && version === FORMER && isConverted(context);
    reencode(object, schema, converted ? CONVERTED_QUEUE : PATCHED);
  },
});

const oldQueueDefaults = defineMutation({
  id: "kueue/old-queue-defaults",
  kind: ClusterQueueV1beta1,
  stage: "webhook",
  operations: ["CREATE"],
  summary: "In v0.5 and v0.6, only a new ClusterQueue gets `preemption` and `flavorFungibility` filled in.",
  apply({ spec }, context) {
    const release = oldRelease(context);
    if (!spec || release === undefined) return;
    spec.flavorFungibility ??= { whenCanBorrow: "Borrow", whenCanPreempt: "TryNextFlavor" };
    spec.preemption ??= { reclaimWithinCohort: "Never", withinClusterQueue: "Never" };
    if (release === 6) spec.preemption.borrowWithinCohort ??= { policy: "Never" };
  },
});

const lostStrategy = defineMutation({
  id: "kueue/lost-checks-strategy",
  kind: ClusterQueueV1beta1,
  stage: "webhook",
  effect: "harms",
  summary: "In `v1beta1`, a list of `admissionChecks` replaces an `admissionChecksStrategy` that is given with it.",
  *apply({ spec }, context) {
    if (!spec?.admissionChecks?.length || !spec.admissionChecksStrategy || !isConverted(context)) return;
    // A list is stored as a strategy, so an update is merged with one that its author never wrote.
    const merged = equal(spec.admissionChecksStrategy, context.old?.value?.spec?.admissionChecksStrategy);
    delete spec.admissionChecksStrategy;
    if (merged) return;
    yield invalid({ path: ["spec", "admissionChecksStrategy"] }, "`admissionChecks` replaces this whole strategy", {
      help: "move the names from `admissionChecks` into the strategy, and remove the list",
    });
  },
});

const noPartialAdmission = defineMutation<Pick<WorkloadV1beta1, "metadata" | "spec">>({
  id: "kueue/no-partial-admission",
  kind: [Workload, WorkloadV1beta1],
  stage: "webhook",
  operations: ["CREATE"],
  reads: [Configuration],
  summary: "With the gate `PartialAdmission` off, a new Workload loses each `minCount`.",
  apply(workload, { cluster, definition }) {
    const partial = workload.spec?.podSets?.filter((podSet) => podSet?.minCount !== undefined) ?? [];
    if (partial.length === 0 || settingsOf(cluster).gates.PartialAdmission) return;
    for (const podSet of partial) delete podSet?.minCount;
    reencode(workload, definition.schema, PATCHED);
  },
});

const storedAsHub = defineMutation<unknown>({
  id: "kueue/stored-as-v1beta2",
  kind: [
    AdmissionCheckV1beta1,
    ClusterQueueV1beta1,
    CohortV1beta1,
    LocalQueueV1beta1,
    MultiKueueClusterV1beta1,
    WorkloadV1beta1,
  ],
  stage: "store",
  summary: "A `v1beta1` object is stored as `v1beta2`, and comes back with what that version can hold.",
  apply(object, context) {
    if (!isObject(object) || !isConverted(context)) return;
    const { kind, schema } = context.definition;
    convertInPlace(object, kind, HUB);
    convertInPlace(object, kind, FORMER);
    reencode(object, schema);
  },
});

export const kindMutations = [lostStrategy, finalizer, oldQueueDefaults, noPartialAdmission, storedAsHub];
