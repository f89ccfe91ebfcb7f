apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "usher.metadata" . | nindent 2 }}
automountServiceAccountToken: false
{{- if .Values.live }}
---
# The kinds that rules look up, and no others.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  {{- include "usher.access" . | nindent 2 }}
rules:
  - {apiGroups: [""], resources: [namespaces, nodes, persistentvolumeclaims], verbs: [list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, watch]}
  - {apiGroups: [resource.k8s.io], resources: [resourceclaimtemplates], verbs: [list, watch]}
  - {apiGroups: [scheduling.k8s.io], resources: [priorityclasses], verbs: [list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [list, watch]}
  - {apiGroups: [kueue.x-k8s.io], resources: [admissionchecks, clusterqueues, cohorts, localqueues, resourceflavors, topologies], verbs: [list, watch]}
  - {apiGroups: [kueue.x-k8s.io], resources: [multikueueconfigs, provisioningrequestconfigs, workloadpriorityclasses, workloads], verbs: [list, watch]}
  - {apiGroups: [grove.io], resources: [clustertopologybindings], verbs: [list, watch]}
  - {apiGroups: [scheduling.volcano.sh], resources: [queues], verbs: [list, watch]}
  - {apiGroups: [topology.volcano.sh], resources: [hypernodes], verbs: [list, watch]}
  - {apiGroups: [jobset.x-k8s.io], resources: [jobsets], verbs: [list, watch]}
  - {apiGroups: [trainer.kubeflow.org], resources: [clustertrainingruntimes, trainingruntimes], verbs: [list, watch]}
  - {apiGroups: [scheduling.run.ai], resources: [queues], verbs: [list, watch]}
  - {apiGroups: [kai.scheduler], resources: [configs], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  {{- include "usher.access" . | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ include "usher.accessName" . }}}
subjects:
  - {kind: ServiceAccount, name: {{ include "usher.name" . }}, namespace: {{ .Release.Namespace | quote }}}
{{- range include "usher.operatorNamespaces" . | fromJsonArray }}
---
# The operator's own configuration, and its manager, whose image tells the release. A Helm release chooses their names.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "usher.access" $ | nindent 2 }}
  namespace: {{ . | quote }}
rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "usher.access" $ | nindent 2 }}
  namespace: {{ . | quote }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ include "usher.accessName" $ }}}
subjects:
  - {kind: ServiceAccount, name: {{ include "usher.name" $ }}, namespace: {{ $.Release.Namespace | quote }}}
{{- end }}
{{- end }}
