{{- define "usher.name" -}}
{{- if contains "usher" .Release.Name }}{{ .Release.Name | trunc 50 | trimSuffix "-" }}
{{- else }}{{ printf "%s-usher" (.Release.Name | trunc 44 | trimSuffix "-") }}{{ end -}}
{{- end }}

{{- define "usher.selector" -}}
app.kubernetes.io/name: usher
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "usher.labels" -}}
{{ include "usher.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "usher.metadata" -}}
name: {{ include "usher.name" . }}
namespace: {{ .Release.Namespace }}
labels:
  {{- include "usher.labels" . | nindent 2 }}
{{- end }}

{{- define "usher.host" -}}
{{ include "usher.name" . }}.{{ .Release.Namespace }}.svc
{{- end }}

{{/* The metadata of a webhook configuration, but for its name. */}}
{{- define "usher.registration" -}}
labels:
  {{- include "usher.labels" . | nindent 2 }}
{{- if .Values.certificate.certManager }}
annotations:
  cert-manager.io/inject-ca-from: {{ .Release.Namespace }}/{{ include "usher.name" . }}
{{- end }}
{{- end }}

{{/* What every webhook has. It takes `root`, `path` and `caBundle`. */}}
{{- define "usher.webhook" -}}
admissionReviewVersions: [v1]
sideEffects: None
failurePolicy: {{ .root.Values.failurePolicy }}
timeoutSeconds: {{ .root.Values.timeoutSeconds }}
clientConfig:
  service:
    name: {{ include "usher.name" .root }}
    namespace: {{ .root.Release.Namespace }}
    path: {{ .path }}
  {{- with .caBundle }}
  caBundle: {{ . }}
  {{- end }}
namespaceSelector:
  matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: {{ concat (list .root.Release.Namespace "kube-system") .root.Values.exemptNamespaces | uniq | toJson }}
{{- end }}

{{/* Roles and bindings lie outside the release's namespace, so their name holds it. */}}
{{- define "usher.accessName" -}}
{{ include "usher.name" . }}-{{ .Release.Namespace }}
{{- end }}

{{- define "usher.access" -}}
name: {{ include "usher.accessName" . }}
labels:
  {{- include "usher.labels" . | nindent 2 }}
{{- end }}

{{/* Those of `operatorNamespaces` that exist, as JSON. `helm template` sees no cluster, and keeps all. */}}
{{- define "usher.operatorNamespaces" -}}
{{- $blind := not (lookup "v1" "Namespace" "" "kube-system") }}
{{- $found := list }}
{{- range uniq .Values.operatorNamespaces }}
{{- if or $blind (lookup "v1" "Namespace" "" .) }}{{ $found = append $found . }}{{ end }}
{{- end }}
{{- toJson $found }}
{{- end }}

{{/* The items of `extraWebhooks`. It takes what `usher.webhook` takes, and the `role`: guard or shield. */}}
{{- define "usher.extraWebhooks" -}}
{{- range get (.root.Values.extraWebhooks | default dict) .role | default list }}
{{- $name := required "each item of extraWebhooks needs a name" .name }}
{{- $_ := required "each item of extraWebhooks needs rules" .rules }}
- name: {{ $name }}.extra.{{ $.role }}.usher.internal
  {{- mergeOverwrite (include "usher.webhook" $ | fromYaml) (omit . "name") | toYaml | nindent 2 }}
{{- end }}
{{- end }}

{{- define "usher.monitoringMetadata" -}}
{{- include "usher.metadata" . }}
{{- with .Values.monitoring.labels }}
{{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
