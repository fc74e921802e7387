title: The election library refuses these timings
severity: error
subject: controller
let:
  lease_too_short: election.lease <= election.renew || election.lease < `1`
  retry_too_long: election.retry && election.renew && election.renew <= multiply(election.retry, `1.2`)
  retry_not_positive: election.retry <= `0`
when: election.enabled && (lease_too_short || retry_too_long || retry_not_positive)
at:
  - {fact: election.lease, when: lease_too_short && origin(election.lease) == 'written'}
  - {fact: election.retry, when: (retry_too_long || retry_not_positive) && origin(election.retry) == 'written'}
  - election.renew
higher_is_worse: [election.retry]
message:
  - "{name} cannot start its election."
  - {text: "Its lease of {election.lease:origin} must be longer than its renew deadline of {election.renew:origin}, and at least 1 s.", when: lease_too_short}
  - {text: "Its renew deadline of {election.renew:origin} must be over 1.2 times its retry period of {election.retry:origin}.", when: retry_too_long}
  - {text: Its retry period must be above zero., when: retry_not_positive}
cure: Keep the lease duration above the renew deadline, and that above 1.2 times the retry period.
fix:
  election.lease: lease_too_short && max([multiply(election.renew, `1.5`), `15`]) || `null`
  election.renew: (retry_too_long || election.renew <= `0`) && max([multiply(election.retry, `2`), `10`]) || `null`
  election.retry: retry_not_positive && `2` || `null`
help: >-
  client-go wants lease > renew > 1.2 x retry > 0, and exits at start otherwise. A lease under 1 s starts but never
  leads. The usual slip is to raise only the renew deadline, past a lease that keeps its default.
symptoms: ['leaseDuration must be greater than', 'renewDeadline must be greater than', 'retryPeriod must be greater than']
references: [https://github.com/istio/istio/pull/32165]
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
            args:
              - --leader-elect
              - --leader-elect-lease-duration=30s
              - --leader-elect-renew-deadline=40s
cases:
  - {expect: fail, line: 13, says: --leader-elect-lease-duration=60s}
  - {expect: pass, edit: [30s, 60s, 40s, "40s\n            - --leader-elect-retry-period=5s"]}
  - {expect: fail, line: 15, edit: [30s, 60s, 40s, "40s\n            - --leader-elect-retry-period=35s"]}
  - {expect: undecided, edit: [--leader-elect-lease-duration=30s, --v=2]}
  - {expect: fail, says: 15 s (the binary's default), edit: [--leader-elect-lease-duration=30s, --v=2, "backup-operator:1.4.0", "awx-operator:2.19.1"]}
