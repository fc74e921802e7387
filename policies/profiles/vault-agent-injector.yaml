title: Vault agent injector
oldest: 1.3.0
newest: 1.7.6
sources:
  - "hashicorp/vault-k8s, every stable tag from v1.3.0: leader/leader.go, subcommand/injector/flags.go"
  - "hashicorp/vault-helm, chart 0.34.1: values.yaml, values.openshift.yaml, templates (images and containers)"
  - "hashicorp/vault-helm at aa1c92e4a: values.yaml (suggested sizes)"

suggests:
  injector: {cpu: 250m, memory: 256Mi, memoryLimit: 256Mi, in: its chart's values}

components:
  # Every replica serves. With AGENT_INJECT_USE_LEADER_ELECTOR one of them also makes the certificate, and it leads
  # for the life of its pod: there is no lease to renew or to lose.
  injector:
    title: Vault agent injector
    role: server
    images: [hashicorp/vault-k8s, vault-k8s]
    reports:
      - {url: https://github.com/hashicorp/vault-k8s/issues/388,
         setting: startup.allowance, failed: 7s, cured: 60s, what: killed by its probe, scale: several replicas}
  # Not a controller. The container's name tells it from the Vault agents in other products' pods.
  vault:
    role: agent
    images: [hashicorp/vault]
    container: vault
  csi-provider:
    role: agent
    images: [hashicorp/vault-csi-provider]
