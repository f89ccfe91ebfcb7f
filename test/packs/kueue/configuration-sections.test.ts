import { finds } from "../../support/rules.ts";
import { configuration, testRuleOf, v1beta1 } from "./builders.ts";

const on = (kueue, object) => ({ object, target: { versions: { kueue } } });
const section = (name) => (fields) => configuration({ [name]: fields });

const podsReady = section("waitForPodsReady");
testRuleOf("config-wait-for-pods-ready", {
  allowed: {
    "a timeout": podsReady({ timeout: "10m", requeuingStrategy: { timestamp: "Creation" } }),
    "no timeout": podsReady({}),
    "a section that is not enabled": v1beta1(podsReady({ timeout: "-1m" })),
  },
  denied: {
    "an unknown timestamp": finds(
      podsReady({ requeuingStrategy: { timestamp: "Start" } }),
      "waitForPodsReady.requeuingStrategy.timestamp NotSupported",
    ),
    "a negative time": finds(v1beta1(podsReady({ enable: true, timeout: "-1m" })), "waitForPodsReady.timeout"),
    "a negative count": finds(
      podsReady({ requeuingStrategy: { backoffLimitCount: -1 } }),
      "waitForPodsReady.requeuingStrategy.backoffLimitCount",
    ),
    "no timeout before v0.19": finds(on("0.18", podsReady({})), "waitForPodsReady.timeout Required"),
  },
});

const [FINAL, INITIAL] = ["LessThanOrEqualToFinalShare", "LessThanInitialShare"];
const strategies = (...preemptionStrategies) => configuration({ fairSharing: { preemptionStrategies } });
testRuleOf("config-fair-sharing", {
  allowed: {
    "both strategies": strategies(FINAL, INITIAL),
    "one strategy": strategies(INITIAL),
    "the default of v1beta1": v1beta1(configuration({ fairSharing: { enable: true } })),
  },
  denied: {
    "no strategy": finds(strategies(), "fairSharing.preemptionStrategies Required"),
    "the other order": finds(strategies(INITIAL, FINAL), "fairSharing.preemptionStrategies NotSupported"),
    "an unknown one": finds(strategies("Fair"), "fairSharing.preemptionStrategies[0] NotSupported"),
    "a negative weight": finds(
      configuration({ admissionFairSharing: { resourceWeights: { cpu: -0.5 } } }),
      "admissionFairSharing.resourceWeights.cpu",
    ),
  },
});

const keeping = (afterFinished) => configuration({ objectRetentionPolicies: { workloads: { afterFinished } } });
testRuleOf("config-retention", {
  allowed: { "no time": keeping("0s") },
  denied: { "a negative time": finds(keeping("-1h"), "objectRetentionPolicies.workloads.afterFinished") },
});

const multiKueue = section("multiKueue");
const execConfig = { command: "login", apiVersion: "client.authentication.k8s.io/v1", interactiveMode: "Never" };
const provider = { name: "cloud", execConfig };
testRuleOf("config-multikueue", {
  allowed: { complete: multiKueue({ origin: "hub", clusterProfile: { accessProviders: [provider] } }) },
  denied: {
    "an origin that is no label value": finds(multiKueue({ origin: "my hub" }), "multiKueue.origin"),
    "a step for another dispatcher": finds(
      multiKueue({ incrementalDispatcherConfig: { stepSize: 2 } }),
      "multiKueue.incrementalDispatcherConfig Forbidden",
    ),
    "both lists of providers": finds(
      multiKueue({ clusterProfile: { accessProviders: [provider], credentialsProviders: [provider] } }),
      "multiKueue.clusterProfile.credentialsProviders Forbidden",
    ),
    "a provider with no command": finds(
      multiKueue({ clusterProfile: { accessProviders: [{ name: "a", execConfig: { ...execConfig, command: "" } }] } }),
      "multiKueue.clusterProfile.accessProviders[0].execConfig.command Required",
    ),
  },
});

const transforming = (...transformations) => configuration({ resources: { transformations } });
testRuleOf("config-transformations", {
  allowed: { replacing: transforming({ input: "example.com/slice", strategy: "Replace", outputs: { pods: 1 } }) },
  denied: {
    "one input twice": finds(
      transforming({ input: "cpu" }, { input: "cpu" }),
      "resources.transformations[1].input Duplicate",
    ),
    "an unknown strategy": finds(
      transforming({ input: "cpu", strategy: "Keep" }),
      "resources.transformations[0].strategy NotSupported",
    ),
    "`pods` in v0.20": finds(
      on("0.20", transforming({ input: "cpu", outputs: { pods: 1 } })),
      "resources.transformations[0].outputs.pods",
    ),
  },
});

