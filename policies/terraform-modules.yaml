# Terraform modules that come from a registry or from git, and so are not in view.
#
# The patterns are matched against a module's address in lower case, with a dash for each run of other signs and at each
# end: cloudposse/helm-release/aws is -cloudposse-helm-release-aws-.

# A module that is not described below is unchecked if it takes a chart, names a known chart, or has such an address.
installers: -helm-|-(?:eks|aks|gke|k8s|kubernetes)-(?:\w+-)?add-?ons?-|-addons-kubernetes-
# Unless it has such an address. These make the cloud resources that a controller needs, and install nothing.
inert: -terraform-aws-modules-|-(?:iam|irsa|role|identity|bucket|s3|sqs|kms)-
# Charts whose names also mean other things. They count only in an address that is about Kubernetes.
everyday: [connect, vault, vpa, traefik, reflector, reloader, gatekeeper, kro]
kubernetes: -(?:helm|k8s|kubernetes|eks|aks|gke)-
# A registry module for one of these providers often makes only a controller's bucket and role, as nlamirault/velero/aws
# does. Its name does not count if its address is not about Kubernetes, and the root module configures only other providers
# than `clusterProviders`.
cloudProviders: [aws, azurerm, google]
clusterProviders: [helm, kubernetes, kubectl, kustomization, flux, argocd, rancher2]
# What module authors call some charts.
aliases:
  argocd: argo-cd
  alb-controller: aws-load-balancer-controller
  lb-controller: aws-load-balancer-controller
  load-balancer-controller: aws-load-balancer-controller
  nginx-ingress: ingress-nginx
  nginx-controller: ingress-nginx
  istio: istiod

sources:
  aws-ia/eks-blueprints-addons/aws: eks-blueprints-addons
  github.com/aws-ia/terraform-aws-eks-blueprints-addons: eks-blueprints-addons
  aws-ia/eks-blueprints-addon/aws: eks-blueprints-addon
  github.com/aws-ia/terraform-aws-eks-blueprints-addon: eks-blueprints-addon
  cloudposse/helm-release/aws: helm-release
  github.com/cloudposse/terraform-aws-helm-release: helm-release

