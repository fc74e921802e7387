# What each version of a program asks of its arguments and its roles. Each entry is a component of a product.
#
#   known     The releases whose source was read, each stable tag. Nothing is claimed about the gates of any other.
#   gates     Every name that its --feature-gates takes, with the releases that have it. It exits on any other.
#   gatesIn   Where its chart's values give gates, as text or as a map.
#   dropped   Flags that it exits on, with the first release that lacks each.
#   series    Where the program has version numbers of its own: its minor release in each of the product's.
#   crds      If so, the CRDs that are its own. * matches anything.
#   watches   Resources without which it cannot start, each from a release on. `if` and `unless` are patterns that
#             are looked for in its arguments and variables.

flux:
  source: "fluxcd/*-controller: internal/features/features.go, main.go, config/crd; fluxcd/pkg: runtime/features; fluxcd/flux2: manifests/bases"
  components:
    source:
      known: [1.0.0, 1.9.1]
      crds: ["*.source.toolkit.fluxcd.io"]
      series:
        {"2.0": "1.0", "2.1": "1.1", "2.2": "1.2", "2.3": "1.3", "2.4": "1.4", "2.5": "1.5", "2.6": "1.6", "2.7": "1.7",
         "2.8": "1.8", "2.9": "1.9"}
      gates: {CacheSecretsAndConfigMaps: "*", ObjectLevelWorkloadIdentity: ">=1.6.0"}
    kustomize:
      known: [1.0.0, 1.9.4]
      crds: ["*.kustomize.toolkit.fluxcd.io"]
      series:
        {"2.0": "1.0", "2.1": "1.1", "2.2": "1.2", "2.3": "1.3", "2.4": "1.4", "2.5": "1.5", "2.6": "1.6", "2.7": "1.7",
         "2.8": "1.8", "2.9": "1.9"}
      gates:
        {AdditiveCELDependencyCheck: ">=1.7.0", CacheSecretsAndConfigMaps: "*",
         CancelHealthCheckOnNewRevision: ">=1.7.0", DirectSourceFetch: ">=1.8.0", DisableConfigWatchers: ">=1.7.3",
         DisableFailFastBehavior: ">=1.1.0", DisableStatusPollerCache: "*", ExternalArtifact: ">=1.7.0",
         GroupChangeLog: ">=1.5.0", MigrateAPIVersion: ">=1.8.4", ObjectLevelWorkloadIdentity: ">=1.6.0",
         StrictPostBuildSubstitutions: ">=1.3.0"}
    helm:
      known: [0.35.0, 1.6.3]
      crds: ["*.helm.toolkit.fluxcd.io"]
      series:
        {"2.0": "0.35", "2.1": "0.36", "2.2": "0.37", "2.3": "1.0", "2.4": "1.1", "2.5": "1.2", "2.6": "1.3",
         "2.7": "1.4", "2.8": "1.5", "2.9": "1.6"}
      gates:
        {AdditiveCELDependencyCheck: ">=1.4.0", AdoptLegacyReleases: ">=0.37.0", AllowDNSLookups: "*",
         CacheSecretsAndConfigMaps: "*", CancelHealthCheckOnNewRevision: ">=1.5.0", CorrectDrift: "*",
         DefaultToRetryOnFailure: ">=1.5.2", DetectDrift: "*", DirectSourceFetch: ">=1.5.0",
         DisableChartDigestTracking: ">=1.3.0", DisableConfigWatchers: ">=1.4.4", ExternalArtifact: ">=1.4.0",
         OOMWatch: "*", ObjectLevelWorkloadIdentity: ">=1.4.0", UseHelm3Defaults: ">=1.5.0"}
    notification:
      known: [1.0.0, 1.9.3]
      crds: ["*.notification.toolkit.fluxcd.io"]
      series:
        {"2.0": "1.0", "2.1": "1.1", "2.2": "1.2", "2.3": "1.3", "2.4": "1.4", "2.5": "1.5", "2.6": "1.6", "2.7": "1.7",
         "2.8": "1.8", "2.9": "1.9"}
      gates: {CacheSecretsAndConfigMaps: "*", DisableConfigWatchers: ">=1.7.5", ObjectLevelWorkloadIdentity: ">=1.6.0"}
    image-reflector:
      known: [0.29.0, 1.2.0]
      crds: [imagepolicies.image.toolkit.fluxcd.io, imagerepositories.image.toolkit.fluxcd.io]
      series:
        {"2.0": "0.29", "2.1": "0.30", "2.2": "0.31", "2.3": "0.32", "2.4": "0.33", "2.5": "0.34", "2.6": "0.35",
         "2.7": "1.0", "2.8": "1.1", "2.9": "1.2"}
      gates: {CacheSecretsAndConfigMaps: "*", FluxStorage: ">=1.2.0", ObjectLevelWorkloadIdentity: ">=0.35.0"}
      dropped: {1.0.0: [aws-autologin-for-ecr, azure-autologin-for-acr, gcp-autologin-for-gcr]}
    image-automation:
      known: [0.35.0, 1.2.1]
      crds: [imageupdateautomations.image.toolkit.fluxcd.io]
      series:
        {"2.0": "0.35", "2.1": "0.36", "2.2": "0.37", "2.3": "0.38", "2.4": "0.39", "2.5": "0.40", "2.6": "0.41",
         "2.7": "1.0", "2.8": "1.1", "2.9": "1.2"}
      gates:
        {CacheSecretsAndConfigMaps: "*", GitAllBranchReferences: "*", GitForcePushBranch: "*", GitShallowClone: "*",
         GitSparseCheckout: ">=1.0.0", ObjectLevelWorkloadIdentity: ">=0.41.0"}

