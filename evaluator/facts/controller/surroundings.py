"""The other objects that a container's facts depend on."""

from collections.abc import Iterator, Sequence

from ...kube.index import Index
from ...kube.manifest import Manifest
from ...kube.release import Release
from ...kube.site import Neighbours
from .conduct import Conduct
from .rbac import Rbac

CONSULTED = ("ConfigMap", "LimitRange", "Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding")
"""The kinds whose files count among those of a controller that reads them."""
_WEBHOOKS = ("ValidatingWebhookConfiguration", "MutatingWebhookConfiguration")


class Surroundings:
    """One for a whole scan, since its answers are shared."""

    def __init__(self, index: Index, releases: Sequence[Release] = ()) -> None:
        self._releases = releases
        self._about_leases: dict[str, bool] = {}
        self.rbac = Rbac(index)
        self.conduct = Conduct(index)
        self._index = index
        self._limit_ranges: dict[str, Neighbours[Manifest]] = {}

    def config_map(self, name: str, workload: Manifest) -> Manifest | None:
        return self._index.find("ConfigMap", name, workload.site, workload.namespace)

    def has_release_about_leases(self, namespace: str) -> bool:
        """Whether the values or the templates of a release there speak of leases, and so may grant one."""
        if namespace not in self._about_leases:
            texts = (_text_of(each) for each in self._releases if each.namespace == namespace)
            self._about_leases[namespace] = any("coordination.k8s.io" in text for text in texts)
        return self._about_leases[namespace]

    def limit_ranges(self, workload: Manifest) -> list[Manifest]:
        namespace = workload.namespace
        if namespace not in self._limit_ranges:
            self._limit_ranges[namespace] = Neighbours(self._index.keyed("LimitRange", _namespace, namespace))
        return self._limit_ranges[namespace].beside(workload.site)

    def admission_service(self, workload: Manifest) -> Manifest | None:
        """The Service through which the API server sends admission requests to it."""
        labels = workload.node.get("spec", "template", "metadata", "labels")
        for key, value in labels.items():
            for service in self._index.keyed("Service", _selected_labels, f"{key}={value.text}"):
                selector = service.node.get("spec", "selector").items()
                is_selected = all(labels.child(name).text == wanted.text for name, wanted in selector)
                called = (self._index.keyed(kind, _services, name) for kind in _WEBHOOKS for name in service.names)
                if is_selected and any(called):
                    return service
        return None


def _text_of(release: Release) -> str:
    return release.on_disk.templates if release.on_disk else str([layer.plain() for layer in release.layers])


def _namespace(manifest: Manifest) -> list[str]:
    return [manifest.namespace]


def _selected_labels(service: Manifest) -> Iterator[str]:
    return (f"{key}={value.text}" for key, value in service.node.get("spec", "selector").items())


def _services(configuration: Manifest) -> Iterator[str]:
    return (hook.get("clientConfig", "service", "name").text for hook in configuration.node.get("webhooks").elements())
