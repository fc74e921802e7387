title: An ordinary API server stall costs the controller its lease
severity: warning
subject: controller
params: {minimum: 20, lease: 60, renew: 40, retry: 5}
when: election.enabled && election.fatal && election.tunable && election.renew >= `10` && election.renew < params.minimum
weighs: [{fact: election.renew, against: [params.minimum]}]
at: election.renew
improves_on: [leader-election/renew-deadline-tiny, leader-election/timings-fixed, leader-election/replicas-without-election, leader-election/flag-dropped]
message: >-
  {name} exits when it cannot renew its lease for {election.renew:origin}, and an API server upgrade or a slow etcd can
  take longer than that. With a longer lease, failover after a crash gets slower too.
cure: Raise the renew deadline to {params.renew} s, and the lease duration to {params.lease} s with it. The lease must stay the longer.
fix:
  election.renew: max([params.renew, params.minimum])
  election.lease: params.lease
  election.retry: params.retry
help: >-
  A leader that cannot reach the API server within its renew deadline gives up, and most controllers then exit. Raising
  only the lease duration adds no tolerance. Public reports at the usual 10 s were cured by 20 to 60 s; the minimum of
  20 s and the recommended 60 / 40 / 5 are ours. With those, a standby takes over 55 to 82 s after a crash.
symptoms:
  - '(?i)leader ?election lost|failed to renew lease|stopped (leading|being a leader)|lost leadership'
  - '(?i)(error retrieving (resource|lease) lock|failed to update (lock|lease)).*(deadline exceeded|Client.Timeout|i/o timeout|timed out|connection refused)'
cannot_see: A slow or unreachable API server or etcd, which costs every controller its lease at once. See whether others restarted at the same time.
references: [https://github.com/ansible/awx-operator/issues/2112, https://github.com/exoscale/exoscale-csi-driver/pull/12]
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
              - --leader-elect-lease-duration=15s
              - --leader-elect-renew-deadline=10s
cases:
  - {expect: fail, line: 14, says: --leader-elect-lease-duration=60s and --leader-elect-renew-deadline=40s}
  - {expect: pass, edit: [15s, 60s, 10s, 40s]}
  - {expect: pass, edit: ["--leader-elect\n", "--leader-elect=false\n"]}
  - {expect: undecided, edit: [10s, "${RENEW}"]}
