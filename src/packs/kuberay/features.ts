// A cluster's fault tolerance, authentication and upgrades, and what needs a feature gate.
import { defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { forbidden, type Problem } from "../../field/problem.ts";
import { notAllowed } from "../kubernetes/checks.ts";
import { annotation, label } from "../operators/metadata.ts";
import { clusterRule, ignored } from "./checked.ts";
import { RayCluster, RayCronJob, RayJob, RayService } from "./kinds.generated.ts";
import {
  type ClusterSpec,
  clusterSpecOf,
  FAULT_TOLERANCE,
  headOf,
  ORIGIN,
  RAY_KINDS,
  type RayObject,
  rayContainerOf,
  toleratesFaults,
  variableOf,
} from "./parts.ts";
import { needsRay } from "./versions.ts";

const OPTIONS = "`gcsFaultToleranceOptions`";

function* checkAgainstOptions(spec: ClusterSpec, object: Field<RayObject>): Iterable<Problem> {
  const head = headOf(spec);
  const options = spec.get("gcsFaultToleranceOptions");
  const beside = `beside ${OPTIONS}`;
  for (const key of [FAULT_TOLERANCE, "ray.io/external-storage-namespace"]) {
    yield* notAllowed(annotation(object, key), beside, "remove the annotation");
  }
  yield* notAllowed(head.get("rayStartParams").entry("redis-password"), beside, "use its `redisPassword`");
  for (const name of ["RAY_REDIS_ADDRESS", "REDIS_PASSWORD"]) {
    const variable = variableOf(rayContainerOf(head), name);
    if (variable) yield forbidden(variable, `\`${name}\` cannot be set ${beside}`);
  }
  if (options.value?.backend !== "rocksdb") yield* notAllowed(options.get("storage"), "with the backend Redis");
}

const faultTolerance = clusterRule({
  id: "kuberay/fault-tolerance",
  summary: "Redis is set up by `gcsFaultToleranceOptions`, or by an annotation and variables, and never by both.",
  *check(spec, object) {
    const head = headOf(spec);
    const [address, user] = ["RAY_REDIS_ADDRESS", "REDIS_USERNAME"].map((name) =>
      variableOf(rayContainerOf(head), name),
    );
    if (address && !toleratesFaults(object)) {
      yield forbidden(address, `\`RAY_REDIS_ADDRESS\` needs the annotation \`${FAULT_TOLERANCE}: "true"\``, {
        help: `or move the address to ${OPTIONS}`,
      });
    }
    const help = `use \`redisUsername\` in ${OPTIONS}`;
    if (user) yield forbidden(user, "`REDIS_USERNAME` cannot be set in the head", { help });
    yield* notAllowed(head.get("rayStartParams").entry("redis-username"), "in the head", help);
    if (spec.get("gcsFaultToleranceOptions").present) yield* checkAgainstOptions(spec, object);
  },
});

const authentication = clusterRule({
  id: "kuberay/authentication",
  summary: "A token needs Ray 2.52.0. Kubernetes' tokens need 2.55.0, the mode `token`, no Secret, and a RayCluster.",
  *check(spec, object) {
    const options = spec.get("authOptions");
    const [kubernetes, hasToken] = [options.get("enableK8sTokenAuth"), options.value?.mode === "token"];
    if (!kubernetes.value) return yield* hasToken ? needsRay(spec, 52, "authentication by token") : [];
    if (object.value?.kind !== RayCluster.kind) {
      yield forbidden(kubernetes, `a ${object.value?.kind} cannot use \`enableK8sTokenAuth\``);
    } else if (hasToken) {
      yield* needsRay(spec, 55, "`enableK8sTokenAuth`");
      yield* notAllowed(options.get("secretName"), "with `enableK8sTokenAuth`");
    } else yield forbidden(kubernetes, "`enableK8sTokenAuth` needs the `mode` `token`");
  },
});

const upgradeStrategy = clusterRule({
  id: "kuberay/cluster-upgrade",
  summary: "A cluster that a job or a service makes has no upgrade strategy of its own.",
  check(spec, object) {
    const origin = object.value?.kind === RayCluster.kind ? label(object, ORIGIN).value : RayJob.kind;
    const isMade = origin === RayJob.kind || origin === RayService.kind;
    return isMade ? notAllowed(spec.get("upgradeStrategy").get("type"), "in the cluster of a job or a service") : [];
  },
});

const gates = defineRule({
  id: "kuberay/feature-gate",
  kind: RAY_KINDS,
  effect: "harms",
  summary: "TLS, network policies, the history server, RocksDB and RayCronJob each need a gate that is off by default.",
  *check(object, context) {
    const spec = clusterSpecOf(object);
    const backend = spec.get("gcsFaultToleranceOptions").get("backend");
    const needs: Readonly<Record<string, Field<unknown> | undefined>> = {
      RayClusterMTLS: spec.get("tlsOptions"),
      RayClusterNetworkPolicy: spec.get("networkPolicy"),
      RayClusterHistoryServer: spec.get("historyServerOptions"),
      GCSFaultToleranceEmbeddedStorage: backend.value === "rocksdb" ? backend : undefined,
      RayCronJob: context.definition.kind === RayCronJob.kind ? object.get("kind") : undefined,
    };
    for (const [gate, field] of Object.entries(needs)) {
      if (!field?.present) continue;
      yield forbidden(field, `${ignored(context)} unless its gate \`${gate}\`, which is off by default, is on`, {
        help: `start the operator with \`--feature-gates=${gate}=true\``,
      });
    }
  },
});

export const featureRules = [faultTolerance, authentication, upgradeStrategy, gates];
