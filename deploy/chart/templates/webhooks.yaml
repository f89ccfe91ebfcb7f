{{- $caBundle := "" }}
{{- if not .Values.certificate.certManager }}
{{- /* The Secret is made here because the registrations need its CA. */}}
{{- $data := (lookup "v1" "Secret" .Release.Namespace (include "usher.name" .)).data }}
{{- if not $data }}
{{- $ca := genCA "usher-ca" 3650 }}
{{- $pair := genSignedCert (include "usher.name" .) nil (list (include "usher.host" .)) 3650 $ca }}
{{- $data = dict "ca.crt" (b64enc $ca.Cert) "tls.crt" (b64enc $pair.Cert) "tls.key" (b64enc $pair.Key) }}
{{- end }}
{{- $caBundle = get $data "ca.crt" }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "usher.metadata" . | nindent 2 }}
type: kubernetes.io/tls
data:
  {{- toYaml $data | nindent 2 }}
---
{{- end }}
{{- $guard := dict "root" . "path" "/validate" "caBundle" $caBundle }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: {{ include "usher.name" . }}
  {{- include "usher.registration" . | nindent 2 }}
webhooks:
  {{- include "usher.extraWebhooks" (merge (dict "role" "guard") $guard) | nindent 2 }}
  - name: operators.guard.usher.internal
    {{- include "usher.webhook" $guard | nindent 4 }}
    rules:
      - apiGroups: [kueue.x-k8s.io]
        apiVersions: [v1beta1, v1beta2]
        resources: [admissionchecks, resourceflavors, topologies, workloadpriorityclasses]
        operations: [CREATE, UPDATE]
      - apiGroups: [kueue.x-k8s.io]
        apiVersions: [v1beta1, v1beta2]
        resources: [clusterqueues, cohorts, localqueues]
        operations: [CREATE, UPDATE, DELETE]
      - apiGroups: [grove.io]
        apiVersions: [v1alpha1]
        resources: [clustertopologybindings, podcliquesets]
        operations: [CREATE, UPDATE]
      - apiGroups: [batch.volcano.sh]
        apiVersions: [v1alpha1]
        resources: [cronjobs, jobs]
        operations: [CREATE, UPDATE]
      - apiGroups: [flow.volcano.sh]
        apiVersions: [v1alpha1]
        resources: [jobflows, jobtemplates]
        operations: [CREATE, UPDATE]
      - apiGroups: [scheduling.volcano.sh]
        apiVersions: [v1beta1]
        resources: [queues]
        operations: [CREATE, UPDATE, DELETE]
      - apiGroups: [topology.volcano.sh]
        apiVersions: [v1alpha1]
        resources: [hypernodes]
        operations: [CREATE, UPDATE]
      {{- include "usher.jobOperators" . | nindent 6 }}
  - name: crds.guard.usher.internal
    {{- include "usher.webhook" $guard | nindent 4 }}
    rules:
      - apiGroups: [apiextensions.k8s.io]
        apiVersions: [v1]
        resources: [customresourcedefinitions]
        operations: [CREATE, UPDATE]
  - name: configurations.guard.usher.internal
    {{- include "usher.webhook" $guard | nindent 4 }}
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [configmaps]
        operations: [CREATE, UPDATE]
    # The API server runs this, so other ConfigMaps never depend on usher.
    matchConditions:
      - name: an-operators-configuration
        expression: >-
          has(object.data) && (
          object.data.exists(key, key.startsWith('volcano-scheduler') && key.endsWith('.conf')) ||
          'controller_manager_config.yaml' in object.data && object.data['controller_manager_config.yaml'].matches('config[.](kueue|jobset)[.]x-k8s[.]io') ||
          'config.yaml' in object.data && object.data['config.yaml'].contains('operator.config.grove.io'))
  - name: queued-workloads.guard.usher.internal
    {{- include "usher.webhook" $guard | nindent 4 }}
    objectSelector:
      matchExpressions:
        - {key: kueue.x-k8s.io/queue-name, operator: Exists}
    rules:
      - apiGroups: [batch]
        apiVersions: [v1]
        resources: [jobs]
        operations: [CREATE]
      - apiGroups: [apps]
        apiVersions: [v1]
        resources: [deployments, statefulsets]
        operations: [CREATE]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  {{- /* Mutating webhooks run in the order of their names, and the shield must come before the operators'. */}}
  name: 0-{{ include "usher.name" . }}
  {{- include "usher.registration" . | nindent 2 }}
webhooks:
  {{- include "usher.extraWebhooks" (dict "role" "shield" "root" . "path" "/mutate" "caBundle" $caBundle) | nindent 2 }}
  - name: shield.usher.internal
    {{- include "usher.webhook" (dict "root" . "path" "/mutate" "caBundle" $caBundle) | nindent 4 }}
    rules:
      - apiGroups: [kueue.x-k8s.io]
        apiVersions: [v1beta1, v1beta2]
        resources: [clusterqueues]
        operations: [CREATE, UPDATE]
      - apiGroups: [grove.io]
        apiVersions: [v1alpha1]
        resources: [podcliquesets]
        operations: [CREATE, UPDATE]
      - apiGroups: [batch.volcano.sh]
        apiVersions: [v1alpha1]
        resources: [cronjobs, jobs]
        operations: [CREATE, UPDATE]
      - apiGroups: [scheduling.volcano.sh]
        apiVersions: [v1beta1]
        resources: [queues]
        operations: [CREATE, UPDATE]
      {{- include "usher.jobOperators" . | nindent 6 }}
      - apiGroups: [kubeflow.org]
        apiVersions: [v1]
        resources: [jaxjobs, paddlejobs, pytorchjobs, tfjobs, xgboostjobs]
        operations: [CREATE, UPDATE]
{{- /* The kinds of JobSet, LeaderWorkerSet, KubeRay, Trainer and KAI that both the guard and the shield see. */}}
{{- define "usher.jobOperators" -}}
- apiGroups: [jobset.x-k8s.io]
  apiVersions: [v1alpha2]
  resources: [jobsets]
  operations: [CREATE, UPDATE]
- apiGroups: [leaderworkerset.x-k8s.io]
  apiVersions: [v1]
  resources: [leaderworkersets]
  operations: [CREATE, UPDATE]
- apiGroups: [disaggregatedset.x-k8s.io]
  apiVersions: [v1]
  resources: [disaggregatedsets]
  operations: [CREATE, UPDATE]
- apiGroups: [ray.io]
  apiVersions: [v1, v1alpha1]
  resources: [rayclusters, raycronjobs, rayjobs, rayservices]
  operations: [CREATE, UPDATE]
- apiGroups: [trainer.kubeflow.org]
  apiVersions: [v1alpha1]
  resources: [clustertrainingruntimes, trainingruntimes, trainjobs]
  operations: [CREATE, UPDATE]
- apiGroups: [scheduling.run.ai]
  apiVersions: [v2]
  resources: [queues]
  operations: [CREATE, UPDATE]
{{- end }}
