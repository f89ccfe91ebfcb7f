image:
  # Build it from the Dockerfile, and push it where your cluster can pull it.
  repository: usher
  # The chart's appVersion, unless given.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

replicas: 2

# `warn` denies nothing: use it for a first roll-out.
mode: enforce

# What the API server does when usher is down, or a rule has an internal fault. `Fail` refuses the write.
failurePolicy: Ignore
timeoutSeconds: 5

# Namespaces that are never judged, beside usher's own and kube-system.
exemptNamespaces: []

# Lists and watches the kinds that rules look up. Without it, nothing is said about references.
live: false
# With `live`: where JobSet, Kueue and Grove keep their configuration. usher may read the ConfigMaps there, and nowhere else.
# `helm install` leaves out a namespace that does not exist; with `helm template`, list only those that do.
operatorNamespaces: [jobset-system, kueue-system, grove-system, volcano-system]

# Without `live`: Grove's OperatorConfiguration and Kueue's Configuration, as they run in this cluster. With neither,
# their default installs are assumed, and a set that uses another scheduler or a topology is denied.
operatorConfigurations: []

# The content of usher.yaml, without `version`. It is reloaded when it changes.
config: {}

# Packs of your own, as file name: source. Each one is loaded, unless its name starts with `_`, as a helper's may.
# From a file: --set-file 'packs.gpu-rules\.js=./gpu-rules.js'
packs: {}

# More kinds to send to usher, such as those that your packs judge. Each item is a webhook: a `name`, its `rules`, and
# perhaps an `objectSelector` and `matchConditions`. The guard runs every rule, and the shield those that `crashes`.
#   guard:
#     - name: jobs
#       rules: [{apiGroups: [batch], apiVersions: [v1], resources: [jobs], operations: [CREATE]}]
extraWebhooks:
  guard: []
  shield: []

# With `live`: rules for usher's ClusterRole. It needs `list` and `watch` on the kinds that your packs look up.
extraRbacRules: []

# More arguments for `usher serve`, and volumes for the files that they name.
extraArgs: []
extraVolumes: []
extraVolumeMounts: []

# For the Prometheus Operator: a PodMonitor, and a PrometheusRule that holds alerts.yaml.
monitoring:
  enabled: false
  # The labels by which your Prometheus selects them.
  labels: {}

certificate:
  # With cert-manager, which renews it. Otherwise the chart makes one for ten years, and keeps it on upgrades.
  certManager: false
  # An issuer of your own, such as {name: internal, kind: ClusterIssuer}. Without one, the chart makes a CA.
  issuerRef: {}

resources:
  requests: { cpu: 100m, memory: 128Mi }
  limits: { memory: 768Mi }
priorityClassName: ""
nodeSelector: {}
tolerations: []
