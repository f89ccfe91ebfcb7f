# Prometheus rules. They expect usher to be scraped as the job `usher`.
groups:
  - name: usher
    rules:
      - alert: UsherDown
        expr: absent(up{job="usher"} == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No replica of usher answers, so writes are left to the failure policy.
      - alert: UsherBypassed
        expr: sum by (name) (increase(apiserver_admission_webhook_fail_open_count{name=~".*[.]usher[.]internal"}[10m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The API server admits writes that the webhook {{ $labels.name }} did not judge.
      - alert: UsherCertificateRefused
        expr: increase(usher_tls_handshake_failures_total{cause="certificate"}[10m]) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Clients refuse the certificate of {{ $labels.pod }}. Check its name, and the caBundle of the registrations.
      - alert: UsherCertificateExpiresSoon
        expr: usher_certificate_expiry_timestamp_seconds - time() < 7 * 86400
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The certificate of {{ $labels.pod }} expires within a week.
      - alert: UsherCertificateExpired
        expr: usher_certificate_expiry_timestamp_seconds < time()
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The certificate of {{ $labels.pod }} has expired, so the API server cannot call it.
      - alert: UsherReloadFailing
        expr: usher_reload_failing == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The new {{ $labels.what }} of {{ $labels.pod }} is refused, and the last good one is in force.
      - alert: UsherReviewsFailing
        expr: increase(usher_reviews_total{verdict="failed"}[10m]) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Rules throw or run out of time in {{ $labels.pod }}, so writes are left to the failure policy.
      - alert: UsherWatchDown
        expr: usher_watch_up == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The cluster's {{ $labels.resource }} cannot be watched, so the rules that look them up are silent.
      - alert: UsherRelayHoldsBack
        expr: usher_volcano_relay_source_in_force == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Volcano's scheduler does not run with its ConfigMap as it is written. The relay's log says why.
