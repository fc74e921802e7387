title: Argo Events
oldest: 1.8.1
newest: 1.9.11
sources:
  - "argoproj/argo-events, every stable tag from v1.8.1: cmd/commands, controllers/cmd, pkg/reconciler/cmd, go.mod"
  - "argoproj/argo-events, v1.8.1 and v1.9.11: manifests"
  - "argoproj/argo-helm, chart 2.4.22: charts/argo-events"
  - "kubernetes-sigs/controller-runtime v0.11.0, v0.11.2, v0.12.0 and v0.24.1: pkg/manager/internal.go, pkg/leaderelection (timings, lock, exit)"
  - "argoproj/argo-helm at af0a9310b: charts/argo-events/values.yaml (suggested sizes)"

suggests:
  controller: &suggested {cpu: 250m, memory: 256Mi, memoryLimit: 512Mi, in: its chart's values}
  webhook: *suggested

components:
  # One image serves all roles, and the subcommand tells them apart.
  controller:
    images: &images [argoproj/argo-events]
    argument: controller
    flagParser: pflag
    election:
      default: true
      switch: {flag: --leader-election}
      fatal: true
      lock: lease
      name: {default: argo-events-controller}
      namespace: {default: (own)}
      # controller-runtime's defaults. There are no flags for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
    versions:
      # controller-runtime 0.11 holds a ConfigMap and a Lease.
      <1.9.2:
        election: {lock: any}
  webhook:
    role: server
    images: *images
    argument: webhook-service
  # The controller creates these two from EventSource and Sensor objects.
  event-source:
    role: agent
    images: *images
    argument: eventsource-service
  sensor:
    role: agent
    images: *images
    argument: sensor-service
