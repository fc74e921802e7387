- name: Install AWX
  hosts: localhost
  tasks:
    - name: Install the operator
      kubernetes.core.helm:
        name: awx-operator
        chart_ref: awx-operator/awx-operator
        chart_version: 3.2.1
        release_namespace: awx
        values:
          AWX:
            enabled: true
          operator-controller-containers:
            awx-manager:
              args:
                - --health-probe-bind-address=:6789
                - --metrics-bind-address=127.0.0.1:8080
                - --leader-elect
                - --leader-election-id=awx-operator
                - --leader-elect-lease-duration=60s
                - --leader-elect-renew-deadline=40s
              livenessProbe:
                timeoutSeconds: 5
              resources:
                requests:
                  cpu: 100m
                  memory: 64Mi
              readinessProbe:
                timeoutSeconds: 5
