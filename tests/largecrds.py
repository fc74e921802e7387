"""Applications, and CRDs of a chosen size."""

RULE = "crd/too-large-to-apply"
SYNC_OPTIONS = "argocd.argoproj.io/sync-options"


def large_crd(padding=270_000, text="", annotations=None):
    schema = {"type": "object", "description": text + "x" * padding}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "backups.example.com", **({"annotations": annotations} if annotations else {})},
        "spec": {
            "group": "example.com",
            "scope": "Namespaced",
            "names": {"kind": "Backup", "plural": "backups"},
            "versions": [{"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}],
        },
    }


def application(source=None, options=None):
    return {
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "Application",
        "metadata": {"name": "operator"},
        "spec": {
            "source": source or {"repoURL": "https://git.example.com/infra.git", "path": "operator"},
            "syncPolicy": {"automated": {"prune": True}, **({"syncOptions": options} if options else {})},
        },
    }
