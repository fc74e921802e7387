title: The change cuts a request or a limit by half or more
severity: warning
subject: cut
basis: change
params: {share: 0.5}
let:
  is_request: starts_with(cut.setting, 'requests.')
  # A request that only followed its limit was nobody's choice, and a limit of 0 is no limit.
  counts: >-
    (is_request && origin(cut.before) != 'kubernetes' && origin(cut.after) != 'kubernetes')
    || (starts_with(cut.setting, 'limits.') && cut.after > `0`)
when: counts && cut.after <= multiply(cut.before, params.share)
at: cut.after
message:
  - This change cuts the
  - {text: CPU request, when: cut.setting == 'requests.cpu'}
  - {text: memory request, when: cut.setting == 'requests.memory'}
  - {text: CPU limit, when: cut.setting == 'limits.cpu'}
  - {text: memory limit, when: cut.setting == 'limits.memory'}
  - of {name} from {cut.before:origin} to {cut.after:origin}.
  - {text: "If it needs more than that, even only while it starts, it is OOM-killed.", when: cut.setting == 'limits.memory'}
  - {text: "If it needs more than that, it is throttled, and may miss its probes and lease renewals.", when: cut.setting == 'limits.cpu'}
  - {text: "On a busy node it may get little more than that.", when: cut.setting == 'requests.cpu'}
  - {text: "If it uses more than that, it is among the first to be evicted when its node runs short.", when: cut.setting == 'requests.memory'}
cure: >-
  Lower it in smaller steps. If you have measured its peak, accept the cut with the comment
  "# opvitals: ignore[resources/sharp-cut]" on that line.
help: >-
  Only with --since. No floor knows what a controller needs in your cluster, and the old value is the only one known to
  work there. Removing a limit is no cut, and neither is writing a request where it followed the limit. `share` is the part
  of the old value at which a cut counts.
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
            resources:
              requests: {cpu: 200m, memory: 256Mi}
              limits:
                memory: 512Mi
before: [512Mi, 2Gi]
cases:
  - {expect: fail, line: 14, basis: change, says: memory limit of backup-operator from 2Gi to 512Mi}
  - {expect: pass, edit: [512Mi, 1536Mi]}
  - {expect: fail, line: 12, before: [200m, 400m], says: CPU request}
  - {expect: pass, edit: ["memory: 512Mi", "cpu: 2"]}
  - {expect: pass, before: ["requests: {cpu: 200m, memory: 256Mi}", ""]}
  - {expect: pass, before: [512Mi, "${MEMORY}"]}
