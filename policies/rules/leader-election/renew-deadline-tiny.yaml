title: The renew deadline is shorter than the library's default
severity: warning
subject: controller
params: {minimum: 10, lease: 60, renew: 40, retry: 5}
when: election.enabled && election.renew > `0` && election.renew < params.minimum
weighs: [{fact: election.renew, against: [params.minimum]}]
at: election.renew
message: "{name} gives up its lease after {election.renew:origin} without the API server, so a brief stall of etcd or the network can move the leadership."
cure: Raise the renew deadline to at least {params.minimum} s, and keep the lease duration longer than it.
fix:
  election.renew: election.fatal == `false` && params.minimum || max([params.renew, params.minimum])
  election.lease: election.fatal == `false` && multiply(params.minimum, `1.5`) || params.lease
  election.retry: election.fatal == `false` && divide(params.minimum, `5`) || params.retry
help: >-
  This holds for any holder of a lease, even one that survives losing it. A deadline of 3 s made a virtual IP flap, and
  client-go's usual 10 s cured it. Where the leader holds an address, its profile recommends no more than that, since
  each failover is an outage.
symptoms:
  - '(?i)leader ?election lost|failed to renew lease|stopped (leading|being a leader)|lost leadership'
  - '(?i)(error retrieving (resource|lease) lock|failed to update (lock|lease)).*(deadline exceeded|Client.Timeout|i/o timeout|timed out|connection refused)'
cannot_see: A slow or unreachable API server or etcd, which costs every controller its lease at once. See whether others restarted at the same time.
references: [https://github.com/kube-vip/kube-vip/pull/1429]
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
              - --leader-elect-lease-duration=5s
              - --leader-elect-renew-deadline=3s
cases:
  - {expect: fail, line: 14}
  - {expect: pass, edit: [5s, 60s, 3s, 40s]}
  - {expect: undecided, edit: [3s, "${RENEW}"]}
