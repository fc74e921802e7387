"""Which containers of a workload are controllers."""

from collections.abc import Iterator

from ...config import Config
from ...knowledge.catalogue import Catalogue
from ...knowledge.conventions import conventions, matches, pattern, words
from ...knowledge.profile import Component
from ...knowledge.published import published_containers
from ...kube.gap import Gap
from ...kube.images import split_image
from ...kube.manifest import POD, PUBLISHED, Content, Manifest
from ...patterns import regex
from ...sources.olm import OLM
from ...syntax.templates import SUBSTITUTED_LATER, placeholder
from .accounts import account_of
from .container import Container
from .settings import written_settings
from .surroundings import Surroundings

_IMAGE = regex(r"'image': .([^'\"]*)")


class Identifier:
    def __init__(self, surroundings: Surroundings, catalogue: Catalogue, config: Config) -> None:
        self._surroundings = surroundings
        self._catalogue = catalogue
        self._config = config
        self._hints: list[str] = conventions()["hints"]
        self._ordinary: dict[tuple[str, Content], bool] = {}

    def controllers_in(
        self, workload: Manifest, aliases: tuple[str, ...] = ()
    ) -> Iterator[tuple[Container, Component | None]]:
        """The configuration may also call the workload by one of the `aliases`."""
        if self._is_plainly_ordinary(workload):
            return
        # A container without an image is part of a patch.
        nodes = [node for node in workload.containers if node.child("image").text or workload.part_of]
        containers = [Container(workload, node, self._surroundings) for node in nodes]
        release = (workload.release.chart, workload.release.name) if workload.release else ()
        base = (workload.part_of.name,) if workload.part_of else ()
        forced = self._config.about([*release, *base, *workload.names, *aliases]).is_controller
        if not containers or forced is False:
            return
        recognised = False
        for container in containers:
            component = self._catalogue.component(container.repository, container.name, container.arguments)
            told = self._config.about([container.repository, f"{workload.name}/{container.name}"]).is_controller
            if component or told is not None or _elects(container):
                recognised = True
                if told or (told is None and not (component and _is_agent(component, workload))):
                    yield container, component
        if workload.part_of and workload.site.deployer != OLM:
            evident = [each for each in containers if not recognised and self._is_outlined(each, bool(forced))]
            yield from ((each, None) for each in evident[:1])
            return
        main = None if recognised else _main(workload, containers)
        if main and (forced or _looks_like_a_controller(main)):
            yield main, None
        elif main and (files := self._surroundings.conduct.evidence(workload, main.repository)):
            main.consulted |= files
            yield main, None

    def _is_outlined(self, container: Container, is_forced: bool) -> bool:
        """Its account and roles are not in view, and what is patched may be a sidecar, so both names must tell."""
        workload, name = container.manifest, container.name
        if (published := workload.node.child(PUBLISHED)).present:
            return name == published.text
        if any((each, name) in published_containers() for each in workload.names):
            return True
        has_usual_name = name in conventions()["scaffold"]["containers"]
        is_namesake = any(each.startswith(name) for each in workload.names) if name else len(workload.containers) == 1
        if _is_sidecar(container) or not (has_usual_name or is_namesake or matches("tellingName", name)):
            return False
        if is_forced or has_scaffold_label(workload) or self._is_a_products_name(workload.name):
            return True
        return any(matches("tellingName" if has_usual_name else "unmistakableName", each) for each in workload.names)

    def _is_a_products_name(self, name: str) -> bool:
        return any(chart.is_curated and chart.profile.name == name for chart in self._catalogue.charts(name))

    def _is_plainly_ordinary(self, workload: Manifest) -> bool:
        """Most workloads are no controllers, and a search of their text says so sooner than reading each setting."""
        if "controllers" in self._config.data or workload.site.deployer == OLM or workload.part_of:
            return False
        key = (workload.name, workload.content.body)
        if key not in self._ordinary:
            self._ordinary[key] = self._shows_no_sign(f"{workload.name} {workload.body.plain()}")
        return self._ordinary[key] and not self._surroundings.conduct.has_a_controllers_roles(workload)

    def _shows_no_sign(self, text: str) -> bool:
        if any(map(text.lower().__contains__, self._hints)):
            return False
        return not any(self._catalogue.with_image(split_image(image).repository) for image in _IMAGE.findall(text))


