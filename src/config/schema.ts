import type { Schema } from "../schema/schema.ts";

export const CONFIG_NAME = "usher.yaml";
export const CONFIG_VERSION = 1;

/** `exact` says that the cluster has the very releases that the built-in CRDs are from. */
export type BuiltInCrds = "on" | "off" | "exact";
export type Level = "error" | "warning" | "off";
export type Levels = Readonly<Record<string, Level>>;

export interface ConfiguredCluster {
  readonly name: string;
  readonly roots?: readonly string[];
  readonly variables?: Readonly<Record<string, string>>;
  readonly kubernetesVersion?: string;
  readonly existing?: readonly string[];
  readonly crds?: readonly string[];
}

/** `usher.yaml`, as its schema admits it. */
export interface ConfigFile {
  readonly version?: number;
  readonly ignore?: readonly string[];
  readonly crds?: readonly string[];
  readonly builtInCrds?: BuiltInCrds;
  readonly schemaLocations?: readonly string[];
  readonly schemaComments?: boolean;
  readonly existing?: readonly string[];
  readonly packs?: readonly string[];
  readonly kubernetesVersion?: string;
  readonly volcanoVersion?: string;
  readonly kueueVersion?: string;
  readonly apiVersions?: readonly string[];
  readonly featureGates?: Readonly<Record<string, boolean>>;
  readonly skipKinds?: readonly string[];
  readonly rejectKinds?: readonly string[];
  readonly clusters?: readonly ConfiguredCluster[];
  readonly rules?: Levels;
  readonly overrides?: readonly { readonly paths?: readonly string[]; readonly rules?: Levels }[];
}

export type Described = Schema & { readonly description?: string };

const texts = (description: string): Described => ({
  description,
  type: "array",
  items: { type: "string", minLength: 1 },
});

const levels: Described = {
  description: "A severity for each rule id, or for a whole pack as `pack/*`.",
  type: "object",
  additionalProperties: { type: "string", enum: ["error", "warning", "off"] },
};

const override = {
  paths: texts("Patterns as in .gitignore."),
  rules: levels,
};

const cluster: Readonly<Record<keyof ConfiguredCluster, Described>> = {
  name: { description: "Its name in reports.", type: "string", minLength: 1 },
  roots: texts("Where it starts: kustomizations, charts, folders or files. Without any, the cluster is discovered."),
  variables: {
    description: "Values for the variables that the repository leaves open.",
    type: "object",
    additionalProperties: { type: "string" },
  },
  kubernetesVersion: { description: "Its release, such as 1.33.", type: "string" },
  existing: texts("What it holds: files or folders."),
  crds: texts("More CRDs that it has: files, folders or https URLs."),
};

const properties: Readonly<Record<keyof ConfigFile, Described>> = {
  version: { description: "The version of this format.", type: "integer", enum: [CONFIG_VERSION] },
  ignore: texts("Paths that are not checked, as patterns of .gitignore."),
  crds: texts("More CRDs: files, folders or https URLs."),
  builtInCrds: {
    description:
      "The CRDs of popular projects that usher carries: on, off, or exact if the cluster has those very releases.",
    type: "string",
    enum: ["on", "off", "exact"],
  },
  schemaLocations: texts("Catalogues of JSON Schemas, for kinds that have no CRD: folders, https URLs or templates."),
  schemaComments: { description: "Follow the schema that a yaml-language-server comment names.", type: "boolean" },
  existing: texts("What the cluster holds: files or folders."),
  packs: texts("JavaScript modules with rules of your own."),
  kubernetesVersion: { description: "The cluster's release, such as 1.33.", type: "string" },
  volcanoVersion: { description: "Volcano's release, such as 1.14.", type: "string" },
  kueueVersion: { description: "Kueue's release, such as 0.19 or 0.19.2.", type: "string" },
  apiVersions: texts("API versions that the cluster has switched on, such as resource.k8s.io/v1beta2."),
  featureGates: {
    description: "Kubernetes' feature gates that differ from their default.",
    type: "object",
    additionalProperties: { type: "boolean" },
  },
  skipKinds: texts("Kinds that are not judged: Kind, group/Kind or group/version/Kind."),
  rejectKinds: texts("Kinds that are always denied, written as in skipKinds."),
  clusters: {
    description: "The clusters of a repository, where discovery is not enough.",
    type: "array",
    items: { type: "object", properties: cluster, required: ["name"] },
  },
  rules: levels,
  overrides: {
    description: "Severities for some paths. A later entry wins.",
    type: "array",
    items: { type: "object", properties: override, required: ["paths", "rules"] },
  },
};

/** Our own engine judges the file by this schema, and `npm run docs` publishes it as JSON Schema. */
export const configSchema: Schema = { type: "object", properties, required: ["version"] };
