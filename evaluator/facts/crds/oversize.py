"""Argo CD's Applications, each joined to the CRDs that are too large for the client-side apply that it uses by default.

The rules are those of applyObject in argoproj/argo-cd gitops-engine/pkg/sync/sync_context.go.
"""

import math
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy

from ...knowledge.conventions import matches
from ...kube.lastapplied import LIMIT, SYNC_OPTIONS, WORTH_MEASURING, annotations_size
from ...kube.manifest import CRD, Manifest, Step, manifest_of
from ...kube.release import Release
from ...namedtuples import NamedTuple
from ...patterns import regex
from ...sources.argocd.application import KIND, is_automated
from ...sources.kustomize.transforms import apply_to_output
from ...sources.request import Selection
from ...syntax.document import Place
from ...tree.node import WRITTEN, Node, assembled
from ..fact import FLAG, NEW_FLAG, Fact, Slot, Subject, slot_of
from .chartoptions import is_left_out, sync_options
from .crd import EVERY, FOLDER, Crd
from .named import NamedCrd
from .written import WrittenCrd

_SERVER_SIDE, _CLIENT_SIDE, _REPLACE = "ServerSideApply=true", "ServerSideApply=false", "Replace=true"
# A table's size is rounded, and has other labels than this release. A chart's table also lacks Go's escapes of <, >
# and &. Those add about 1% to a CRD with many CEL rules, such as HTTPRoute, and the margin below allows twice that.
_SURELY_FITS, _SURELY_NOT = LIMIT - 5000, LIMIT + 500
_ONE_CRD = regex(r"([a-z-]+)[-_.]crd\.ya?ml")
_CLOSE = "its size is too close to the limit to tell without a render"


class _Brought(NamedTuple):
    crd: Crd
    release: Release | None
    """The one that it comes with, if any."""

    @property
    def files(self) -> frozenset[str]:
        return self.crd.files | self.release.files if self.release else self.crd.files


class _Large(NamedTuple):
    """A CRD that is, or may be, over the limit."""

    name: str
    size: int
    options: Node
    """Its own sync options."""
    source: str
    place: Place
    files: frozenset[str]
    doubt: str = ""


def application_subjects(crds: Iterable[Crd], releases: list[Release], selection: Selection) -> Iterator[Subject]:
    applications: dict[int, Manifest] = {}
    brought: dict[int, list[_Brought]] = defaultdict(list)
    for each in _with_releases(crds, releases):
        if (applier := _applier(each.crd, each.release)) and applier.is_a(*KIND):
            applications[id(applier)] = applier
            brought[id(applier)].append(each)
    for key, application in applications.items():
        files = application.files.union(*(each.files for each in brought[key]))
        # A patch for what a chart or a remote brings only joins these files when it is tried.
        if selection.involves(files) or any(_steps(each.crd, each.release) for each in brought[key]):
            yield from _subject(application, brought[key], files)


def _with_releases(crds: Iterable[Crd], releases: list[Release]) -> Iterator[_Brought]:
    """A file in the crds/ folder of a chart on disk comes with each release of that chart."""
    on_disk: dict[str, dict[int, Release]] = defaultdict(dict)
    for release in releases:
        # Of a wrapper, only the releases of its dependencies may be left.
        for path in release.files if release.declared_by and release.crds.installs.truthy else ():
            if path.endswith("/Chart.yaml"):
                on_disk[os.path.dirname(path)][id(release.declared_by)] = release
    for crd in crds:
        if crd.bound:
            yield _Brought(crd, crd.bound.release)
        elif crd.manifest and crd.state == FOLDER and not crd.manifest.release and not crd.manifest.applier:
            chart = os.path.dirname(os.path.dirname(crd.place.path))
            yield from (_Brought(crd, each) for each in on_disk[chart].values())
        else:
            yield _Brought(crd, crd.release)


def _applier(crd: Crd, release: Release | None) -> Manifest | None:
    """An Application that applies a HelmRelease does not apply that chart's output."""
    if release and release.deployer != "kustomize":
        return release.declared_by
    holder = release.declared_by if release else crd.manifest or crd.remote
    return holder.applier if holder else None


def _steps(crd: Crd, release: Release | None) -> tuple[Step, ...]:
    """What kustomize does to it."""
    holder = release or crd.remote
    return holder.steps if holder else ()


def _subject(application: Manifest, brought: list[_Brought], files: frozenset[str]) -> Iterator[Subject]:
    listed = application.node.get("spec", "syncPolicy", "syncOptions")
    options = listed.elements()
    texts = {each.text for each in options if not each.unknown}
    if _REPLACE in texts:
        return
    is_server_side = _SERVER_SIDE in texts
    if not (large := _large_among(brought, is_server_side)):
        return
    open_options = (each.unknown for each in options if _may_be_a_cure(each.text))
    hidden = listed.misfit(list) or listed.rest or next(filter(None, open_options), "")
    at_risk = [each for each in large if _is_client_side(each.options, is_server_side)]
    sure = sorted((each for each in at_risk if not each.doubt), key=lambda each: each.name)
    largest = max(sure or at_risk or large, key=lambda each: each.size)
    doubt = ""
    if at_risk:
        doubt = hidden or largest.doubt
    name = f"Application {application.name}"
    place = listed.place or application.place
    yield Subject(
        kind="application",
        facts={
            "name": Fact(application.name),
            "server_side": Fact(is_server_side, place, WRITTEN, slot=_slot(application, listed)),
            "crds.too_large": Fact([each.name for each in sure] or None, place, unknown=doubt),
            "crds.source": Fact(largest.source, largest.place),
            "crds.kibibytes": Fact(math.ceil(largest.size / 1024)),
            "automated": Fact(is_automated(application)),
        },
        heading=name,
        identity=name,
        place=application.place,
        files=files.union(*(each.files for each in large)),
        names=(application.name,),
        annotations=application.node.get("metadata", "annotations"),
        is_switched_off=application.site.is_switched_off,
    )


