"""Pairs the containers that run in one cluster with the controllers in the files."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby

from ...files.paths import shown
from ...kube.images import split_image
from ...namedtuples import NamedTuple
from ...observed.records import Observed
from ..controller.build import Controller
from .likeness import Likeness, likeness
from .sizes import SIZES

_NAME_THE_CLUSTER = "name each export under its cluster in the configuration"


class Matches(NamedTuple):
    """The first two are keyed by the id() of a controller."""

    observed: dict[int, Observed]
    doubts: dict[int, str]
    unclaimed: list[Observed]


class _Pair(NamedTuple):
    likeness: Likeness
    controller: Controller
    observed: Observed


def match(controllers: list[Controller], running: list[Observed], is_deployed: Callable[[Controller], bool]) -> Matches:
    """The surest pairs first. Where two are equally sure, neither is chosen."""
    pairs = sorted(_pairs(controllers, running, is_deployed), key=lambda pair: pair.likeness, reverse=True)
    matches = Matches({}, {}, [])
    taken: set[int] = set()
    for _, equals in groupby(pairs, key=lambda pair: pair.likeness):
        free = [each for each in equals if id(each.observed) not in taken and id(each.controller) not in taken]
        claimants, choices = defaultdict(list), defaultdict(list)
        for _, controller, observed in free:
            claimants[id(observed)].append(controller)
            choices[id(controller)].append(observed)
        rivalries = {key: _rivalry(each) for key, each in claimants.items()}
        for _, controller, observed in free:
            if doubt := _choice(choices[id(controller)]) or rivalries[id(observed)]:
                matches.doubts[id(controller)] = doubt
            else:
                matches.observed[id(controller)] = observed
        taken.update(claimants, choices)
    return matches._replace(unclaimed=[each for each in running if id(each) not in taken])


def _pairs(
    controllers: list[Controller], running: list[Observed], is_deployed: Callable[[Controller], bool]
) -> Iterator[_Pair]:
    by_word: dict[str, list[Observed]] = defaultdict(list)
    for observed in running:
        for word in _words_of_running(observed):
            by_word[word].append(observed)
    for controller in controllers:
        candidates = {id(each): each for word in _words_in_files(controller) for each in by_word.get(word, ())}
        deployed = is_deployed(controller)
        for observed in candidates.values():
            if alike := likeness(controller, observed, deployed):
                yield _Pair(alike, controller, observed)


def _words_of_running(observed: Observed) -> set[str]:
    """A pair has one of these in common, which spares comparing all with all."""
    parts = observed.workload.split("-")
    words = {"-".join(parts[start:end]) for start in range(len(parts)) for end in range(start + 1, len(parts) + 1)}
    for pod, instance in observed.pods[:1]:
        words |= {*pod.labels.values(), split_image(instance.image).repository.rpartition("/")[2]}
    return words


def _words_in_files(controller: Controller) -> set[str]:
    release, component = controller.any_release, controller.component
    images = [controller.container.repository, *(component.images if component else ())]
    words = {*controller.container.manifest.names, *(image.rpartition("/")[2] for image in images)}
    return words | ({release.name, release.chart} if release else set())


def _choice(running: list[Observed]) -> str:
    """The doubt, if a controller may be any of several containers."""
    if len(running) == 1:
        return ""
    one, other = sorted(f"{each.title} ({each.container})" for each in running)[:2]
    return f"it may be {one} or {other} in the export"


def _rivalry(controllers: list[Controller]) -> str:
    """The doubt, if several claim one container. Clusters that take their sizes from one base are no rivals."""
    by_lines = {_lines(each): each for each in controllers}
    if len(by_lines) == 1:
        return ""
    paths = sorted({shown(each.container.manifest.site.anchor) for each in by_lines.values()})
    return f"its pods may be those of another installation (see {' and '.join(paths[:2])}); {_NAME_THE_CLUSTER}"


def _lines(controller: Controller) -> tuple[object, ...]:
    facts = controller.subject.facts
    return controller.subject.place, *((facts[name].place, facts[name].value) for name in SIZES)
