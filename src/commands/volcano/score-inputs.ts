import type { Kind } from "../../admission/kind.ts";
import { type Path, valueAt } from "../../field/path.ts";
import type { Finding } from "../../field/problem.ts";
import { isError } from "../../field/rule-info.ts";
import { readDocuments } from "../../manifest/read.ts";
import { indexLines } from "../../manifest/text.ts";
import { kubernetes } from "../../packs/kubernetes/index.ts";
import { Node, Pod } from "../../packs/kubernetes/kinds.generated.ts";
import {
  type Candidate,
  candidateOf,
  type Demand,
  type Host,
  hostOf,
} from "../../packs/volcano-scheduler/score/placement.ts";
import { decode } from "../../schema/decode.ts";
import type { Input } from "../../sources/input.ts";
import { UsageError } from "../../util/errors.ts";
import { isObject, type JsonObject } from "../../util/json.ts";

/** Where a pod is: in a Pod, a workload, a CronJob, and the first task of a Volcano Job. */
const POD_PATHS = [
  [],
  ["spec", "template"],
  ["spec", "jobTemplate", "spec", "template"],
  ["spec", "tasks", 0, "template"],
];

interface Read {
  readonly object: JsonObject;
  refuse(finding: Finding, prefix?: Path): never;
}

function* objectsOf(input: Input): Iterable<Read> {
  const text = input.text();
  for (const document of readDocuments(text)) {
    const refuse = ({ path, within, message }: Finding, prefix: Path = []) => {
      const { line } = indexLines(text).position(document.locate([...prefix, ...path], within).span.offset);
      throw new UsageError(`${input.file}:${line}: ${message}`);
    };
    const fault = document.findings.find(isError);
    if (fault) refuse(fault);
    if (document.object) yield { object: document.object, refuse };
  }
}

/** Decodes in place, as the API server does, so that what is left has the kind's type. */
function decoded<T>(object: JsonObject, kind: Kind<T>): [T, Finding[]] {
  const definition = kubernetes.resolve?.(kind, {})?.definition;
  return [object as T, definition ? decode(object, definition).findings.filter(isError) : []];
}

export function readPod(input: Input): Candidate {
  const pods = [...objectsOf(input)].flatMap(({ object, refuse }) => {
    const path = POD_PATHS.find((each) => valueAt(object, [...each, "spec", "containers"]) !== undefined);
    const template = path && valueAt(object, path);
    if (!isObject(template)) return [];
    const [pod, [fault]] = decoded({ metadata: template.metadata ?? {}, spec: template.spec ?? {} }, Pod);
    return fault ? refuse(fault, path) : [pod];
  });
  const [pod, ...others] = pods;
  if (pod && others.length === 0) return candidateOf(pod);
  throw new UsageError(`${input.file} must hold one Pod or one workload with a pod template, but holds ${pods.length}`);
}

/** The nodes of some dumps, each with the pods that occupy it. */
export function readHosts(inputs: readonly Input[]): { hosts: Host[]; pods: number } {
  const nodes = new Map<string | undefined, Node>();
  const demands = new Map<string | undefined, Demand[]>();
  let pods = 0;
  for (const input of inputs) {
    for (const { object, refuse } of objectsOf(input)) {
      if (object.apiVersion !== "v1" || (object.kind !== "Node" && object.kind !== "Pod")) continue;
      const [typed, faults] = decoded<Node & Pod>(object, object.kind === "Node" ? Node : Pod);
      // A newer cluster's dump has fields that we do not know.
      const fault = faults.find(({ reason }) => reason !== "UnknownField");
      if (fault) refuse(fault);
      const { metadata, spec, status } = typed;
      if (object.kind === "Node") nodes.set(metadata?.name, typed);
      else if (spec?.nodeName && status?.phase !== "Succeeded" && status?.phase !== "Failed") {
        const onNode = demands.get(spec.nodeName) ?? [];
        onNode.push(candidateOf(typed));
        demands.set(spec.nodeName, onNode);
        pods++;
      }
    }
  }
  if (nodes.size === 0) throw new UsageError("found no Node: give the output of `kubectl get nodes,pods -A -o yaml`");
  return { hosts: [...nodes].map(([name, node]) => hostOf(node, demands.get(name) ?? [])), pods };
}
