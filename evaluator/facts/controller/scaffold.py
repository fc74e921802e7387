"""What the marks of kubebuilder's and operator-sdk's scaffold say about a controller whose election has no profile."""

from ...knowledge.conventions import matches
from ..fact import Fact, Facts
from .container import Container
from .settings import written_settings

_SCAFFOLDED_FILE = "/config/manager/manager.yaml"


def scaffold_facts(container: Container, election: Facts) -> Facts:
    if not election["election.supported"].value or election["election.renew"].value is not None:
        return {}
    if _may_hide_a_timing(container):
        return {}
    names = [name for _, name in written_settings(container)]
    is_marked = _has_the_scaffolds_names(container) or any(matches("runtimeSetting", name) for name in names)
    return {"library": Fact("controller-runtime")} if is_marked else {}


def _may_hide_a_timing(container: Container) -> bool:
    """A flag of which only the value is unknown hides none."""
    arguments = container.node.child("args")
    settings = (each for flag in container.flags for each in (flag.setting, flag.following) if each)
    known = {each.node.text for each in settings}
    return bool(arguments.unknown) or any(each.unknown and each.text not in known for each in arguments.elements())


def _has_the_scaffolds_names(container: Container) -> bool:
    """Kubernetes' own controller managers have such a name too, but not this container."""
    workload = container.manifest
    label = workload.node.get("metadata", "labels", "control-plane").text
    is_named_so = any(matches("scaffoldName", name) for name in (*workload.names, label))
    if is_named_so and (container.name == "manager" or container.arguments()[:1] == ["manager"]):
        return True
    return workload.written_name == "controller-manager" and workload.place.path.endswith(_SCAFFOLDED_FILE)
