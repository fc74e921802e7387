title: An override of the arguments drops the election flag
severity: warning
subject: controller
when: election.dropped
at: election.dropped
message: >-
  This list replaces the chart's default arguments for {name}, and with them the flag that turns leader election on.
  Several replicas, or the old and the new pod of an update, then reconcile at once.
fix: {election.enabled: "`true`"}
help: Helm merges maps but replaces lists. An override that adds one argument must repeat the chart's others.
symptoms: ['the object has been modified; please apply your changes']
example:
  values.yaml: |
    operator-controller-containers:
      awx-manager:
        args:
          - --health-probe-bind-address=:6789
          - --max-concurrent-reconciles=2
cases:
  - {expect: fail, line: 3, says: Add --leader-elect}
  - {expect: pass, edit: ["=2", "=2\n      - --leader-elect"]}
  - {expect: pass, edit: ["=2", "=2\n      - --leader-elect=false"]}
