// How Argo CD applies what an Application's sources give.
import type { JsonObject } from "../../util/json.ts";
import type { Plan } from "../build/deployer.ts";
import { NotBuilt } from "../build/fault.ts";
import type { Job } from "../build/job.ts";
import { inNamespace, mapManifests, requireNamespace, switchOf } from "../build/rendered.ts";
import type { Written } from "../build/written.ts";
import type { Applying, Manifests } from "../source.ts";
import { buildSource, sourcesOf } from "./source.ts";

const IN_CLUSTER = ["in-cluster", "https://kubernetes.default.svc"];

const optionsOf = (application: Written) =>
  application.get("spec", "syncPolicy", "syncOptions").items.map(({ text }) => text);

/** An object's own option wins over the Application's. */
function optionOf(application: Written, object: JsonObject, name: string): string | undefined {
  const own = switchOf(object, "argocd.argoproj.io/sync-options").split(",");
  const found = [...own, ...optionsOf(application)].find((option) => option.trim().startsWith(`${name}=`));
  return found?.trim().slice(name.length + 1);
}

function applyingOf(application: Written, object: JsonObject): Applying {
  const option = (name: string) => optionOf(application, object, name);
  const isHook = switchOf(object, "argocd.argoproj.io/hook") + switchOf(object, "helm.sh/hook") !== "";
  const prunes = application.get("spec", "syncPolicy", "automated", "prune").isTrue;
  return {
    // Replacing keeps no last-applied annotation and merges nothing, which a server-side apply comes nearest to.
    serverSide: option("ServerSideApply") === "true" || option("Replace") === "true",
    recreates: isHook || option("Force") === "true",
    prunes: prunes && !isHook && option("Prune") !== "false",
  };
}

async function build(job: Job, application: Written): Promise<Manifests> {
  // A source with only a `ref` lends its files to the others.
  const sources = sourcesOf(application).filter(
    (one) => !one.get("ref").exists || one.get("path").text || one.get("chart").text,
  );
  // All are needed if one is, and that is known only once each has been read.
  if (sources.length > 1) job.isNeeded = true;
  const built: Manifests[] = [];
  for (const source of sources) {
    try {
      built.push(await buildSource(job, application, source));
    } catch (error) {
      if (!(error instanceof NotBuilt) || sources.length === 1) throw error;
      job.omission = error.message;
    }
  }
  if (built.length === 0 && job.omission) throw new NotBuilt(job.omission);
  const all: Manifests = function* (options) {
    for (const manifests of built) yield* manifests(options);
  };
  return mapManifests(all, (object, manifest) => {
    if (switchOf(object, "argocd.argoproj.io/hook") === "Skip") return undefined;
    const placed = inNamespace(manifest, application.get("spec", "destination", "namespace"), job.apis);
    const applied = { ...placed, applying: applyingOf(application, object) };
    return requireNamespace(applied, job.apis, "the Application's `destination.namespace`");
  });
}

function createdNamespace(application: Written): Written | undefined {
  const name = application.get("spec", "destination", "namespace");
  if (name.text === "" || !optionsOf(application).includes("CreateNamespace=true")) return undefined;
  const managed = application.get("spec", "syncPolicy", "managedNamespaceMetadata");
  return name.compose({ name, labels: managed.get("labels"), annotations: managed.get("annotations") });
}

export function planOf(application: Written): Plan {
  const target = application.get("spec", "destination");
  const destination = target.get("name").text || target.get("server").text.replace(/(?::443)?\/?$/, "");
  return {
    declaration: application,
    destination: IN_CLUSTER.includes(destination) ? "" : destination,
    namespace: createdNamespace(application),
    build: (job) => build(job, application),
  };
}