cert-manager:
  source: "cert-manager/cert-manager: internal/*/feature/features.go, pkg/util/feature, deploy/charts/cert-manager"
  components:
    # The three register their gates in one place, so each is taken to have them all.
    controller: &cert-manager
      known: [1.11.0, 1.21.1]
      gatesIn: [featureGates, config.featureGates]
      gates:
        {AllAlpha: "*", AllBeta: "*", ACMEHTTP01IngressPathTypeExact: ">=1.18.1", ACMEUseARI: ">=1.21.0",
         AdditionalCertificateOutputFormats: "*", CAInjectorMerging: ">=1.17.0",
         DefaultPrivateKeyRotationPolicyAlways: ">=1.18.0", DisallowInsecureCSRUsageDefinition: ">=1.13.0",
         ExperimentalCertificateSigningRequestControllers: "*", ExperimentalGatewayAPISupport: "*",
         ListenerSets: ">=1.20.0", LiteralCertificateSubject: "*", NameConstraints: ">=1.14.0", OtherNames: ">=1.14.0",
         SecretsFilteredCaching: ">=1.12.0", ServerSideApply: "*", StableCertificateRequestName: "*",
         UseCertificateRequestBasicConstraints: "*", UseDomainQualifiedFinalizer: ">=1.16.0", ValidateCAA: "*"}
    webhook: {<<: *cert-manager, gatesIn: [webhook.featureGates, webhook.config.featureGates]}
    cainjector: {<<: *cert-manager, gatesIn: [cainjector.featureGates, cainjector.config.featureGates]}

