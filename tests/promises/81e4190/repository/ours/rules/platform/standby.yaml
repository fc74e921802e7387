title: The controller has no standby
severity: note
subject: controller
params: {minimum: 2, failover: 20s}
let: {slow: election.failover > params.failover}
when: election.enabled && replicas < params.minimum && matches(name, '^(?!Karp).*(?i:operator)')
warning_when: slow
at: replicas
message:
  - "{name} runs {replicas:origin} replica"
  - {text: ", so a crash stops it for up to {election.failover}.", when: slow}
fix: {replicas: params.minimum}
help: A standby takes over when the leader's lease runs out.