def _may_be_a_cure(option: str) -> bool:
    """Whether an item that is not known may turn out to be ServerSideApply=true or Replace=true."""
    name = re.match(r"\w+=", option)
    return not name or _SERVER_SIDE.startswith(name[0]) or _REPLACE.startswith(name[0])


def _is_client_side(annotation: Node, is_server_side: bool) -> bool:
    own = {each.strip() for each in annotation.text.split(",")}
    if _REPLACE in own:
        return False
    return _CLIENT_SIDE in own or not (is_server_side or _SERVER_SIDE in own)


def _slot(application: Manifest, listed: Node) -> Slot | None:
    """An ApplicationSet's template is shared with Applications that may not be ready for server-side apply."""
    if not listed.place or not application.is_written:
        return None
    if contrary := next((each for each in listed.elements() if each.text == _CLIENT_SIDE), None):
        return slot_of(contrary, FLAG, _SERVER_SIDE)
    return Slot(listed.place, NEW_FLAG, _SERVER_SIDE)


def _large_among(brought: list[_Brought], is_server_side: bool) -> list[_Large]:
    """Of two with one name, the one whose text is in view counts."""
    by_name: dict[str, _Large] = {}
    for crd, release in brought:
        for each in _large(crd, release, is_server_side):
            if crd.manifest or each.name not in by_name:
                by_name[each.name] = each
    return list(by_name.values())


def _large(crd: Crd, release: Release | None, is_server_side: bool) -> Iterator[_Large]:
    if isinstance(crd, WrittenCrd):
        yield from _written(crd, release, is_server_side)
    elif isinstance(crd, NamedCrd):
        for each in _as_last_known(crd):
            if each.size > _SURELY_FITS and not is_left_out(each) and _is_in_the_file(each):
                yield from _named(each, release)


def _written(crd: WrittenCrd, release: Release | None, is_server_side: bool) -> Iterator[_Large]:
    manifest: Manifest | None = crd.manifest
    document = crd.manifest.place.document
    if document.end - document.start < WORTH_MEASURING:
        return
    if release and not crd.manifest.release:
        manifest = apply_to_output(release.steps, crd.manifest)
    if not manifest:
        return
    options = manifest.annotation(SYNC_OPTIONS)
    # Building the schemas takes time.
    if not _is_client_side(options, is_server_side):
        return
    document.complete()
    if (size := annotations_size(manifest.node.plain())) > LIMIT:
        doubt = options.unknown or manifest.node.child("spec").unknown
        yield _Large(crd.name, size, options, crd.source, crd.place, manifest.files, doubt)


def _as_last_known(crd: NamedCrd) -> list[Crd]:
    """Where a chart's version is open or too new, the newest table that fits shows whether there is cause for doubt."""
    if crd.name != EVERY or not crd.bound:
        return [crd]
    chart, doubt = crd.bound.chart, crd.doubt or "no table has this version of the chart"
    return copy(crd).at(None, doubt, chart.crds_at(min(crd.bound.versions[-1], chart.newest)))


def _is_in_the_file(crd: Crd) -> bool:
    """A file of upstream's may hold only another of its CRDs, or all of them without their descriptions."""
    if not crd.remote:
        return True
    address = crd.remote.node.child("url").text.lower()
    if matches("abridgedCrds", address):
        return False
    single = _ONE_CRD.search(address)
    return not single or single[1].replace("-", "") in (crd.kind.lower(), crd.name.partition(".")[0])


def _named(crd: Crd, release: Release | None) -> Iterator[_Large]:
    patched = _patched(crd, _steps(crd, release))
    if not patched:
        return
    options = patched.annotation(SYNC_OPTIONS)
    doubts = (
        options.unknown,
        crd.doubt,
        release.crds.installs.unknown if release else "",
        "a patch changes its schema" if patched.node.child("spec").truthy else "",
        "the chart may have a switch for it" if crd.bundled_from else "",
        _CLOSE if crd.size <= _SURELY_NOT else "",
    )
    yield _Large(crd.name, crd.size, options, crd.source, crd.place, patched.files, next(filter(None, doubts), ""))


def _patched(crd: Crd, steps: tuple[Step, ...]) -> Manifest | None:
    """An outline of the CRD as kustomize leaves it. None if it is deleted."""
    options = sync_options(crd)
    annotations = assembled({SYNC_OPTIONS: options} if options.present or options.unknown else {})
    labels = assembled({}, None, "the CRD's labels are not known")
    metadata = assembled({"name": Node(crd.name), "annotations": annotations, "labels": labels})
    outline = manifest_of(assembled({"metadata": metadata}, crd.place), CRD[1], f"{CRD[0]}/v1")
    return apply_to_output(steps, outline._replace(is_written=False))
