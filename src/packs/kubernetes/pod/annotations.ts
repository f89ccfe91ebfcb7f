// The annotations of a pod that the API server itself reads.
import { Field } from "../../../field/field.ts";
import { checkName } from "../../../field/names.ts";
import { forbidden, invalid, type Problem, quote } from "../../../field/problem.ts";
import { didYouMean } from "../../../field/suggest.ts";
import { MAX_INT32, notAllowed } from "../checks.ts";
import { decodeAs, parseAnnotation } from "../json-annotation.ts";
import { Pod, type SeccompProfile, type Toleration } from "../kinds.generated.ts";
import { relativePathFault } from "./paths.ts";
import { checkToleration } from "./scheduling.ts";
import type { PodCheck, PodView } from "./view.ts";

export const APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/";
export const POD_SECCOMP = "seccomp.security.alpha.kubernetes.io/pod";
export const CONTAINER_SECCOMP = "container.seccomp.security.alpha.kubernetes.io/";
export const MIRROR = "kubernetes.io/config.mirror";
const DELETION_COST = "controller.kubernetes.io/pod-deletion-cost";
const TOLERATIONS = "scheduler.alpha.kubernetes.io/tolerations";
const LOCAL = "localhost/";

/** The field that says what an AppArmor or seccomp annotation says. */
export function profileOf(annotation: string | undefined): SeccompProfile | undefined {
  if (annotation === "runtime/default") return { type: "RuntimeDefault" };
  if (annotation === "unconfined") return { type: "Unconfined" };
  return annotation?.startsWith(LOCAL)
    ? { type: "Localhost", localhostProfile: annotation.slice(LOCAL.length) }
    : undefined;
}

const seccompProfileOf = (text: string | undefined) => profileOf(text === "docker/default" ? "runtime/default" : text);

function unknownProfile(annotation: Field<string>): Problem {
  return invalid(
    annotation,
    `${quote(annotation.value)} is not \`runtime/default\`, \`unconfined\` or \`localhost/NAME\``,
  );
}

function checkAgrees(
  field: Field<SeccompProfile>,
  annotation: Field<string>,
  said: SeccompProfile | undefined,
): Problem[] {
  if (!field.value || !annotation.present) return [];
  const key = field.value.type === said?.type ? "localhostProfile" : "type";
  if (field.value[key] === said?.[key]) return [];
  const message = `this profile differs from the one in the annotation ${quote(annotation.step)}`;
  return [forbidden(field.get(key), message, { help: "remove the annotation" })];
}

function* checkProfilesAgree({ metadata, spec, containers, isPod }: PodView): Iterable<Problem> {
  const annotations = metadata.get("annotations");
  const ofPod = spec.get("securityContext");
  const seccomp = (field: Field<SeccompProfile>, key: string) =>
    checkAgrees(field, annotations.entry(key), seccompProfileOf(annotations.entry(key).value));
  yield* seccomp(ofPod.get("seccompProfile"), POD_SECCOMP);
  for (const container of containers) {
    const context = container.get("securityContext");
    yield* seccomp(context.get("seccompProfile"), CONTAINER_SECCOMP + container.value?.name);
    if (spec.value?.os?.name === "windows") continue;
    const annotation = annotations.entry(APP_ARMOR + container.value?.name);
    const said = profileOf(annotation.value);
    const own = context.get("appArmorProfile");
    // A Pod's container takes the annotation for its own profile; a template's falls back on the pod's.
    const inherited = isPod && said ? undefined : ofPod.value?.appArmorProfile;
    yield* checkAgrees(new Field(own.value ?? inherited, context, own.step), annotation, said);
  }
}

function checkAnnotatedTolerations(annotation: Field<string>, pod: PodView): Problem[] {
  const written = parseAnnotation(annotation.value ?? "");
  const list = written === undefined ? undefined : decodeAs(written, Pod, ["spec", "tolerations"]);
  if (!list) return [invalid(annotation, "this annotation must hold a JSON list of tolerations")];
  // It now has the shape of that field.
  return new Field(list as Toleration[])
    .items()
    .flatMap((toleration) => [...checkToleration(toleration, pod.allows("TaintTolerationComparisonOperators"))])
    .map((problem) => ({ ...problem, path: annotation.path, fix: undefined }));
}

const isInt32 = (text: string) =>
  /^(?:0|[1-9]\d*|-\d+)$/.test(text) && Number(text) <= MAX_INT32 && Number(text) >= -MAX_INT32 - 1;

export const podAnnotations: PodCheck = {
  id: "kubernetes/pod-annotations",
  upstream: { function: "ValidatePodSpecificAnnotations" },
  effect: "refused",
  summary:
    "A pod's AppArmor, seccomp, toleration and deletion cost annotations are well formed, and agree with its fields.",
  when: ["metadata.annotations"],
  *check(pod) {
    const annotations = pod.metadata.get("annotations");
    const names = new Set(pod.containers.map(({ value }) => value?.name ?? ""));
    for (const { name = "" } of pod.spec.value?.ephemeralContainers ?? []) names.add(name);
    for (const [key, annotation] of annotations.entries()) {
      const { value = "" } = annotation;
      if (key.startsWith(APP_ARMOR)) {
        const name = key.slice(APP_ARMOR.length);
        if (value !== "" && !profileOf(value)) yield unknownProfile(annotation);
        if (names.has(name)) continue;
        yield invalid(annotation, `the pod has no container ${quote(name)}`, { help: didYouMean(name, names) });
      } else if (key === POD_SECCOMP || key.startsWith(CONTAINER_SECCOMP)) {
        const profile = seccompProfileOf(value);
        if (!profile) yield unknownProfile(annotation);
        else yield* checkName({ path: annotation.path, value: profile.localhostProfile }, relativePathFault);
      } else if (key === DELETION_COST && !isInt32(value)) {
        yield invalid(annotation, `a deletion cost must be a plain 32-bit integer, but is ${quote(value)}`);
      } else if (key === MIRROR) {
        if (!pod.spec.value?.nodeName) yield invalid(annotation, "a mirror pod needs a `nodeName`");
        if (pod.isPod) yield* notAllowed(pod.spec.get("resourceClaims"), "on a mirror pod");
      } else if (key === TOLERATIONS && value !== "") yield* checkAnnotatedTolerations(annotation, pod);
    }
    if (!pod.isPod || !pod.old) yield* checkProfilesAgree(pod);
  },
};