def why_unreadable(workload: Manifest, config: Config) -> Gap | None:
    """For a workload in which no controller was found: whether that is only because something is missing."""
    if workload.part_of or config.about(workload.names).is_controller is False:
        return None
    containers = workload.body.get(*POD, "containers")
    if not containers.is_list or not containers.truthy:
        reason = containers.misfit(list) or f"there are none at {'.'.join(POD)}.containers"
        has_no_pod = workload.body.get("spec", "workloadRef").present
        place = containers.place or workload.place
        return None if has_no_pod else Gap(f"the containers of {workload.name} cannot be read: {reason}", place)
    for container in containers.elements():
        image = container.child("image")
        name = split_image(image.text).repository.rpartition("/")[2]
        hidden = placeholder(name) or (SUBSTITUTED_LATER if name.startswith("$") else "")
        if reason := hidden or ("" if name else image.unknown or "it has none"):
            what = f"the image of {workload.name} is not known, and may be a controller's: {reason}"
            return Gap(what, image.place or workload.place, workload.files)
    return None


def _is_agent(component: Component, workload: Manifest) -> bool:
    return component.at(None).role == "agent" or (component.is_agent_in_daemon_set and workload.kind == "DaemonSet")


def is_only_a_webhook(container: Container) -> bool:
    """An operator may serve admission requests too, but then something says that it is one."""
    workload = container.manifest
    names = (*workload.names, container.repository.rpartition("/")[2])
    if any(matches("admissionWebhook", name) for name in names):
        return True
    if has_scaffold_label(workload) or any(matches("tellingName", name) for name in names):
        return False
    return container.surroundings.admission_service(workload) is not None


def _elects(container: Container) -> bool:
    names = [name for _, name in written_settings(container)]

    def prefixes(sign: str) -> set[str]:
        return {pattern(sign).sub("", words(name)) for name in names if matches(sign, name)}

    # A node agent may only be told where the leader is, and other things than leases have a renew deadline.
    elects = prefixes("electionSwitch" if container.manifest.kind == "DaemonSet" else "electionSign")
    return bool(elects or prefixes("renew") & prefixes("lease")) and not _is_sidecar(container)


def _is_sidecar(container: Container) -> bool:
    image = container.repository.rpartition("/")[2]
    if matches("tellingName", container.name) or matches("tellingName", image):
        return False
    is_named_so = matches("sidecar", container.name) or matches("sidecar", image)
    return is_named_so and (len(container.manifest.containers) > 1 or container.manifest.part_of is not None)


def _main(workload: Manifest, containers: list[Container]) -> Container | None:
    annotations = workload.node.get("spec", "template", "metadata", "annotations")
    default = annotations.child("kubectl.kubernetes.io/default-container").text
    usual = conventions()["scaffold"]["containers"]

    def likelihood(container: Container) -> tuple[bool, ...]:
        name = container.name
        return name == default, name in usual or matches("tellingName", name), name == workload.name

    return max((container for container in containers if not _is_sidecar(container)), key=likelihood, default=None)


def has_scaffold_label(workload: Manifest) -> bool:
    holders = (workload.node.get("metadata", "labels"), workload.node.get("spec", "template", "metadata", "labels"))
    return any(matches("tellingName", labels.child(conventions()["scaffold"]["label"]).text) for labels in holders)


def _looks_like_a_controller(container: Container) -> bool:
    workload = container.manifest
    if workload.site.deployer == OLM:
        return True
    if workload.kind == "DaemonSet":
        return False
    if has_scaffold_label(workload):
        return True
    names = [
        name for name in (*workload.names, container.repository.rpartition("/")[2]) if matches("tellingName", name)
    ]
    if not names:
        return False
    # "-controller" also names parts of databases and queues, which share their product's account.
    account = account_of(workload)
    is_operator = any("operator" in name for name in names)
    has_own_account = account != "default" and (is_operator or matches("ownAccount", account))
    return (
        has_own_account
        or any(name in container.variables for name in conventions()["scaffold"]["secondSigns"])
        or container.surroundings.rbac.may_watch(workload)
    )
