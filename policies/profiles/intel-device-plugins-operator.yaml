title: Intel device plugins operator
oldest: 0.28.0
newest: 0.36.0
sources:
  - "intel/intel-device-plugins-for-kubernetes, every stable tag from v0.28.0: cmd/operator/main.go"
  - "intel/intel-device-plugins-for-kubernetes, v0.28.0 and v0.36.0: go.mod, deployments"
  - "intel/helm-charts, chart 0.36.0: charts/device-plugin-operator"
  - "kubernetes-sigs/controller-runtime v0.12.0, v0.14.5 and v0.24.1: pkg/manager/internal.go, pkg/leaderelection (timings, lock, exit)"

components:
  controller:
    images: [intel/intel-deviceplugin-operator]
    flagParser: go
    election:
      default: false
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      name: {default: d1c7b6d5.intel.com}
      namespace: {default: (own)}
      # controller-runtime's defaults. There are no flags for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
    reports:
      - {url: https://github.com/intel/helm-charts/issues/34,
         setting: limits.memory, failed: 50Mi, what: OOM-killed}
