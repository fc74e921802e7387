"""Which containers of a workload are controllers."""

from collections.abc import Iterator

from ...config import Config
from ...knowledge.conventions import conventions, matches, pattern, words
from ...knowledge.profile import Catalogue, Component
from ...kube.manifest import Manifest
from ...kube.nearness import Index
from ...patterns import regex
from ...sources.kustomize.transforms import split_image
from ...sources.olm import OLM
from . import rbac
from .settings import Container

_IMAGE = regex(r"'image': .([^'\"]*)")
Found = tuple[Container, Component | None]


def controllers_in(manifest: Manifest, index: Index, catalogue: Catalogue, config: Config) -> Iterator[Found]:
    if _is_plainly_ordinary(manifest, catalogue, config):
        return
    nodes = manifest.containers.elements()
    # A container without an image is part of a patch.
    containers = [Container(manifest, node, index) for node in nodes if node.child("image").text]
    forced = config.about(manifest.names).get("controller")
    if not containers or forced is False:
        return
    recognised = False
    for container in containers:
        component = catalogue.component(container.repository, container.name, container.arguments)
        told = config.about([container.repository, f"{manifest.name}/{container.name}"]).get("controller")
        if component or told is not None or _elects(container):
            recognised = True
            if told or (told is None and not (component and component.spec.get("role") == "agent")):
                yield container, component
    main = None if recognised else _main(manifest, containers)
    if main and (forced or _looks_like_a_controller(main)):
        yield main, None


def _is_plainly_ordinary(manifest: Manifest, catalogue: Catalogue, config: Config) -> bool:
    """Most workloads are no controllers, and a search of their text says so far sooner than reading each setting."""
    if manifest.node.parts is not None or "controllers" in config.data:
        return False
    text = str(manifest.node.raw).lower()
    repositories = (split_image(image)[0] for image in _IMAGE.findall(text))
    return not any(hint in text for hint in conventions()["hints"]) and not any(
        map(catalogue.mentioned_in, repositories)
    )


def _elects(container: Container) -> bool:
    names = [name for _, name in container.written_settings()]

    def prefixes(sign: str) -> set[str]:
        return {pattern(sign).sub("", words(name)) for name in names if matches(sign, name)}

    # A node agent may only be told where the leader is, and other things than leases have a renew deadline.
    elects = prefixes("electionSwitch" if container.manifest.kind == "DaemonSet" else "electionSign")
    return bool(elects or prefixes("renew") & prefixes("lease")) and not _is_sidecar(container)


def _is_sidecar(container: Container) -> bool:
    image = container.repository.rpartition("/")[2]
    if matches("tellingName", container.name) or matches("tellingName", image):
        return False
    return len(container.pod.child("containers").elements()) > 1 and (
        matches("sidecar", container.name) or matches("sidecar", image)
    )


def _main(manifest: Manifest, containers: list[Container]) -> Container | None:
    if len(containers) == 1:
        return None if _is_sidecar(containers[0]) else containers[0]
    annotations = manifest.node.get("spec", "template", "metadata", "annotations")
    default = annotations.child("kubectl.kubernetes.io/default-container").text
    usual = conventions()["scaffold"]["containers"]
    return max(
        (container for container in containers if not _is_sidecar(container)),
        key=lambda c: (c.name == default, c.name in usual or matches("tellingName", c.name), c.name == manifest.name),
        default=None,
    )


def _looks_like_a_controller(container: Container) -> bool:
    manifest, scaffold = container.manifest, conventions()["scaffold"]
    if manifest.scope.deployer == OLM:
        return True
    if manifest.kind == "DaemonSet":
        return False
    holders = (manifest.node.get("metadata", "labels"), manifest.node.get("spec", "template", "metadata", "labels"))
    if any(matches("tellingName", labels.child(scaffold["label"]).text) for labels in holders):
        return True
    names = [
        name for name in (*manifest.names, container.repository.rpartition("/")[2]) if matches("tellingName", name)
    ]
    if not names:
        return False
    # "-controller" also names parts of databases and queues, which share their product's account.
    account = rbac.account_of(container)
    is_operator = any("operator" in name for name in names)
    has_own_account = account != "default" and (is_operator or matches("ownAccount", account))
    return (
        has_own_account
        or any(name in container.variables for name in scaffold["secondSigns"])
        or rbac.may_watch(container)
    )
