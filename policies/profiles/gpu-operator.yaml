title: NVIDIA GPU Operator
oldest: 23.9.0
newest: 26.7.0
sources:
  - "NVIDIA/gpu-operator, every stable tag from v23.9.0: main.go, cmd/gpu-operator/main.go"
  - "NVIDIA/gpu-operator, v25.3.0 and v26.7.0: deployments/gpu-operator, bundle/manifests (images)"
  - "kubernetes-sigs/controller-runtime, v0.15.0 and v0.24.1: pkg/manager/internal.go, pkg/leaderelection"
  - "NVIDIA/gpu-operator, every stable tag since the oldest: main.go, cmd/gpu-operator/main.go and the chart (health server)"

components:
  operator:
    title: NVIDIA GPU Operator
    # Other vendors have a gpu-operator too, so the owner is part of the name.
    images: [nvidia/gpu-operator]
    health: {flag: --health-probe-bind-address, default: ":8081"}
    # The validator on each node has the same image.
    inDaemonSet: agent
    flagParser: go
    params:
      leader-election/renew-deadline-short: &lease-follows {lease: 45}
      leader-election/renew-deadline-tiny: *lease-follows
    advice:
      leader-election/renew-deadline-short: &one-flag >-
        The flag --leader-lease-renew-deadline sets both, since the lease is always 5 s longer.
      leader-election/renew-deadline-tiny: *one-flag
    election:
      default: false
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      name: {default: 53822513.nvidia.com}
      namespace: {default: (own), flag: --leader-elect-namespace}
      # Always the renew deadline plus 5 s, and a profile can only give a multiple.
      lease: unknown
      renew: {default: 10s, flag: --leader-lease-renew-deadline}
      retry: {default: 2s}
    versions:
      <26.7.0:
        election:
          namespace: {flag: null}
    reports:
      - {url: https://github.com/NVIDIA/gpu-operator/issues/208,
         setting: limits.memory, failed: 100M, cured: 150Mi, what: OOM-killed, version: 1.7.0, scale: 6 nodes}
