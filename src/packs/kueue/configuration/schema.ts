// Every field of the manager's configuration, in all releases from v0.5 to v0.20.
import type { Schema } from "../../../schema/schema.ts";
import { FORMER, HUB } from "../release.ts";

/** A format of our own, which `kueue/config-values` enforces. */
export const GO_DURATION = "go-duration";

const TEXT: Schema = { type: "string" };
const BOOLEAN: Schema = { type: "boolean" };
const NUMBER: Schema = { type: "number" };
const INTEGER: Schema = { type: "integer" };
const INT32: Schema = { type: "integer", minimum: -(2 ** 31), maximum: 2 ** 31 - 1 };
const DURATION: Schema = { type: "string", format: GO_DURATION };
const QUANTITY: Schema = { "x-usher-quantity": true };

const list = (items: Schema): Schema => ({ type: "array", items });
const map = (values: Schema): Schema => ({ type: "object", additionalProperties: values });
const fields = (properties: Record<string, Schema>): Schema => ({ type: "object", properties });
/** A field that came with this minor release of 0.x. */
const since = (minor: number, schema: Schema): Schema => ({ ...schema, "x-usher-since": minor });

const mapValues = (properties: Readonly<Record<string, Schema>>, change: (schema: Schema) => Schema) =>
  Object.fromEntries(Object.entries(properties).map(([key, schema]) => [key, change(schema)]));

/** The same, with any further field allowed. */
export function lenient(schema: Schema): Schema {
  if (schema.items) return { ...schema, items: lenient(schema.items) };
  if (!schema.properties) return schema;
  return { ...schema, properties: mapValues(schema.properties, lenient), "x-kubernetes-preserve-unknown-fields": true };
}

export function schemaOf(version: string): Schema {
  const only = (owner: string, properties: Record<string, Schema>) => (version === owner ? properties : {});
  /** `v1beta2` lists these too, so that a leftover gets a message of its own. */
  const former = (properties: Record<string, Schema>) =>
    version === FORMER ? properties : mapValues(properties, (schema) => ({ ...schema, "x-usher-until": 0 }));
  const texts = list(TEXT);
  const selector = fields({
    matchLabels: map(TEXT),
    matchExpressions: list(fields({ key: TEXT, operator: TEXT, values: texts })),
  });
  const execConfig = fields({
    command: TEXT,
    args: texts,
    env: list(fields({ name: TEXT, value: TEXT })),
    apiVersion: TEXT,
    installHint: TEXT,
    provideClusterInfo: BOOLEAN,
    interactiveMode: TEXT,
  });
  const providers = list(fields({ name: TEXT, execConfig }));
  const source = fields({ name: TEXT, driver: TEXT, deviceSelector: fields({ cel: fields({ expression: TEXT }) }) });
  const customLabel = fields({
    name: TEXT,
    sourceLabelKey: TEXT,
    sourceAnnotationKey: TEXT,
    ...only(HUB, { sourceKind: since(19, TEXT), trackedValues: since(19, texts) }),
  });
  const deviceClassMapping = fields({
    name: TEXT,
    deviceClassNames: texts,
    ...only(HUB, { sources: since(18, list(fields({ counter: source, capacity: since(19, source) }))) }),
  });
  const requeuingStrategy = fields({
    timestamp: TEXT,
    backoffLimitCount: INT32,
    backoffBaseSeconds: INT32,
    backoffMaxSeconds: INT32,
  });
  const transformation = fields({ input: TEXT, strategy: TEXT, multiplyBy: since(16, TEXT), outputs: map(QUANTITY) });
  const retention = fields({ afterFinished: DURATION, afterDeactivatedByKueue: DURATION });
  const usage = fields({ usageHalfLifeTime: DURATION, usageSamplingInterval: DURATION, resourceWeights: map(NUMBER) });
  return fields({
    apiVersion: TEXT,
    kind: TEXT,
    namespace: TEXT,
    pprofBindAddress: TEXT,
    manageJobsWithoutQueueName: BOOLEAN,
    managedJobsNamespaceSelector: since(10, selector),
    featureGates: since(10, map(BOOLEAN)),
    webhook: fields({ port: INTEGER, host: TEXT, certDir: TEXT }),
    health: fields({ healthProbeBindAddress: TEXT, readinessEndpointName: TEXT, livenessEndpointName: TEXT }),
    controller: fields({ groupKindConcurrency: map(INTEGER), cacheSyncTimeout: INTEGER }),
    clientConnection: fields({ qps: NUMBER, burst: INT32 }),
    internalCertManagement: fields({ enable: BOOLEAN, webhookServiceName: TEXT, webhookSecretName: TEXT }),
    tls: since(16, fields({ minVersion: TEXT, cipherSuites: texts, curvePreferences: since(19, list(INT32)) })),
    leaderElection: fields({
      leaderElect: BOOLEAN,
      leaseDuration: DURATION,
      renewDeadline: DURATION,
      retryPeriod: DURATION,
      resourceLock: TEXT,
      resourceName: TEXT,
      resourceNamespace: TEXT,
    }),
    metrics: fields({
      bindAddress: TEXT,
      enableClusterQueueResources: BOOLEAN,
      customLabels: since(17, list(customLabel)),
      localQueueMetrics: since(17, fields({ enable: BOOLEAN, localQueueSelector: selector })),
    }),
    waitForPodsReady: fields({
      timeout: DURATION,
      recoveryTimeout: since(11, DURATION),
      blockAdmission: BOOLEAN,
      requeuingStrategy,
      ...former({ enable: BOOLEAN }),
      ...only(HUB, { unscheduledTimeout: since(20, DURATION) }),
    }),
    integrations: fields({
      frameworks: texts,
      externalFrameworks: texts,
      labelKeysToCopy: texts,
      ...former({ podOptions: fields({ namespaceSelector: selector, podSelector: selector }) }),
    }),
    multiKueue: fields({
      gcInterval: DURATION,
      origin: TEXT,
      workerLostTimeout: DURATION,
      dispatcherName: since(13, TEXT),
      externalFrameworks: since(14, list(fields({ name: TEXT }))),
      ...only(HUB, {
        clusterProfile: fields({ accessProviders: since(19, providers), credentialsProviders: providers }),
        incrementalDispatcherConfig: since(19, fields({ stepSize: INT32 })),
      }),
    }),
    fairSharing: fields({ preemptionStrategies: texts, ...former({ enable: BOOLEAN }) }),
    admissionFairSharing: since(12, usage),
    objectRetentionPolicies: since(12, fields({ workloads: retention })),
    resources: fields({
      excludeResourcePrefixes: texts,
      transformations: since(9, list(transformation)),
      deviceClassMappings: since(14, list(deviceClassMapping)),
      ...only(HUB, { quotaCheckStrategy: since(18, TEXT) }),
    }),
    ...former({
      queueVisibility: fields({ clusterQueues: fields({ maxCount: INT32 }), updateIntervalSeconds: INT32 }),
    }),
    ...only(HUB, { visibilityServer: since(17, fields({ bindAddress: TEXT, bindPort: INT32 })) }),
  });
}
