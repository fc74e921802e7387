title: ingress-nginx
oldest: 1.0.0
newest: 1.15.1
sources:
  - "kubernetes/ingress-nginx, every tag from controller-v1.7.0 to v1.15.1: pkg/flags/flags.go, internal/ingress/controller/status.go"
  - "kubernetes/ingress-nginx controller-v1.15.1: internal/ingress/controller/nginx.go"
  - "kubernetes/ingress-nginx, every tag from helm-chart-4.6.0 to 4.15.1: charts/ingress-nginx"
  - "kubernetes/ingress-nginx: the chart's README.md, charts/Makefile, pull request 13680 (publishers)"
  - "kubernetes/ingress-nginx, controller-v1.7.0 and v1.15.1: cmd/nginx, pkg/flags (flag parser)"
  - "kubernetes/ingress-nginx, controller-v1.0.0, v1.2.1, v1.3.0, v1.3.1, v1.4.0 and v1.6.4: the same files; every tag from helm-chart-4.0.1: the chart"
  - "kubernetes/ingress-nginx, main, unchanged since July 2022: --healthz-port in pkg/flags/flags.go; rootfs/etc/nginx/template/nginx.tmpl"
  - "kubernetes/ingress-nginx helm-chart-4.15.1: charts/ingress-nginx/values.yaml (suggested sizes)"

