{{- with .Values.packs }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "usher.name" $ }}-packs
  namespace: {{ $.Release.Namespace }}
  labels:
    {{- include "usher.labels" $ | nindent 4 }}
data:
  {{- toYaml . | nindent 2 }}
{{- end }}
