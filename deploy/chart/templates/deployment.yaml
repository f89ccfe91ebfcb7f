apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "usher.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      {{- include "usher.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "usher.labels" . | nindent 8 }}
      annotations:
        # They are read only at the start.
        kube-usher/operator-configurations: {{ .Values.operatorConfigurations | toJson | sha256sum | quote }}
        kube-usher/packs: {{ .Values.packs | toJson | sha256sum | quote }}
    spec:
      serviceAccountName: {{ include "usher.name" . }}
      automountServiceAccountToken: {{ .Values.live }}
      {{- with .Values.priorityClassName }}
      priorityClassName: {{ . | quote }}
      {{- end }}
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "usher.selector" . | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: usher
          image: {{ printf "%s:%v" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - serve
            - --tls-cert-file=/tls/tls.crt
            - --tls-key-file=/tls/tls.key
            - --config=/config/usher.yaml
            - --metrics-port=8080
            - --mode={{ .Values.mode }}
            {{- if .Values.operatorConfigurations }}
            - --existing=/config/operators.yaml
            {{- end }}
            {{- if .Values.live }}
            - --live
            {{- range include "usher.operatorNamespaces" . | fromJsonArray }}
            - --operator-namespace={{ . }}
            {{- end }}
            {{- end }}
            {{- range keys (.Values.packs | default dict) | sortAlpha }}
            {{- if not (hasPrefix "_" .) }}
            - {{ printf "--pack=/packs/%s" . | quote }}
            {{- end }}
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          ports:
            - {name: webhook, containerPort: 9443}
            - {name: metrics, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 5
          resources: {{ toJson .Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          # No subPath: the kubelet never updates such a mount.
          volumeMounts:
            - {name: tls, mountPath: /tls, readOnly: true}
            - {name: config, mountPath: /config, readOnly: true}
            {{- if .Values.packs }}
            - {name: packs, mountPath: /packs, readOnly: true}
            {{- end }}
            {{- range .Values.extraVolumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - name: tls
          secret:
            secretName: {{ include "usher.name" . }}
        - name: config
          configMap:
            name: {{ include "usher.name" . }}
        {{- if .Values.packs }}
        - name: packs
          configMap:
            name: {{ include "usher.name" . }}-packs
        {{- end }}
        {{- range .Values.extraVolumes }}
        - {{ toJson . }}
        {{- end }}
