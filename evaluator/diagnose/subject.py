"""Narrows findings to the controller that a log is about."""

import re
from collections import defaultdict

from ..facts.controller.build import Controller
from ..facts.fact import Subject
from ..kube.images import split_image
from ..rules.judge import Finding
from .symptoms import Log

# How a pod is named by `kubectl describe`, by events, by a failing row of `get pods`, and by `get pod -o yaml`.
_POD = re.compile(
    r"^Name: +([a-z0-9][\w.-]*)|\bpod/([a-z0-9][\w.-]*)"
    r"|^(?:\S+ +)?([a-z0-9][\w.-]*) +\d+/\d+ +(?:OOMKilled|CrashLoopBackOff|Error)\b"
    r"|^  name: ([a-z0-9][\w.-]*-[a-z0-9]{5})$"
)
_IMAGE = re.compile(r"^ +Image: +(\S+)")
_MOST_PARTS = 12


class Narrower:
    def __init__(self, log: Log, controllers: list[Controller]) -> None:
        self.pods = list(dict.fromkeys(m[m.lastindex or 0] for piece in log.pieces if (m := _POD.search(piece))))
        images = {split_image(m[1]).repository for piece in log.pieces if (m := _IMAGE.match(piece))}
        # A log that says whose it is may mention other controllers too.
        text = " ".join([*self.pods, *images] if self.pods else log.pieces)
        words = [word.split("-", _MOST_PARTS) for word in set(re.findall(r"[a-z0-9][a-z0-9-]*", text.lower()))]
        self._starts = {"-".join(parts[:count]) for parts in words for count in range(1, len(parts) + 1)} | images
        self._run_other_images = {each.subject.names for each in controllers if _runs_none_of(images, each)}
        self._best: dict[object, int] = defaultdict(int)
        for controller in controllers:
            product = _product(controller.subject)
            self._best[product] = max(self._best[product], self._score(controller.subject))

    @property
    def names_a_stranger(self) -> bool:
        """Whether the log says whose it is, and that is no controller in view."""
        return bool(self.pods) and not any(self._best.values())

    def _score(self, subject: Subject) -> int:
        if subject.names in self._run_other_images:
            return 0
        return max((len(name) for name in subject.names if len(name) > 3 and name.lower() in self._starts), default=0)

    def narrowed(self, findings: list[Finding]) -> list[Finding]:
        """If the log names controllers, only their findings. Of one product's, the one with the longest name in it."""
        if not self.pods and not any(self._best.values()):
            return findings
        return [finding for finding in findings if any(map(self._is_meant, finding.subjects))]

    def _is_meant(self, subject: Subject) -> bool:
        least = self._best[_product(subject)] if "role" in subject.facts else 1
        return subject.kind in ("crd", "resource", "field") or self._score(subject) >= max(least, 1)


def _runs_none_of(images: set[str], controller: Controller) -> bool:
    """A product's image shows which of its parts a pod is. Any other may be replaced on its way to the cluster."""
    names = {image.rpartition("/")[2] for image in images}
    is_certain = controller.component and controller.container.manifest.is_written
    return bool(names and is_certain and controller.container.repository.rpartition("/")[2] not in names)


def _product(subject: Subject) -> object:
    product = subject.facts.get("product")
    return (product and product.value) or subject.heading
