{{- if and .Values.live .Values.extraRbacRules }}
# The kinds that the user's own packs look up.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "usher.accessName" . }}-packs
  labels:
    {{- include "usher.labels" . | nindent 4 }}
rules: {{ toJson .Values.extraRbacRules }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ include "usher.accessName" . }}-packs
  labels:
    {{- include "usher.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ include "usher.accessName" . }}-packs}
subjects:
  - {kind: ServiceAccount, name: {{ include "usher.name" . }}, namespace: {{ .Release.Namespace | quote }}}
{{- end }}
