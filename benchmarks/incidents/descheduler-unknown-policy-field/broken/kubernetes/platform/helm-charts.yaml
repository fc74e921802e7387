apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata:
  name: platform-resources
  namespace: flux-system
spec:
  inputs:
    - name: descheduler
      namespace: kube-system
      chart:
        name: descheduler
        version: ${descheduler_version}
        url: https://kubernetes-sigs.github.io/descheduler
  resourcesTemplate: |
    ---
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata:
      name: << inputs.name >>
      namespace: << inputs.provider.namespace >>
    spec:
      url: << inputs.chart.url >>
      <<- if hasPrefix "oci://" inputs.chart.url >>
      type: oci
      <<- end >>
      interval: 10m
    ---
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata:
      name: << inputs.name >>
      namespace: << inputs.provider.namespace >>
    spec:
      interval: 10m
      releaseName: << inputs.name >>
      targetNamespace: << inputs.namespace >>
      chart:
        spec:
          chart: << inputs.chart.name >>
          version: << inputs.chart.version >>
          sourceRef:
            kind: HelmRepository
            name: << inputs.name >>
      install:
        remediation:
          retries: 3
      upgrade:
        crds: CreateReplace
        remediation:
          retries: 3
      valuesFrom:
        - kind: ConfigMap
          name: platform-values
          valuesKey: << inputs.name >>.yaml
