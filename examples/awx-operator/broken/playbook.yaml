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
