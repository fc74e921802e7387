"""What the marks of kubebuilder's and operator-sdk's scaffold say about a controller whose election has no profile."""

from ...knowledge.conventions import matches
from ..fact import Fact, Facts
from .container import Container
from .settings import written_settings


def scaffold_facts(container: Container, election: Facts) -> Facts:
    if not election["election.supported"].value or election["election.renew"].value is not None:
        return {}
    names = [name for _, name in written_settings(container)]
    is_laid_out_so = _has_the_scaffolds_names(container)
    if not is_laid_out_so and not any(matches("runtimeSetting", name) for name in names):
        return {}
    facts = {"library": Fact("controller-runtime")}
    arguments = container.node.child("args")
    is_in_the_base = container.manifest.part_of is not None and arguments.unknown and not arguments.present
    if is_laid_out_so and is_in_the_base and not any(matches("electionSetting", name) for name in names):
        facts["election.presumed"] = Fact(True, container.node.child("name").place)
    return facts


def _has_the_scaffolds_names(container: Container) -> bool:
    """Kubernetes' own controller managers have such a name too, but not this container."""
    workload = container.manifest
    label = workload.node.get("metadata", "labels", "control-plane").text
    is_named_so = any(matches("scaffoldName", name) for name in (*workload.names, label))
    return is_named_so and (container.name == "manager" or container.arguments()[:1] == ["manager"])
