title: The change cuts the renew deadline by half or more
severity: warning
subject: cut
basis: change
params: {share: 0.5}
when: cut.setting == 'election.renew' && cut.after <= multiply(cut.before, params.share) && election.enabled
at: cut.after
message: >-
  This change cuts the renew deadline of {name} from {cut.before:origin} to {cut.after:origin}, so a shorter stall of the
  API server costs it its lease.
cure: >-
  Keep the longer deadline. If quicker failover is worth it, accept the cut with the comment
  "# opvitals: ignore[leader-election/sharp-cut]" on that line.
help: Only with --since. A long renew deadline is often the cure for an earlier outage, which no threshold knows of.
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
              - --leader-elect-lease-duration=137s
              - --leader-elect-renew-deadline=40s
before: [40s, 107s]
cases:
  - {expect: fail, line: 14, basis: change, says: from 107 s to 40 s}
  - {expect: pass, edit: [40s, 60s]}
  - {expect: pass, edit: ["--leader-elect\n", "--leader-elect=false\n"]}
