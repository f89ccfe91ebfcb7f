import type { Field } from "../../../field/field.ts";
import type { NameValidator } from "../../../field/names.ts";
import { forbidden, invalid, notSupported, type Problem, quote } from "../../../field/problem.ts";
import {
  exactlyOneOf,
  needed,
  neededName,
  notAllowed,
  notNegative,
  oneOf,
  oneOfIfPresent,
  port,
  portOrName,
  positive,
} from "../checks.ts";
import type { Container, LifecycleHandler, Probe } from "../kinds.generated.ts";
import { isSidecar } from "./requests.ts";
import { inContainers, type PodCheck, type PodView } from "./view.ts";

const PROBES = ["livenessProbe", "readinessProbe", "startupProbe"] as const;
const HOOKS = ["postStart", "preStop"] as const;
const COUNTS = [
  "initialDelaySeconds",
  "timeoutSeconds",
  "periodSeconds",
  "successThreshold",
  "failureThreshold",
] as const;
const LINUX_SIGNALS = new Set(
  `ABRT ALRM BUS CHLD CLD CONT FPE HUP ILL INT IO IOT KILL PIPE POLL PROF PWR QUIT SEGV STKFLT STOP SYS TERM TRAP TSTP
  TTIN TTOU URG USR1 USR2 VTALRM WINCH XCPU XFSZ RTMIN RTMAX`
    .split(/\s+/)
    .map((name) => `SIG${name}`),
);
const REAL_TIME_SIGNAL = /^SIGRTM(?:IN\+(?:1[0-5]?|[2-9])|AX-(?:1[0-4]?|[2-9]))$/;
const SIDECAR_HELP = "make it a sidecar with `restartPolicy: Always`, or remove this";

const headerNameFault: NameValidator = (text) =>
  /^[-A-Za-z0-9]+$/.test(text) ? undefined : "may hold only letters, digits and `-`, as the name of a header";

const runsToCompletion = (container: Field<Container>) =>
  container.parent?.step === "initContainers" && !isSidecar(container.value);

const neededPort = (field: Field<string | number>) => (field.present ? portOrName(field) : needed(field));

/** The actions that probes and hooks share. */
function* checkAction(handler: Field<Probe | LifecycleHandler>): Iterable<Problem> {
  const { exec, httpGet, tcpSocket } = handler.value ?? {};
  if (exec) yield* needed(handler.get("exec").get("command"));
  if (tcpSocket) yield* neededPort(handler.get("tcpSocket").get("port"));
  if (!httpGet) return;
  const request = handler.get("httpGet");
  yield* neededPort(request.get("port"));
  yield* oneOf(request.get("scheme"), ["HTTP", "HTTPS"]);
  for (const header of request.get("httpHeaders").items()) yield* neededName(header.get("name"), headerNameFault);
}

function* checkProbe(probe: Field<Probe>): Iterable<Problem> {
  yield* exactlyOneOf(probe, ["exec", "httpGet", "tcpSocket", "grpc"]);
  yield* checkAction(probe);
  if (probe.value?.grpc) {
    const number = probe.get("grpc").get("port");
    yield* number.present ? port(number) : needed(number);
  }
  for (const key of COUNTS) if ((probe.value?.[key] ?? 0) < 0) yield* notNegative(probe.get(key));
  const gracePeriod = probe.get("terminationGracePeriodSeconds");
  if (probe.step === "readinessProbe") return yield* notAllowed(gracePeriod, "on a readiness probe");
  yield* positive(gracePeriod);
  if ((probe.value?.successThreshold ?? 1) > 1) {
    yield invalid(probe.get("successThreshold"), "`successThreshold` must be 1, except on a readiness probe");
  }
}

export const probes: PodCheck = {
  id: "kubernetes/probes",
  upstream: { function: "validateProbe" },
  effect: "refused",
  summary: "A probe has exactly one well-formed action and sound numbers, and is on a container that keeps running.",
  when: inContainers("livenessProbe", "readinessProbe", "startupProbe"),
  *check(pod) {
    for (const container of pod.containers) {
      for (const key of PROBES) {
        if (!container.value?.[key]) continue;
        if (runsToCompletion(container)) yield* notAllowed(container.get(key), "on an init container", SIDECAR_HELP);
        else yield* checkProbe(container.get(key));
      }
    }
  },
};

function* checkHook(hook: Field<LifecycleHandler>, pod: PodView): Iterable<Problem> {
  yield* exactlyOneOf(hook, ["exec", "httpGet", "tcpSocket", "sleep"]);
  yield* checkAction(hook);
  if (!hook.value?.sleep) return;
  const { seconds = 0 } = hook.value.sleep;
  const least = pod.allows("PodLifecycleSleepActionAllowZero") ? 0 : 1;
  const most = pod.spec.value?.terminationGracePeriodSeconds ?? 0;
  if (seconds >= least && seconds <= most) return;
  const message = `a hook can sleep from ${least} seconds to the pod's grace period of ${most}, but sleeps ${seconds}`;
  const help = seconds > most ? "raise the pod's `terminationGracePeriodSeconds`" : undefined;
  yield invalid(hook.get("sleep").get("seconds"), message, { help });
}

function* checkStopSignal(signal: Field<string>, pod: PodView): Iterable<Problem> {
  if (signal.value === undefined) return;
  const os = pod.spec.value?.os;
  if (!os) yield forbidden(signal, "`stopSignal` needs the pod's `os.name`");
  else if (os.name === "windows") yield* oneOfIfPresent(signal, ["SIGKILL", "SIGTERM"]);
  else if (os.name === "linux" && !LINUX_SIGNALS.has(signal.value) && !REAL_TIME_SIGNAL.test(signal.value)) {
    yield notSupported(signal, `${quote(signal.value)} is not the name of a signal, such as \`SIGTERM\``);
  }
}

export const lifecycleHooks: PodCheck = {
  id: "kubernetes/lifecycle-hooks",
  upstream: { function: "validateLifecycle" },
  effect: "refused",
  summary: "A lifecycle hook has exactly one well-formed action, and sleeps no longer than the pod's grace period.",
  when: inContainers("lifecycle"),
  *check(pod) {
    for (const container of pod.containers) {
      if (!container.value?.lifecycle) continue;
      const lifecycle = container.get("lifecycle");
      if (runsToCompletion(container)) {
        yield* notAllowed(lifecycle, "on an init container", SIDECAR_HELP);
        continue;
      }
      for (const key of HOOKS) if (lifecycle.value?.[key]) yield* checkHook(lifecycle.get(key), pod);
      yield* checkStopSignal(lifecycle.get("stopSignal"), pod);
    }
  },
};
