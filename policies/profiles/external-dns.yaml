title: ExternalDNS
sources:
  - "kubernetes-sigs/external-dns, every stable tag from v0.13.2 to v0.22.0: source/gateway*.go"
  - "kubernetes-sigs/external-dns v0.21.0: pkg/apis/externaldns/types.go, charts/external-dns/templates/deployment.yaml"
  - "kubernetes-sigs/external-dns at 2bf1bf8af: docs/snippets/tutorials/coredns/values-extdns-coredns.yaml (suggested sizes)"

suggests:
  external-dns: {cpu: 100m, memory: 64Mi, in: its tutorial for CoreDNS}

components: {}

# Each of these sources also watches Gateways, whose CRD has dropped no version that they use.
features:
  httproute:
    component: external-dns
    oldest: 0.13.2
    newest: 0.22.0
    switches: [{flag: --source, has: gateway-httproute}]
    if: contains(sources || `[]`, 'gateway-httproute')
    needs: {httproutes.gateway.networking.k8s.io: v1}
    versions:
      <0.21.0: {needs: {httproutes.gateway.networking.k8s.io: v1beta1}}
      ">=0.14.1 <0.15.0": {needs: {httproutes.gateway.networking.k8s.io: v1}}
  grpcroute:
    component: external-dns
    oldest: 0.13.2
    newest: 0.22.0
    switches: [{flag: --source, has: gateway-grpcroute}]
    if: contains(sources || `[]`, 'gateway-grpcroute')
    needs: {grpcroutes.gateway.networking.k8s.io: v1}
    versions:
      <0.15.0: {needs: {grpcroutes.gateway.networking.k8s.io: v1alpha2}}
  tlsroute:
    component: external-dns
    oldest: 0.13.2
    newest: 0.22.0
    switches: [{flag: --source, has: gateway-tlsroute}]
    if: contains(sources || `[]`, 'gateway-tlsroute')
    needs: {tlsroutes.gateway.networking.k8s.io: v1}
    versions:
      <0.22.0: {needs: {tlsroutes.gateway.networking.k8s.io: v1alpha2}}
  tcproute:
    component: external-dns
    oldest: 0.13.2
    newest: 0.22.0
    switches: [{flag: --source, has: gateway-tcproute}]
    if: contains(sources || `[]`, 'gateway-tcproute')
    needs: {tcproutes.gateway.networking.k8s.io: v1alpha2}
  udproute:
    component: external-dns
    oldest: 0.13.2
    newest: 0.22.0
    switches: [{flag: --source, has: gateway-udproute}]
    if: contains(sources || `[]`, 'gateway-udproute')
    needs: {udproutes.gateway.networking.k8s.io: v1alpha2}
