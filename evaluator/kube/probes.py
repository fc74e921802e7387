"""A probe's timings, by our names for them, with Kubernetes' field and default."""

PROBE_KINDS = ("liveness", "readiness", "startup")
PROBE_FIELDS = {
    "timeout": ("timeoutSeconds", 1),
    "period": ("periodSeconds", 10),
    "failures": ("failureThreshold", 3),
    "delay": ("initialDelaySeconds", 0),
}
