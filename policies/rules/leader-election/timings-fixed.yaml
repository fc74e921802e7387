title: The lease is short and cannot be tuned from here
severity: note
subject: controller
params: {minimum: 20}
when: election.enabled && election.fatal && !(election.tunable) && (library || election.renew == `null` || election.renew < params.minimum)
basis: default
weighs: [{fact: election.renew, against: [params.minimum]}]
at: election.enabled
improves_on: [leader-election/renew-deadline-tiny, leader-election/renew-deadline-short]
message:
  - {text: "{name} exits when it cannot renew its lease for {election.renew}, and this version has no setting for that.", when: election.renew}
  - text: "{name} elects a leader with no timings in view. With the usual defaults it exits after 10 s without the API server. The threshold is ours."
    when: "!library && !surely(election.renew)"
  - text: "{name} shows the marks of {library}, and elects a leader with no timings in view. With that library's defaults it exits after 10 s without the API server. The threshold is ours."
    when: library
cure:
  - {text: "If its Go code is yours, raise LeaseDuration and RenewDeadline in the manager's options, say to 60 and 40 s.", when: library}
  - {text: "Add a timing flag only if its --help lists one, since an unknown flag stops it.", when: "!surely(election.renew)"}
  - text: With one replica you can switch election off here, with the strategy Recreate so that two never run at once.
    when: library && replicas == `1` && settable(election.enabled)
  - {text: What helps is a CPU request that covers its peaks, when: "!library"}
  - {text: A CPU request that covers its peaks also helps, when: library}
  - {text: ", and a second replica to take over", when: "replicas == `1` && !library && !(readiness.leader_only)"}
  - .
help: >-
  Many controllers compile controller-runtime's 15 / 10 / 2 s in, and a flag that a Go binary does not know stops it.
  Where a profile says so, or the binary is unknown, no flag is proposed. Enough CPU keeps renewals on time, and a
  standby shortens the gap. The library is told by its flags, such as --health-probe-bind-address, or by the scaffold's
  container `manager` in a `controller-manager`, or its config/manager/manager.yaml. Without election, Recreate keeps an update from running two copies, but
  the pod of a node that is cut off may still run beside its replacement.
symptoms:
  - '(?i)leader ?election lost|failed to renew lease|stopped (leading|being a leader)|lost leadership'
  - '(?i)(error retrieving (resource|lease) lock|failed to update (lock|lease)).*(deadline exceeded|Client.Timeout|i/o timeout|timed out|connection refused)'
cannot_see: A slow or unreachable API server or etcd, which costs every controller its lease at once. See whether others restarted at the same time.
references: [https://github.com/aws/karpenter-provider-aws/issues/8843, https://github.com/cozystack/cozystack/pull/3040]
example: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backup-operator}
  spec:
    template:
      spec:
        serviceAccountName: backup-operator
        containers:
          - name: manager
            image: registry.example.com/backup-operator:1.4.0
            args: [--leader-elect]
cases:
  - {expect: fail, line: 11, level: note}
  - {expect: pass, edit: ["[--leader-elect]", "[--leader-elect, --leader-elect-lease-duration=60s, --leader-elect-renew-deadline=40s]"]}
  - {expect: fail, says: has no setting, edit: [registry.example.com/backup-operator, public.ecr.aws/karpenter/controller]}
  - {expect: fail, says: LeaseDuration and RenewDeadline, edit: ["[--leader-elect]", "[--leader-elect, --zap-devel]"]}
  - {expect: fail, says: LeaseDuration and RenewDeadline, edit: ["[--leader-elect]", "[--leader-elect, --zap-devel, '--v=${LEVEL}']"]}