# `arguments` gives the module's name for each argument of helm_release. It installs nothing if one of `switches` is false.
modules:
  # cloudposse/terraform-aws-helm-release at 020a31f1: main.tf
  helm-release:
    switches: [enabled]
    arguments:
      name: name
      namespace: kubernetes_namespace
      chart: chart
      version: chart_version
      repository: repository
      values: values
      set: set
      set_sensitive: set_sensitive
      skip_crds: skip_crds
      reuse_values: reuse_values
      postrender: postrender_binary_path

  # aws-ia/terraform-aws-eks-blueprints-addon at 042939e2: main.tf
  eks-blueprints-addon:
    switches: [create, create_release]
    arguments: &blueprints
      name: name
      namespace: namespace
      chart: chart
      version: chart_version
      repository: repository
      values: values
      set: set
      set_sensitive: set_sensitive
      skip_crds: skip_crds
      reuse_values: reuse_values
      postrender: postrender

  # aws-ia/terraform-aws-eks-blueprints-addons, each tag in `versions`: main.tf and helm.tf
  #
  # enable_X = true installs an add-on, and the map X holds its `arguments`. An add-on's `versions` are its default chart
  # versions, each from that version of the module on. `set` is what the module sets before the caller's `set`, where that
  # bears on workloads or CRDs; null is a value that it works out. `name` and `namespace` default to the chart's name.
  eks-blueprints-addons:
    switches: [create_kubernetes_resources]
    arguments: *blueprints
    releases: helm_releases
    versions:
      [1.0.0, 1.1.0, 1.1.1, 1.2.0, 1.2.1, 1.2.2, 1.3.0, 1.4.0, 1.5.0, 1.5.1, 1.6.0, 1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1,
       1.9.0, 1.9.1, 1.9.2, 1.10.0, 1.10.1, 1.11.0, 1.12.0, 1.13.0, 1.13.1, 1.14.0, 1.15.0, 1.15.1, 1.16.0, 1.16.1,
       1.16.2, 1.16.3, 1.16.4, 1.17.0, 1.18.0, 1.18.1, 1.18.2, 1.18.3, 1.19.0, 1.20.0, 1.21.0, 1.21.1, 1.22.0, 1.23.0,
       1.24.0, 1.24.1, 1.24.2, 1.24.3]
    addons:
      argo_events:
        chart: argo-events
        repository: https://argoproj.github.io/argo-helm
        versions: {1.3.0: 2.4.0, 1.16.0: 2.4.3}
      argo_rollouts:
        chart: argo-rollouts
        repository: https://argoproj.github.io/argo-helm
        versions: {1.0.0: 2.22.3, 1.5.0: 2.31.3, 1.16.0: 2.34.3}
      argo_workflows:
        chart: argo-workflows
        repository: https://argoproj.github.io/argo-helm
        versions: {1.0.0: 0.28.2, 1.5.0: 0.32.1, 1.10.0: 0.36.1, 1.16.0: 0.40.14}
      argocd:
        chart: argo-cd
        namespace: argocd
        repository: https://argoproj.github.io/argo-helm
        versions: {1.0.0: 5.29.1, 1.5.0: 5.42.1, 1.16.0: 5.55.0}
      aws_cloudwatch_metrics:
        chart: aws-cloudwatch-metrics
        namespace: amazon-cloudwatch
        repository: https://aws.github.io/eks-charts
        versions: {1.0.0: 0.0.9, 1.16.0: 0.0.10}
      aws_efs_csi_driver:
        chart: aws-efs-csi-driver
        namespace: kube-system
        repository: https://kubernetes-sigs.github.io/aws-efs-csi-driver/
        versions: {1.0.0: 2.4.1, 1.5.0: 2.4.8, 1.16.0: 2.5.6}
      aws_for_fluentbit:
        chart: aws-for-fluent-bit
        namespace: kube-system
        repository: https://aws.github.io/eks-charts
        versions: {1.0.0: 0.1.24, 1.5.0: 0.1.28, 1.8.0: 0.1.30, 1.16.0: 0.1.32}
      aws_fsx_csi_driver:
        chart: aws-fsx-csi-driver
        namespace: kube-system
        repository: https://kubernetes-sigs.github.io/aws-fsx-csi-driver/
        versions: {1.0.0: 1.6.0, 1.5.0: 1.7.0, 1.16.0: 1.9.0}
      aws_gateway_api_controller:
        chart: aws-gateway-controller-chart
        name: aws-gateway-api-controller
        namespace: aws-application-networking-system
        repository: oci://public.ecr.aws/aws-application-networking-k8s
        versions: {1.1.0: v0.0.12, 1.5.0: v0.0.15, 1.8.0: v0.0.16, 1.16.0: v0.0.18}
      aws_load_balancer_controller:
        chart: aws-load-balancer-controller
        namespace: kube-system
        repository: https://aws.github.io/eks-charts
        versions: {1.0.0: 1.4.8, 1.5.0: 1.5.5, 1.6.0: 1.6.0, 1.16.0: 1.7.1}
      aws_node_termination_handler:
        chart: aws-node-termination-handler
        repository: https://aws.github.io/eks-charts
        versions: {1.0.0: 0.21.0}
        set: {enableSqsTerminationDraining: "true"}
      aws_privateca_issuer:
        chart: aws-privateca-issuer
        namespace: cert-manager
        repository: https://cert-manager.github.io/aws-privateca-issuer
        versions: {1.0.0: v1.2.5, 1.16.0: v1.2.7}
      bottlerocket_shadow:
        chart: bottlerocket-shadow
        switch: enable_bottlerocket_update_operator
        name: brupop-crds
        namespace: default
        repository: https://bottlerocket-os.github.io/bottlerocket-update-operator/
        versions: {1.15.0: 1.0.0}
      bottlerocket_update_operator:
        chart: bottlerocket-update-operator
        name: brupop-operator
        namespace: brupop-bottlerocket-aws
        repository: https://bottlerocket-os.github.io/bottlerocket-update-operator/
        versions: {1.15.0: 1.3.0}
      cert_manager:
        chart: cert-manager
        repository: https://charts.jetstack.io
        versions: {1.0.0: v1.11.1, 1.5.0: v1.12.3, 1.16.0: v1.14.3}
        set: {installCRDs: "true"}
      cluster_autoscaler:
        chart: cluster-autoscaler
        namespace: kube-system
        repository: https://kubernetes.github.io/autoscaler
        versions: {1.0.0: 9.29.0, 1.5.0: 9.29.1, 1.16.0: 9.35.0}
        set: {image.tag: null}
      cluster_proportional_autoscaler:
        chart: cluster-proportional-autoscaler
        namespace: kube-system
        repository: https://kubernetes-sigs.github.io/cluster-proportional-autoscaler
        versions: {1.0.0: 1.1.0}
      external_dns:
        chart: external-dns
        repository: https://kubernetes-sigs.github.io/external-dns/
        versions: {1.0.0: 1.12.2, 1.5.0: 1.13.0, 1.16.0: 1.14.3}
      external_secrets:
        chart: external-secrets
        repository: https://charts.external-secrets.io
        versions: {1.0.0: 0.8.1, 1.5.0: 0.9.1, 1.16.0: 0.9.13}
      gatekeeper:
        chart: gatekeeper
        namespace: gatekeeper-system
        repository: https://open-policy-agent.github.io/gatekeeper/charts
        versions: {1.0.0: 3.12.0, 1.16.0: 3.15.0}
      ingress_nginx:
        chart: ingress-nginx
        repository: https://kubernetes.github.io/ingress-nginx
        versions: {1.0.0: 4.6.1, 1.4.0: 4.7.1, 1.16.0: 4.10.0, 1.21.0: 4.12.1}
      karpenter:
        chart: karpenter
        repository: oci://public.ecr.aws/karpenter
        versions: {1.0.0: v0.27.2, 1.5.0: v0.29.2, 1.7.2: v0.30.0, 1.10.0: v0.32.1, 1.16.0: 0.35.0, 1.16.4: 0.37.0}
      kube_prometheus_stack:
        chart: kube-prometheus-stack
        repository: https://prometheus-community.github.io/helm-charts
        versions: {1.0.0: 46.6.0, 1.5.0: 48.2.3}
      metrics_server:
        chart: metrics-server
        namespace: kube-system
        repository: https://kubernetes-sigs.github.io/metrics-server/
        versions: {1.0.0: 3.10.0, 1.5.0: 3.11.0, 1.16.0: 3.12.0}
      secrets_store_csi_driver:
        chart: secrets-store-csi-driver
        namespace: kube-system
        repository: https://kubernetes-sigs.github.io/secrets-store-csi-driver/charts
        versions: {1.0.0: 1.3.3, 1.5.0: 1.3.4, 1.16.0: 1.4.1}
      secrets_store_csi_driver_provider_aws:
        chart: secrets-store-csi-driver-provider-aws
        namespace: kube-system
        repository: https://aws.github.io/secrets-store-csi-driver-provider-aws
        versions: {1.0.0: 0.3.2, 1.5.0: 0.3.4, 1.16.0: 0.3.6}
      velero:
        chart: velero
        repository: https://vmware-tanzu.github.io/helm-charts/
        versions: {1.0.0: 3.1.6, 1.5.0: 3.2.0}
        set: {configuration.provider: aws}
      vpa:
        chart: vpa
        repository: https://charts.fairwinds.com/stable
        versions: {1.0.0: 1.7.5}
        set: {admissionController.enabled: "true"}
