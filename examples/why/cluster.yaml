# Two racks of two nodes, one queue, one job that runs and one that waits.
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: fabric}
spec:
  levels: [{nodeLabel: example.com/block}, {nodeLabel: example.com/rack}, {nodeLabel: kubernetes.io/hostname}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec:
  nodeLabels: {example.com/gpu: h100}
  topologyName: fabric
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - name: h100
          resources: [{name: nvidia.com/gpu, nominalQuota: 32}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: main, namespace: team-a}
spec: {clusterQueue: research}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels: {example.com/gpu: h100, example.com/block: b1, example.com/rack: r1, kubernetes.io/hostname: gpu-1}
status:
  allocatable: {cpu: 96, pods: 110, nvidia.com/gpu: 8}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-2
  labels: {example.com/gpu: h100, example.com/block: b1, example.com/rack: r1, kubernetes.io/hostname: gpu-2}
status:
  allocatable: {cpu: 96, pods: 110, nvidia.com/gpu: 8}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-3
  labels: {example.com/gpu: h100, example.com/block: b1, example.com/rack: r2, kubernetes.io/hostname: gpu-3}
status:
  allocatable: {cpu: 96, pods: 110, nvidia.com/gpu: 8}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-4
  labels: {example.com/gpu: h100, example.com/block: b1, example.com/rack: r2, kubernetes.io/hostname: gpu-4}
status:
  allocatable: {cpu: 96, pods: 110, nvidia.com/gpu: 8}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: job-sweep
  namespace: team-a
  creationTimestamp: "2026-01-12T09:00:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: sweep, uid: sweep, controller: true}]
spec:
  queueName: main
  podSets:
    - name: main
      count: 1
      template:
        spec:
          restartPolicy: Never
          containers: [{name: trainer, image: "example.com/trainer:1.4", resources: {limits: {nvidia.com/gpu: 8}}}]
status:
  admission:
    clusterQueue: research
    podSetAssignments:
      - name: main
        count: 1
        flavors: {nvidia.com/gpu: h100}
        resourceUsage: {nvidia.com/gpu: 8}
        topologyAssignment:
          levels: [kubernetes.io/hostname]
          slices: [{domainCount: 1, podCounts: {universal: 1}, valuesPerLevel: [{universal: gpu-1}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: job-pretrain
  namespace: team-a
  creationTimestamp: "2026-01-12T09:30:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: pretrain, uid: pretrain, controller: true}]
spec:
  queueName: main
  podSets:
    - name: main
      count: 4
      template:
        spec:
          restartPolicy: Never
          containers: [{name: trainer, image: "example.com/trainer:1.4", resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: pretrain
  namespace: team-a
  labels: {kueue.x-k8s.io/queue-name: main}
spec:
  suspend: true
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers: [{name: trainer, image: "example.com/trainer:1.4", resources: {limits: {nvidia.com/gpu: 8}}}]
