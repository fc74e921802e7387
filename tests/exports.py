"""Exports of a cluster, of our own writing. tests/real/test_observed.py has an API server accept these objects."""

import json

IMAGE = "example.com/backup-operator:1.4.0"
HASH = "6f7d9c8b5"
OOM = {"reason": "OOMKilled", "exitCode": 137, "finishedAt": "2026-03-04T05:06:07Z"}
CRASH = {"reason": "Error", "exitCode": 1, "finishedAt": "2026-03-04T05:06:07Z"}


def sizes(cpu=None, memory=None, limit=None, cpu_limit=None):
    sections = {"requests": {"cpu": cpu, "memory": memory}, "limits": {"cpu": cpu_limit, "memory": limit}}
    return {name: {unit: size for unit, size in each.items() if size} for name, each in sections.items()}


def pod_name(workload="backup-operator"):
    return f"{workload}-{HASH}-x2x9k"


def pod(workload="backup-operator", namespace="backup", image=IMAGE, name="manager", ended=None, **more):
    """Further keywords are `restarts`, `labels`, `annotations`, `owner` and fields of the container."""
    kind, restarts = more.pop("owner", "ReplicaSet"), more.pop("restarts", 5 if ended else 0)
    owner = {"apiVersion": "apps/v1", "kind": kind, "uid": "0", "controller": True}
    metadata = {
        "name": pod_name(workload) if kind == "ReplicaSet" else f"{workload}-0",
        "namespace": namespace,
        "labels": more.pop("labels", {}),
        "annotations": more.pop("annotations", {}),
        "ownerReferences": [owner | {"name": f"{workload}-{HASH}" if kind == "ReplicaSet" else workload}],
    }
    status = {"name": name, "image": image, "imageID": "", "ready": not ended, "restartCount": restarts}
    status["state"] = {"waiting": {"reason": "CrashLoopBackOff"}} if ended else {"running": {}}
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": metadata,
        "spec": {"serviceAccountName": workload, "containers": [{"name": name, "image": image, **more}]},
        "status": {
            "phase": "Running",
            "containerStatuses": [status | {"lastState": {"terminated": ended} if ended else {}}],
        },
    }


def event(message, count=6, reason="Unhealthy", workload="backup-operator", container="manager"):
    about = {"kind": "Pod", "namespace": "backup", "name": pod_name(workload)}
    return {
        "apiVersion": "v1",
        "kind": "Event",
        "metadata": {"name": f"{pod_name(workload)}.{len(message):x}{count}", "namespace": "backup"},
        "involvedObject": about | {"fieldPath": f"spec.containers{{{container}}}"},
        "reason": reason,
        "message": message,
        "count": count,
        "type": "Warning",
    }


def listed(*items):
    return json.dumps(
        {"apiVersion": "v1", "items": items, "kind": "List", "metadata": {"resourceVersion": ""}}, indent=4
    )


def top(cpu, memory, workload="backup-operator"):
    return f"NAMESPACE   POD   NAME   CPU(cores)   MEMORY(bytes)   \nbackup   {pod_name(workload)}   manager   {cpu}   {memory}   \n"


def autoscaler(target, **bounds):
    recommendation = {"containerName": "manager", "target": target, **bounds}
    return {
        "apiVersion": "autoscaling.k8s.io/v1",
        "kind": "VerticalPodAutoscaler",
        "metadata": {"name": "goldilocks-backup-operator", "namespace": "backup"},
        "spec": {"targetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "backup-operator"}},
        "status": {"recommendation": {"containerRecommendations": [recommendation]}},
    }


def krr(cpu, memory, info=None, limit=None):
    def advised(value):
        return {"value": value, "severity": "WARNING"}

    about = {"cluster": None, "name": "backup-operator", "container": "manager", "namespace": "backup"}
    scan = {
        "object": about | {"kind": "Deployment", "allocations": {"requests": {}, "limits": {"memory": limit}}},
        "recommended": {
            "requests": {"cpu": advised(cpu), "memory": advised(memory)},
            "limits": {"cpu": advised(None), "memory": advised(memory)},
            "info": {"cpu": None, "memory": info},
        },
    }
    return json.dumps({"scans": [scan], "strategy": {"name": "simple", "settings": {"memory_buffer_percentage": 15}}})


def _killed(workload, namespace, image, name, *size, **more):
    return pod(workload, namespace, image, name, OOM, resources=sizes(*size), **more)


# By the incident that each shows.
KILLS = {
    "crossplane-rbac-manager-memory": _killed(
        "crossplane-rbac-manager",
        "upbound-system",
        "xpkg.upbound.io/upbound/crossplane:v1.14.5-up.1",
        "universal-crossplane",
        *("100m", "256Mi", "512Mi", "100m"),
    ),
    "flux-operator-memory": _killed(
        "flux-operator",
        "flux-system",
        "ghcr.io/controlplaneio-fluxcd/flux-operator:v0.52.0",
        "manager",
        "50m",
        "128Mi",
        "256Mi",
        "2",
    ),
    "infra-operator-scaffold-memory": _killed(
        "infra-operator-controller-manager",
        "openstack-operators",
        "quay.io/openstack-k8s-operators/infra-operator:latest",
        "manager",
        *("10m", "64Mi", "128Mi", "500m"),
    ),
    "flux-source-controller-memory": _killed(
        "source-controller",
        "flux-system",
        "ghcr.io/fluxcd/source-controller:v0.35.1",
        "manager",
        "50m",
        "64Mi",
        "1Gi",
        "1",
    ),
    "kyverno-admission-default-memory": _killed(
        "kyverno-admission-controller",
        "kyverno",
        "reg.kyverno.io/kyverno/kyverno:v1.18.1",
        "kyverno",
        "100m",
        "128Mi",
        "384Mi",
    ),
    "openshift-gitops-controller-memory": _killed(
        "openshift-gitops-application-controller",
        "openshift-gitops",
        "registry.redhat.io/openshift-gitops-1/argocd-rhel8@sha256:00",
        "argocd-application-controller",
        *("250m", "1Gi", "2Gi", "2"),
        owner="StatefulSet",
    ),
}
