title: Chaos Mesh
sources:
  - "chaos-mesh/chaos-mesh v2.8.3: helm/chaos-mesh/templates/dns-deployment.yaml"

components:
  dns-server:
    title: Chaos Mesh DNS server
    role: agent
    images: [chaos-mesh/chaos-coredns, pingcap/coredns]
