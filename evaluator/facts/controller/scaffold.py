"""What the marks of kubebuilder's and operator-sdk's scaffold say about a controller whose election has no profile."""

from ...knowledge.conventions import matches
from ..fact import Fact, Facts
from .container import Container
from .settings import written_settings


def scaffold_facts(container: Container, election: Facts) -> Facts:
    if not election["election.supported"].value or election["election.renew"].value is not None:
        return {}
    arguments = container.node.child("args")
    if arguments.unknown or any(each.unknown for each in arguments.elements()):
        return {}
    names = [name for _, name in written_settings(container)]
    is_marked = _has_the_scaffolds_names(container) or any(matches("runtimeSetting", name) for name in names)
    return {"library": Fact("controller-runtime")} if is_marked else {}


def _has_the_scaffolds_names(container: Container) -> bool:
    """Kubernetes' own controller managers have such a name too, but not this container."""
    workload = container.manifest
    label = workload.node.get("metadata", "labels", "control-plane").text
    is_named_so = any(matches("scaffoldName", name) for name in (*workload.names, label))
    return is_named_so and (container.name == "manager" or container.arguments()[:1] == ["manager"])
