# Each file is sound alone. Once they are built, the request is above the base's limit.
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  template:
    spec:
      containers:
        - name: api
          resources:
            requests: {memory: 2Gi}
