"""The ServiceAccount that a workload runs as, and those that a binding names."""

from collections.abc import Iterator

from ...charts.leases import OWN_NAMESPACE, is_settled
from ...knowledge.leases import ANY
from ...kube.index import Index
from ...kube.manifest import Manifest
from ...kube.site import Site
from ...namedtuples import NamedTuple
from ...syntax.templates import placeholder
from ...tree.node import Node
from .rights import namespace_of


class Account(NamedTuple):
    name: str
    namespace: str
    site: Site
    written_name: str = ""
    """As its workload has it, before kustomize renames it."""


class Named(NamedTuple):
    """An account that a binding names."""

    name: str
    namespace: str
    node: Node

    @property
    def is_an_account(self) -> bool:
        """Otherwise it is a user or a group that stands for one."""
        return self.node.child("kind").text not in ("User", "Group")


def account_of(workload: Manifest) -> str:
    pod = workload.pod
    return pod.child("serviceAccountName").text or pod.child("serviceAccount").text or "default"


def built_with(referrer: Manifest, name: str, index: Index) -> list[Manifest]:
    """kustomize rewrites a reference to an account that is in the same build."""
    site = referrer.site
    accounts = index.named("ServiceAccount", name, site) if site.deployer else []
    return [each for each in accounts if each.site == site]


def built_subjects(binding: Manifest, index: Index) -> Iterator[Named]:
    """As kustomize leaves them."""
    for subject in written_subjects(binding):
        written = subject.node.child("namespace").text
        built = built_with(binding, subject.name, index) if subject.is_an_account else []
        meant = [e for e in built if not written or written in (each or "default" for each in e.namespaces)]
        if subject.name == "default" and len(binding.namespaces) > 1:
            # kustomize moves that one with the binding.
            yield subject._replace(namespace=OWN_NAMESPACE)
        elif meant:
            # What it leaves alone without a namespace goes wherever the deployer puts it.
            yield from (subject._replace(name=each.name, namespace=namespace_of(each)) for each in meant)
        elif built and not is_settled(subject.namespace):
            yield from (subject._replace(name=each.name) for each in built)
        else:
            yield subject


def subject_names(binding: Manifest) -> Iterator[str]:
    subjects = binding.body.child("subjects")
    listed = subjects.plain() if subjects.is_list else []
    for subject in (each for each in listed if isinstance(each, dict)):
        name = str(subject.get("name"))
        is_group = subject.get("kind") == "Group" and name.startswith("system:")
        yield ANY if is_group or subjects.unknown or placeholder(name) else name.rpartition(":")[2]


def written_subjects(binding: Manifest) -> Iterator[Named]:
    subjects = binding.body.child("subjects")
    for node in subjects.elements():
        kind, name, namespace = (node.child(key) for key in ("kind", "name", "namespace"))
        words = name.text.split(":")
        if name.unknown or (kind.text == "Group" and name.text.startswith("system:")):
            is_of_one_namespace = len(words) == 3 and words[1] == "serviceaccounts"
            yield Named(ANY, _settled(words[2]) if is_of_one_namespace else OWN_NAMESPACE, node)
        elif len(words) == 4:
            # The user system:serviceaccount:NAMESPACE:NAME.
            yield Named(words[3], _settled(words[2]), node)
        elif namespace.unknown or namespace.text or binding.kind != "RoleBinding":
            yield Named(name.text, OWN_NAMESPACE if namespace.unknown else _settled(namespace.text), node)
        else:
            yield Named(name.text, namespace_of(binding), node)


def _settled(namespace: str) -> str:
    return namespace if is_settled(namespace) else OWN_NAMESPACE
