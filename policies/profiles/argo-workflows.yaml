title: Argo Workflows
oldest: 3.4.12
newest: 4.1.2
sources:
  - "argoproj/argo-workflows, v3.4.12 and every later stable tag: cmd/workflow-controller"
  - "argoproj/argo-workflows, v3.4.12 and v4.1.2: util/env/env.go (the format of the timings)"
  - "argoproj/argo-workflows v4.1.2: manifests/base (images), util/kube/cli/cli.go"

components:
  controller:
    images: [argoproj/workflow-controller]
    election:
      default: true
      # Only the exact word true turns it off.
      switch: {env: LEADER_ELECTION_DISABLE, negated: true}
      fatal: true
      lock: lease
      # The lock is called workflow-controller, followed by the instanceID of its ConfigMap if there is one.
      namespace: {default: (own), flag: --namespace}
      lease: {default: 15s, env: LEADER_ELECTION_LEASE_DURATION}
      renew: {default: 10s, env: LEADER_ELECTION_RENEW_DEADLINE}
      retry: {default: 5s, env: LEADER_ELECTION_RETRY_PERIOD}
    reports:
      - {url: https://github.com/openchoreo/openchoreo/issues/4648,
         setting: limits.cpu, failed: 50m, what: killed by its probe}
  server:
    role: server
    images: [argoproj/argocli]
    argument: server