suggests:
  controller: {cpu: 100m, memory: 90Mi, in: its chart's values}

components:
  controller:
    images: [ingress-nginx/controller, ingress-nginx/controller-chroot]
    # nginx's default server answers /healthz too.
    health: {flag: --healthz-port, default: 10254, alsoOn: [80, 443]}
    waive:
      leader-election/replicas-without-election: Every replica serves traffic. Only a leader writes Ingress status, so without election none does.
    flagParser: pflag
    election:
      default: true
      switch: {flag: --disable-leader-election, negated: true}
      # It goes on serving and stands for election again.
      fatal: false
      lock: lease
      name: {default: ingress-controller-leader, flag: --election-id}
      namespace: {default: (own)}
      lease: {default: 30s, flag: --election-ttl}
      renew: {of: lease, times: 0.5}
      retry: {of: lease, times: 0.25}
    versions:
      # 1.10.1 has both flags, but the later 1.10 releases do not.
      <1.10.1 || >=1.10.2 <1.11.0:
        election:
          switch: null
          lease: {flag: null}
      <1.3.0:
        election: {lock: any}

charts:
  ingress-nginx:
    # Not nginx-ingress, which is also the name of F5's chart.
    nicknames: [ingress-nginx-controller, ingress-nginx-internal, ingress-nginx-external]
    publishers: [kubernetes.github.io/ingress-nginx, registry.k8s.io/ingress-nginx, github.com/kubernetes/ingress-nginx]
    oldest: 4.0.1
    newest: 4.15.1
    installs:
      {4.0.1: 1.0.0, 4.0.2: 1.0.1, 4.0.3: 1.0.2, 4.0.4: 1.0.3, 4.0.6: 1.0.4, 4.0.7: 1.0.5, 4.0.10: 1.1.0, 4.0.15: 1.1.1,
       4.0.18: 1.1.2, 4.0.19: 1.1.3, 4.1.0: 1.2.0, 4.1.3: 1.2.1, 4.2.0: 1.3.0, 4.2.5: 1.3.1, 4.3.0: 1.4.0, 4.4.0: 1.5.1,
       4.5.0: 1.6.3, 4.5.2: 1.6.4,
       4.6.0: 1.7.0, 4.6.1: 1.7.1, 4.7.0: 1.8.0, 4.7.1: 1.8.1, 4.7.2: 1.8.2, 4.7.3: 1.8.4, 4.7.5: 1.8.5, 4.8.0: 1.9.0,
       4.8.1: 1.9.1, 4.8.2: 1.9.3, 4.8.3: 1.9.4, 4.9.0: 1.9.5, 4.9.1: 1.9.6, 4.10.0: 1.10.0, 4.10.1: 1.10.1,
       4.10.2: 1.10.2, 4.10.3: 1.10.3, 4.10.4: 1.10.4, 4.10.5: 1.10.5, 4.10.6: 1.10.6, 4.11.0: 1.11.0, 4.11.1: 1.11.1,
       4.11.2: 1.11.2, 4.11.3: 1.11.3, 4.11.4: 1.11.4, 4.11.5: 1.11.5, 4.11.6: 1.11.6, 4.11.7: 1.11.7, 4.11.8: 1.11.8,
       4.12.0: 1.12.0, 4.12.1: 1.12.1, 4.12.2: 1.12.2, 4.12.3: 1.12.3, 4.12.4: 1.12.4, 4.12.5: 1.12.5, 4.12.6: 1.12.6,
       4.12.7: 1.12.7, 4.12.8: 1.12.8, 4.13.0: 1.13.0, 4.13.1: 1.13.1, 4.13.2: 1.13.2, 4.13.3: 1.13.3, 4.13.4: 1.13.4,
       4.13.5: 1.13.5, 4.13.6: 1.13.6, 4.13.7: 1.13.7, 4.13.8: 1.13.8, 4.13.9: 1.13.9, 4.14.0: 1.14.0, 4.14.1: 1.14.1,
       4.14.2: 1.14.2, 4.14.3: 1.14.3, 4.14.4: 1.14.4, 4.14.5: 1.14.5, 4.15.0: 1.15.0, 4.15.1: 1.15.1}
    # The HAProxy charts share ingressClassResource, publishService and several config keys.
    signature:
      - [controller.admissionWebhooks]
      - [controller.ingressClassResource.controllerValue]
      - [controller.ingressClassByName]
      - [controller.watchIngressWithoutClass]
      - [controller.allowSnippetAnnotations]
      - [controller.enableAnnotationValidations]
      - [controller.electionID]
      - [controller.electionTTL]
      - [controller.addHeaders]
      - [controller.proxySetHeaders]
      - [controller.maxmindLicenseKey]
      - [controller.image.chroot]
      - [controller.extraArgs.enable-ssl-passthrough]
      - [controller.config.allow-snippet-annotations]
      - [controller.config.annotations-risk-level]
      - [controller.config.use-forwarded-headers]
      - [controller.config.compute-full-forwarded-for]
      - [controller.config.enable-real-ip]
      - [controller.config.proxy-real-ip-cidr]
      - [controller.config.log-format-upstream]
      - [controller.config.enable-brotli]
      - [controller.config.enable-modsecurity]
    defaults:
      controller:
        kind: Deployment
        containerName: controller
        replicaCount: 1
        hostNetwork: false
        autoscaling: {enabled: false}
        keda: {enabled: false}
        # Each published chart pins its own release's digests.
        image: {digest: pinned, digestChroot: pinned}
        resources:
          requests: {cpu: 100m, memory: 90Mi}
        livenessProbe:
          {httpGet: {path: /healthz, port: 10254},
           initialDelaySeconds: 10, periodSeconds: 10, timeoutSeconds: 1, successThreshold: 1, failureThreshold: 5}
        readinessProbe:
          {httpGet: {path: /healthz, port: 10254},
           initialDelaySeconds: 10, periodSeconds: 10, timeoutSeconds: 1, successThreshold: 1, failureThreshold: 3}
    ignored:
      resources: controller.resources
      replicas: controller.replicaCount
      replicaCount: controller.replicaCount
      controller.replicas: controller.replicaCount
      livenessProbe: controller.livenessProbe
      readinessProbe: controller.readinessProbe
      startupProbe: controller.startupProbe
      extraArgs: controller.extraArgs
      leaderElection: false
      controller.leaderElection: false
      electionTTL: controller.electionTTL
      controller.electionTtl: controller.electionTTL
    workloads:
      controller:
        name: ingress-nginx-controller
        container: .controller.containerName
        kind: {if: controller.kind == 'DaemonSet', then: DaemonSet, else: Deployment}
        tag: .controller.image.tag
        digest: {if: controller.image.chroot, then: .controller.image.digestChroot, else: .controller.image.digest}
        # With both autoscalers on, the chart renders neither.
        replicas: {if: controller.autoscaling.enabled == controller.keda.enabled, then: .controller.replicaCount}
        priorityClassName: .controller.priorityClassName
        hostNetwork: .controller.hostNetwork
        resources: .controller.resources
        livenessProbe: .controller.livenessProbe
        readinessProbe: .controller.readinessProbe
        startupProbe: .controller.startupProbe
        args:
          - {flag: --disable-leader-election, switch: .controller.disableLeaderElection}
          - {flag: --election-ttl, value: .controller.electionTTL}
          - {map: .controller.extraArgs}
        env: [{list: .controller.extraEnvs}]
    versions:
      <4.11.0:
        ignored:
          electionTTL: false
          controller.electionTtl: false
          controller.electionTTL: false
          controller.disableLeaderElection: false
        workloads:
          controller:
            args: [{map: .controller.extraArgs}]
      <4.10.1:
        workloads:
          controller:
            replicas: {if: "!(controller.autoscaling.enabled || controller.keda.enabled)"}
      <4.7.2 || >=4.7.3 <4.8.0:
        workloads:
          controller:
            replicas: {if: "!(controller.autoscaling.enabled)"}
