title: AWX operator
oldest: 0.24.0
newest: 2.19.1
sources:
  - "ansible/awx-operator, 0.24.0 to 2.19.1: config/manager, config/default, config/crd/bases, Dockerfile, Makefile"
  - "ansible-community/awx-operator-helm, 3.0.0 to 3.2.1: charts/awx-operator"
  - "operator-framework/ansible-operator-plugins v1.34.0: internal/ansible/flags/flag.go"
  - "ansible-community/awx-operator-helm, and ansible/awx-operator 2.9.0 and 2.19.1: the install docs (publishers)"
  - "operator-framework/operator-sdk v1.12.0 and ansible-operator-plugins v1.34.0: cmd/ansible-operator (flag parser)"
  - "operator-framework/ansible-operator-plugins: the flags of ansible-operator (the lock)"

components:
  manager:
    images: [awx-operator]
    flagParser: pflag
    election:
      default: false
      switch: {flag: --leader-elect, aliases: [--enable-leader-election]}
      fatal: true
      lock: any
      name: {flag: --leader-election-id}
      namespace: {default: (own), flag: --leader-election-namespace}
      lease: {default: 15s, flag: --leader-elect-lease-duration}
      renew: {default: 10s, flag: --leader-elect-renew-deadline}
      retry: {default: 2s}
    versions:
      # The flags came with ansible-operator 1.30, which 2.7.0 is the first to embed.
      <2.7.0:
        election:
          lease: {flag: null}
          renew: {flag: null}
    reports:
      # 2112 ran on the chart's defaults. It shows the probes timing out and the crash loop, but confirms no cause.
      - {url: https://github.com/ansible/awx-operator/issues/2112,
         setting: liveness.timeout, failed: 1s, what: timed out on its probes}
      - {url: https://github.com/ansible/awx-operator/issues/2112,
         setting: requests.cpu, failed: 50m, what: "crash-looped, cause unconfirmed"}
      - {url: https://github.com/ansible/awx-operator/issues/2112,
         setting: election.renew, failed: 10s, what: lost its lease}
      - {url: https://github.com/ansible/awx-operator/issues/2035,
         setting: election.renew, failed: 10s, what: lost its lease, version: 2.19.1}

charts:
  awx-operator:
    nicknames: [awx]
    publishers:
      [ansible-community.github.io/awx-operator-helm, ansible.github.io/awx-operator,
       github.com/ansible-community/awx-operator-helm, github.com/ansible/awx-operator]
    oldest: 2.9.0
    newest: 3.2.1
    installs:
      {2.9.0: 2.9.0, 2.10.0: 2.10.0, 2.11.0: 2.11.0, 2.12.0: 2.12.0, 2.12.1: 2.12.1, 2.12.2: 2.12.2, 2.13.0: 2.13.0,
       2.13.1: 2.13.1, 2.14.0: 2.14.0, 2.15.0: 2.15.0, 2.16.0: 2.16.0, 2.16.1: 2.16.1, 2.17.0: 2.17.0, 2.18.0: 2.18.0,
       2.19.0: 2.19.0, 2.19.1: 2.19.1}
    signature: [[AWX.enabled], [AWX.spec], [operator-controller], [operator-controller-containers]]
    # The chart merges these two keys onto a fixed Deployment, so that Deployment's fields act as their defaults.
    defaults:
      AWX: {}
      operator-controller:
        spec: {replicas: 1}
      operator-controller-containers:
        awx-manager:
          args:
            - --health-probe-bind-address=:6789
            - --metrics-bind-address=127.0.0.1:8080
            - --leader-elect
            - --leader-election-id=awx-operator
          resources: &resources
            requests: {cpu: 50m, memory: 32Mi}
            limits: {cpu: 1500m, memory: 960Mi}
          livenessProbe: &liveness {initialDelaySeconds: 15, periodSeconds: 20}
          readinessProbe: &readiness {initialDelaySeconds: 5, periodSeconds: 10}
    ignored:
      resources: operator-controller-containers.awx-manager.resources
      controller.resources: operator-controller-containers.awx-manager.resources
      operator-controller.resources: operator-controller-containers.awx-manager.resources
      operator-controller-containers.manager.resources: operator-controller-containers.awx-manager.resources
      livenessProbe: operator-controller-containers.awx-manager.livenessProbe
      operator-controller-containers.manager.livenessProbe: operator-controller-containers.awx-manager.livenessProbe
      operator-controller-containers.manager.readinessProbe: operator-controller-containers.awx-manager.readinessProbe
      operator-controller-containers.manager.args: operator-controller-containers.awx-manager.args
    crds: {ship: folder}
    workloads:
      manager:
        name: awx-operator-controller-manager
        container: awx-manager
        position: 1
        unknownIf: '"operator-controller".spec.template.spec.containers'
        replicas: .operator-controller.spec.replicas
        priorityClassName: .operator-controller.spec.template.spec.priorityClassName
        resources: .operator-controller-containers.awx-manager.resources
        livenessProbe: .operator-controller-containers.awx-manager.livenessProbe
        readinessProbe: .operator-controller-containers.awx-manager.readinessProbe
        startupProbe: .operator-controller-containers.awx-manager.startupProbe
        args: [{list: .operator-controller-containers.awx-manager.args}]
    versions:
      <3.1.0:
        ignored:
          resources: false
          controller.resources: false
          operator-controller.resources: false
          livenessProbe: false
          operator-controller-containers.manager.resources: false
          operator-controller-containers.manager.livenessProbe: false
          operator-controller-containers.manager.readinessProbe: false
          operator-controller-containers.manager.args: false
          operator-controller-containers.awx-manager.resources: false
          operator-controller-containers.awx-manager.livenessProbe: false
          operator-controller-containers.awx-manager.readinessProbe: false
          operator-controller-containers.awx-manager.args: false
        workloads:
          manager:
            resources: *resources
            livenessProbe: *liveness
            readinessProbe: *readiness
            startupProbe: null
            args: [--leader-elect]
      <3.0.0:
        ignored: {operator-controller.spec.replicas: false}
        workloads:
          manager: {replicas: 1, unknownIf: null, priorityClassName: ""}

crds:
  groups: [awx.ansible.com]
  repositories: [ansible/awx-operator]
  upstream: {paths: [config/crd/bases/*.yaml], since: 0.24.0}
  needs: {awxs.awx.ansible.com: v1beta1, awxbackups.awx.ansible.com: v1beta1, awxrestores.awx.ansible.com: v1beta1}
