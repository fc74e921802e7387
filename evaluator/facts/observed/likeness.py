"""How surely a container that runs is the one that a controller in the files describes."""

from collections.abc import Mapping

from ...knowledge.conventions import conventions
from ...knowledge.profile import is_image
from ...kube.images import split_image
from ...kube.release import HELM, Release
from ...namedtuples import NamedTuple
from ...observed.records import Observed, Pod
from ..controller.build import Controller

_RELEASE_LABELS = ("app.kubernetes.io/instance", "release")
_CHART_LABELS = ("helm.sh/chart", "chart", "app.kubernetes.io/name")


class Likeness(NamedTuple):
    """Compared as a tuple; greater is surer."""

    is_deployed: bool
    same_name: bool
    same_release: bool
    same_ending: int
    """The number of words that end both workloads' names, which tells the parts of one chart apart."""
    same_container: bool
    same_image: bool
    same_namespace: bool
    is_reconciled: bool
    """What Flux or Argo CD keeps applying outlasts the Helm command that first installed it."""
    same_version: bool


def likeness(controller: Controller, observed: Observed, is_deployed: bool) -> Likeness | None:
    """None if it is not that container."""
    manifest, release = controller.container.manifest, controller.any_release
    is_elsewhere = manifest.namespace and observed.namespace and manifest.namespace != observed.namespace
    if is_elsewhere and not _is_placeholder("namespace", manifest.namespace):
        return None
    images = [split_image(instance.image) for _, instance in observed.pods]
    version = controller.subject.facts["version"].value
    alike = Likeness(
        is_deployed=is_deployed,
        same_name=observed.workload in (manifest.names[:1] if manifest.is_written else manifest.names),
        same_release=bool(release and is_from(release, observed)),
        same_ending=_same_ending(manifest.name, observed.workload),
        same_container=observed.container == controller.container.name,
        same_image=any(_runs(controller, image.repository) for image in images),
        same_namespace=manifest.namespace == observed.namespace,
        is_reconciled=bool(release.deployer != HELM if release else manifest.site.deployer),
        same_version=any(image.tag.removeprefix("v") == version for image in images),
    )
    return alike if _is_enough(alike, controller, observed) else None


def _is_placeholder(what: str, text: str) -> bool:
    return bool(text == conventions()["scaffold"]["placeholders"][what])


def is_from(release: Release, observed: Observed) -> bool:
    """By Helm's usual labels, or else by the workload's name."""
    if release.name and (instance := _instance(observed)):
        return instance == release.name
    if any(_starts_with(_labels(observed).get(key, ""), release.chart) for key in _CHART_LABELS):
        return True
    return _starts_with(observed.workload, release.name or release.chart)


def _first_pod(observed: Observed) -> Pod | None:
    return next((pod for pod, _ in observed.pods), None)


def _labels(observed: Observed) -> Mapping[str, str]:
    pod = _first_pod(observed)
    return pod.labels if pod else {}


def _instance(observed: Observed) -> str:
    labels = _labels(observed)
    return next((labels[key] for key in _RELEASE_LABELS if key in labels), "")


def _starts_with(name: str, words: str) -> bool:
    return bool(words) and f"{name}-".startswith(f"{words}-")


def _same_ending(one: str, other: str) -> int:
    ours, theirs = one.replace(" ", "-").lower().split("-"), other.split("-")
    pairs = list(zip(reversed(ours), reversed(theirs), strict=False))
    return next((count for count, (left, right) in enumerate(pairs) if left != right), len(pairs))


def _runs(controller: Controller, repository: str) -> bool:
    """A mirror or an admission policy may change all but the last word of an image."""
    own, component = controller.container.repository, controller.component
    if component and any(is_image(repository, wanted) for wanted in component.images):
        return True
    return bool(own) and own.rpartition("/")[2] == repository.rpartition("/")[2]


def _is_enough(alike: Likeness, controller: Controller, observed: Observed) -> bool:
    manifest, release = controller.container.manifest, controller.any_release
    # Charts' containers are not all known by their real names. A pod's first container is its main one.
    pod = _first_pod(observed)
    is_main = not pod or pod.containers[0].name == observed.container
    has_image = bool(observed.pods and (controller.container.repository or controller.component))
    if alike.same_name:
        return alike.same_container or (alike.same_image if has_image else is_main and not manifest.is_written)
    if manifest.is_written and not manifest.part_of and not manifest.name.lower().startswith("release-name"):
        # An overlay that is not in view may have given it a prefix.
        is_prefixed = observed.workload.endswith(f"-{manifest.name}") and not alike.is_reconciled
        is_its_image = alike.same_image or _is_placeholder("image", controller.container.repository)
        return is_prefixed and alike.same_container and is_its_image
    # What is left has a name that a chart or a remote base may have changed.
    if release and release.name and _instance(observed) and not alike.same_release:
        return False
    if has_image:
        return alike.same_image and (alike.same_container or bool(alike.same_ending) or is_main)
    if controller.component or not release:
        return bool(alike.same_ending) and (alike.same_container or (alike.same_release and is_main))
    return alike.same_release and is_main
