{{- if (.Values.monitoring).enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "usher.monitoringMetadata" . | nindent 2 }}
spec:
  # The alerts select the job `usher`.
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      {{- include "usher.selector" . | nindent 6 }}
  podMetricsEndpoints:
    - port: metrics
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "usher.monitoringMetadata" . | nindent 2 }}
spec:
  {{- .Files.Get "alerts.yaml" | nindent 2 }}
{{- end }}