const mapping = (...deviceClassMappings) => configuration({ resources: { deviceClassMappings } });
const gpu = (name, ...sources) => ({ name, deviceClassNames: ["gpu.example.com"], sources });
const source = (name, expression = "true") => ({
  name,
  driver: "example.com",
  deviceSelector: { cel: { expression } },
});
const MAPPINGS = "resources.deviceClassMappings";
testRuleOf("config-device-classes", {
  allowed: {
    "one class": mapping(gpu("gpu")),
    "two counters of one class": mapping(
      gpu("a", { counter: source("memory") }),
      gpu("b", { counter: source("cores") }),
    ),
  },
  denied: {
    "one class for two resources": finds(mapping(gpu("a"), gpu("b")), `${MAPPINGS}[1].deviceClassNames[0]`),
    "no class": finds(mapping({ name: "a" }), `${MAPPINGS}[0].deviceClassNames Required`),
    "a source behind a gate": finds(
      mapping(gpu("a", { capacity: source("memory") })),
      `${MAPPINGS}[0].sources[0].capacity`,
    ),
    "a selector that does not compile": finds(
      mapping(gpu("a", { counter: source("memory", "devise.driver") })),
      `${MAPPINGS}[0].sources[0].counter.deviceSelector.cel.expression`,
    ),
  },
});

const election = section("leaderElection");
testRuleOf("config-leader-election", {
  allowed: {
    "a longer lease": election({ leaseDuration: "30s" }),
    "no election": election({ leaderElect: false, leaseDuration: "5s" }),
  },
  denied: {
    "a lease as short as the deadline": finds(election({ leaseDuration: "10s" }), "leaderElection.leaseDuration"),
    "a retry too close to the deadline": finds(election({ retryPeriod: "9s" }), "leaderElection.retryPeriod"),
    "a lock that is gone": finds(election({ resourceLock: "configmaps" }), "leaderElection.resourceLock NotSupported"),
  },
});

const tls = section("tls");
const SUITE = "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256";
testRuleOf("config-tls", {
  allowed: { "1.2 with a suite": tls({ minVersion: "VersionTLS12", cipherSuites: [SUITE] }) },
  denied: {
    "1.3 with a suite": finds(tls({ minVersion: "VersionTLS13", cipherSuites: [SUITE] }), "tls.cipherSuites Forbidden"),
    "1.1": finds(tls({ minVersion: "VersionTLS11" }), "tls.minVersion NotSupported"),
    "OpenSSL's name": finds(tls({ cipherSuites: ["ECDHE-RSA-AES128-GCM-SHA256"] }), "tls.cipherSuites[0] NotSupported"),
    "a bad Service name": finds(
      configuration({ internalCertManagement: { webhookServiceName: "1st" } }),
      "internalCertManagement.webhookServiceName",
    ),
  },
});

const visibility = section("visibilityServer");
testRuleOf("config-visibility-server", {
  allowed: { "an address and a port": visibility({ bindAddress: "127.0.0.1", bindPort: 8082 }) },
  denied: { "a port in the address": finds(visibility({ bindAddress: ":8082" }), "visibilityServer.bindAddress") },
});

const labels = (...customLabels) => configuration({ metrics: { customLabels } });
const ofWorkload = (name) => ({ name, sourceKind: "Workload", trackedValues: ["a"] });
const badSelector = configuration({
  metrics: { localQueueMetrics: { enable: true, localQueueSelector: { matchLabels: { "a b": "c" } } } },
});
testRuleOf("config-metrics", {
  allowed: {
    "a label": labels({ name: "team", sourceLabelKey: "example.com/team" }),
    "a bad selector before v0.20": badSelector,
  },
  denied: {
    "a dash in the name": finds(labels({ name: "cost-center" }), "metrics.customLabels[0].name"),
    "no values for a Workload": finds(
      labels({ name: "a", sourceKind: "Workload" }),
      "metrics.customLabels[0].trackedValues Required",
    ),
    "three from Workloads": finds(labels(...["a", "b", "c"].map(ofWorkload)), "metrics.customLabels[2]"),
    "a bad selector in v0.20": finds(
      on("0.20", badSelector),
      "metrics.localQueueMetrics.localQueueSelector.matchLabels[a b]",
    ),
  },
});
