title: k8gb
sources:
  - "k8gb-io/k8gb v0.20.0: chart/k8gb/values.yaml (the image of its CoreDNS)"

components:
  coredns:
    title: k8gb CoreDNS
    role: agent
    images: [k8gb-io/k8s_crd, absaoss/k8s_crd]
