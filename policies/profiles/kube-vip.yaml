title: kube-vip
oldest: 0.5.6
newest: 1.2.3
sources:
  - "kube-vip/kube-vip, every stable tag from v0.5.0: cmd/kube-vip.go, pkg/kubevip/config_envvar.go, the election calls in pkg"
  - "kube-vip/kube-vip v1.2.3: pkg/kubevip/config_environment.go, pkg/election, pkg/manager/worker"
  - "kube-vip/helm-charts, kube-vip-0.4.4 to kube-vip-0.9.9: charts/kube-vip"
  - "kube-vip/helm-charts: the history of README.md (publishers)"
  - "kube-vip/kube-vip, v0.5.6 and v1.2.3: main.go, cmd/kube-vip.go (flag parser)"
  - "kube-vip/kube-vip, v0.5.6, v0.8.0, v1.0.0 and v1.2.3, and each tag for the settings: cmd, pkg/{cluster,manager,lease} (the lock)"

components:
  manager:
    images: [kube-vip, kube-vip/kube-vip, "*mirrored-kube-vip-kube-vip", kube-vip-iptables, "*kube-vip/kube-vip-iptables"]
    # The environment is read after the flags. A configuration file only fills timings that are zero.
    precedence: [env, flag, config]
    waive:
      leader-election/renew-deadline-short: Its leader holds an address, so a long lease means a long outage at each failover.
    params:
      leader-election/renew-deadline-tiny: {lease: 15, renew: 10, retry: 2}
    flagParser: pflag
    election:
      # No one switch turns it off: ARP mode elects even with vip_leaderelection false, and so does svc_election.
      default: true
      onlyWith:
        - {flag: --arp, env: vip_arp}
        - {flag: --leaderElection, env: vip_leaderelection}
        - {flag: --servicesElection, env: svc_election}
      # True of the control plane's lease and of the one for all services. A single service's lease only moves its address.
      fatal: true
      # The locks may be in etcd instead.
      lock: any
      # With both jobs it takes two locks, of which the first is judged.
      name:
        - default: plndr-cp-lock
          flag: --leaseName
          env: vip_leasename
          whenOn: &control-plane [{flag: --controlplane, env: cp_enable}]
        - default: plndr-svcs-lock
          flag: --servicesLeaseName
          env: svc_leasename
          whenOn: &services [{flag: --services, env: svc_enable}, {flag: --arp, env: vip_arp}]
          unlessSet: &each-service [{flag: --servicesElection, env: svc_election}]
      namespace: {default: (own)}
      format: seconds
      lease: {default: 15s, flag: --leaseDuration, env: vip_leaseduration}
      renew: {default: 10s, flag: --leaseRenewDuration, env: vip_renewdeadline}
      retry: {default: 2s, flag: --leaseRetry, env: vip_retryperiod}
    versions:
      <1.1.0:
        election:
          lease: {default: 5s}
          renew: {default: 3s}
          retry: {default: 1s}
          namespace:
            - {default: kube-system, flag: --namespace, env: cp_namespace, whenOn: *control-plane}
            - {default: (own)}
      <0.6.3:
        election:
          name:
            - {default: plndr-cp-lock, flag: --leaseName, env: vip_leasename, whenOn: *control-plane}
            - {default: plndr-svcs-lock, whenOn: *services, unlessSet: *each-service}
      <0.6.1:
        election:
          name:
            - {default: plndr-cp-lock, whenOn: *control-plane}
            - {default: plndr-svcs-lock, whenOn: *services, unlessSet: *each-service}
    reports:
      - {url: https://github.com/kube-vip/kube-vip/pull/1429,
         setting: election.renew, failed: 3s, what: lost its lease}
      - {url: https://github.com/kubernetes-sigs/kubespray/issues/10927,
         setting: election.renew, failed: 3s, what: lost its lease}

charts:
  kube-vip:
    nicknames: [kubevip]
    publishers: [kube-vip.github.io/helm-charts, kube-vip.io/helm-charts, github.com/kube-vip/helm-charts]
    oldest: 0.4.4
    newest: 0.9.9
    installs:
      {0.4.4: 0.5.11, 0.5.0: 0.7.0, 0.6.0: 0.8.0, 0.6.3: 0.8.4, 0.6.6: 0.8.9, 0.7.1: 0.9.1, 0.8.2: 0.9.2, 0.9.0: 1.0.0,
       0.9.1: 1.0.1, 0.9.4: 1.0.2, 0.9.5: 1.0.3, 0.9.6: 1.0.4}
    signature:
      - [env.vip_interface]
      - [env.vip_arp]
      - [env.vip_leaderelection]
      - [env.vip_leaseduration]
      - [env.vip_renewdeadline]
      - [env.vip_address]
      - [env.cp_enable]
      - [env.svc_enable]
      - [env.svc_election]
      - [env.bgp_enable]
      - [envValueFrom.vip_nodename]
      - [envValueFrom.bgp_routerid]
    defaults:
      config: {}
      env: {vip_arp: "true", svc_enable: "true"}
    ignored:
      livenessProbe: false
      readinessProbe: false
      startupProbe: false
      replicas: false
      replicaCount: false
      leaderElection: false
      extraEnv: env
    workloads:
      manager:
        name: kube-vip
        container: kube-vip
        kind: DaemonSet
        unknownIf: envValueFrom.vip_leaseduration || envValueFrom.vip_renewdeadline || envValueFrom.vip_retryperiod
        tag: .image.tag
        hostNetwork: true
        priorityClassName: .priorityClassName
        resources: .resources
        args: [{map: .extraArgs}]
        env: [{map: .env}]
        envFrom: .envFrom
    versions:
      <0.6.3:
        workloads:
          manager: {priorityClassName: ""}
      <0.6.1:
        workloads:
          manager: {args: []}