aws-load-balancer-controller:
  source: "kubernetes-sigs/aws-load-balancer-controller: pkg/config/feature_gates.go; aws/eks-charts: its deployment.yaml"
  components:
    controller:
      known: [2.4.0, 3.5.0]
      gatesIn: [controllerConfig.featureGates]
      gates:
        {AGAController: ">=2.14.1 <2.17.0", ALBGatewayAPI: ">=2.13.0", ALBSingleSubnet: ">=2.7.0",
         ALBTargetControlAgent: ">=2.16.0", EnableCertificateManagement: ">=3.3.0",
         EnableDefaultTagsLowPriority: ">=2.14.1", EnableIPTargetType: ">=2.4.3", EnableRGTAPI: ">=2.5.2",
         EnableServiceController: ">=2.4.3", EnableTCPUDPListener: ">=2.13.0", EndpointsFailOpen: ">=2.4.1",
         EnhancedDefaultBehavior: ">=2.14.0", GatewayListenerSet: ">=3.2.2", GlobalAcceleratorController: ">=2.17.0",
         IngressPlanAnnotation: ">=3.4.0", LBCapacityReservation: ">=2.11.0", ListenerRulesTagging: "*",
         NLBGatewayAPI: ">=2.13.0", NLBHealthCheckAdvancedConfig: ">=2.4.6", NLBSecurityGroup: ">=2.6.0",
         ServiceTypeLoadBalancerOnly: "*", SubnetDiscoveryByReachability: ">=2.13.0", SubnetsClusterTagCheck: ">=2.4.3",
         WeightedTargetGroups: "*"}

external-dns:
  source: "kubernetes-sigs/external-dns, v0.13.0 to v0.22.0: pkg/apis/externaldns/types.go, source/service.go"
  components:
    external-dns:
      watches:
        discovery.k8s.io/endpointslices:
          {since: 0.18.0, if: '(--source|EXTERNAL_DNS_SOURCE)[= ]service\b', unless: '(?i)service.type.filter'}
      dropped:
        0.13.4: [cloudflare-zones-per-page]
        0.13.6: [contour-load-balancer, exoscale-endpoint, pdns-tls-enabled]
        0.15.0: [bluecat-config-file, bluecat-dns-configuration, bluecat-dns-deploy-type, bluecat-dns-server-name,
          bluecat-dns-view, bluecat-gateway-host, bluecat-root-zone, bluecat-skip-tls-verify, dyn-customer-name,
          dyn-min-ttl, dyn-password, dyn-username, infoblox-cache-duration, infoblox-create-ptr, infoblox-fqdn-regex,
          infoblox-grid-host, infoblox-max-results, infoblox-name-regex, infoblox-ssl-verify, infoblox-view,
          infoblox-wapi-password, infoblox-wapi-port, infoblox-wapi-username, infoblox-wapi-version,
          rcodezero-txt-encrypt]
        0.18.0: [ibmcloud-config-file, ibmcloud-proxied, tencent-cloud-config-file, tencent-cloud-zone-type,
          txt-new-format-only]
        0.19.0: [traefik-disable-legacy]
        0.21.0: [cf-api-endpoint, cf-password, cf-username, digitalocean-api-page-size, rfc2136-create-ptr]
        0.22.0: [akamai-access-token, akamai-client-secret, akamai-client-token, akamai-edgerc-path,
          akamai-edgerc-section, akamai-serviceconsumerdomain, pihole-api-version, plural-cluster, plural-provider,
          transip-account, transip-keyfile]

traefik:
  source: "traefik/traefik, v3.0.4 to v3.5.0: pkg/provider/kubernetes/*/client.go, docs/content/migration/v3.md"
  components:
    traefik:
      watches:
        discovery.k8s.io/endpointslices:
          {since: 3.1.0, if: '(?i)--providers\.kubernetes(crd|ingress|gateway)(?!\S*=false)'}

ingress-nginx:
  source: "kubernetes/ingress-nginx, controller-v1.3.1 to v1.12.0: internal/ingress/controller/store/store.go"
  components:
    controller:
      watches: {discovery.k8s.io/endpointslices: {since: 1.4.0}}

karpenter:
  source: "kubernetes-sigs/karpenter, v0.37.7 to v1.5.0: pkg/operator/operator.go"
  components:
    controller:
      watches: {storage.k8s.io/volumeattachments: {since: 1.0.0}}
