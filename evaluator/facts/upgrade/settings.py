"""The settings that a chart's version can change under a controller, each in words."""

_SIZES = {
    "requests.cpu": "the CPU request",
    "requests.memory": "the memory request",
    "limits.cpu": "the CPU limit",
    "limits.memory": "the memory limit",
}
_PROBES = {
    f"{kind}.{name}": f"the {kind} probe's {words}"
    for kind in ("liveness", "readiness", "startup")
    for name, words in {
        "timeout": "timeout",
        "period": "period",
        "failures": "failure threshold",
        "delay": "initial delay",
    }.items()
}
_ELECTION = {
    "election.enabled": "leader election",
    "election.lease": "the lease duration",
    "election.renew": "the renew deadline",
}
SETTINGS = _SIZES | _PROBES | _ELECTION
MARGINS = _SIZES | {
    "liveness.timeout": _PROBES["liveness.timeout"],
    "liveness.hang": "the hang that it survives",
    "startup.allowance": "the time to start",
    "election.renew": _ELECTION["election.renew"],
}
"""Those of which less is weaker."""
