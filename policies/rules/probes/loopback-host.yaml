title: A probe is aimed at loopback without the host's network
severity: error
subject: probe
when: matches(probe.host, '^(localhost|127[.][0-9.]+|::1)$') && !host_network
at: probe.host
message: The {probe.kind} probe of {name} is aimed at {probe.host}. The kubelet probes from the node, so it reaches the node and not this pod.
cure: Remove host, and have the controller listen on the pod's address.
help: Loopback is the pod's own only with hostNetwork. Without it the probe fails, or passes by accident where something on the node listens on that port.
symptoms: ['probe failed: .*(127\.0\.0\.1|localhost|\[::1\]):\d+.*connection refused']
references: [https://github.com/metallb/metallb/issues/3061]
example: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backup-operator}
  spec:
    template:
      spec:
        serviceAccountName: backup-operator
        containers:
          - name: manager
            image: registry.example.com/backup-operator:1.4.0
            livenessProbe:
              httpGet:
                host: 127.0.0.1
                port: 8081
cases:
  - {expect: fail, line: 13}
  - {expect: pass, edit: ["              host: 127.0.0.1\n", ""]}
  - {expect: pass, edit: ["containers:", "hostNetwork: true\n      containers:"]}
