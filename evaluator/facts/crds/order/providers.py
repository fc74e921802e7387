"""Finds all that may bring the CRD of a kind."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from ....knowledge.catalogue import Catalogue
from ....knowledge.conventions import conventions, matches
from ....knowledge.signs import crd_switches
from ....kube.gap import SUBSCRIPTION
from ....kube.manifest import REMOTE, Manifest
from ....kube.release import Release
from ....kube.site import Neighbours
from ....patterns import regex
from ....sources.collect import Found
from ....syntax.templates import placeholder
from ..crd import EVERY, INSTALLED, Crd, is_from_templates
from ..delivery import Delivery
from .records import Provider

_ROLES = regex(r"(-(operator|controller|controller-manager|helm|charts?|crds?))+$")
_SHARED_LABELS = ("k8s", "x-k8s", "kubernetes", "github")


class Providers:
    def __init__(
        self, found: Found, crds: Sequence[Crd], charts: Sequence[tuple[Release, Delivery]], catalogue: Catalogue
    ) -> None:
        """`crds` are those that no chart brings, and `charts` the releases of known charts."""
        self._found = found
        self._catalogue = catalogue
        self._scripts: dict[tuple[int, str], set[str]] = {}
        self._deliveries = {id(release): delivery for release, delivery in charts}
        self._by_kind: dict[tuple[str, str], list[tuple[Crd, Release | None]]] = defaultdict(list)
        self._near: dict[tuple[str, str], Neighbours[Provider]] = {}
        self._namesakes: dict[tuple[int, str], list[Provider]] = {}
        for crd in crds:
            self._by_kind[crd.group, crd.kind].append((crd, None))
        for release, delivery in charts:
            for crd in (*delivery.crds, *delivery.bundled, *delivery.possible):
                for name, kind in kinds_of(crd):
                    self._by_kind[name.partition(".")[2], kind].append((crd, release))

    def may_bring(self, group: str, kind: str) -> bool:
        return (group, kind) in self._by_kind or any(label in self._by_stem for label in _labels(group))

    def of(self, resource: Manifest) -> list[Provider]:
        """Those that may be in its cluster."""
        key = (resource.group, resource.kind)
        if key not in self._near:
            known = [self._provider(crd, release) for crd, release in self._by_kind.get(key, ())]
            self._near[key] = Neighbours(known or self._guessed(resource.group))
        return self._near[key].in_cluster(resource.site)

    def namesakes(self, provider: Provider, group: str) -> list[Provider]:
        """What no table describes, and may bring the same CRDs to go by its name or its address."""
        key = (id(provider), group)
        if key not in self._namesakes:
            self._namesakes[key] = list(self._named_like(provider, group))
        return self._namesakes[key]

    def _named_like(self, provider: Provider, group: str) -> Iterator[Provider]:
        chart = provider.release.chart if provider.release else ""
        words = _words(provider, group)
        for each in self._unlisted.in_cluster(provider.site):
            release = each.release
            may_have_crds = not release or provider.is_guessed or release.chart == chart or _is_for_crds(release)
            if may_have_crds and any(word in _squeezed(release.chart if release else each.source) for word in words):
                yield each

    def unread_copies(self, provider: Provider) -> set[str]:
        """The files that have a release of its name, whose chart a template hides."""
        release = provider.release
        if not release:
            return set()
        names = {release.chart, release.name, release.declared_by.name if release.declared_by else ""}
        return {path for name in names - {""} for path in self._unread.get(_stem(name), ())}

    def scripts_for(self, provider: Provider, group: str) -> set[str]:
        """The scripts that name the product where they install something."""
        key = (id(provider), group)
        if key not in self._scripts:
            words = [*_words(provider, group), *filter(None, [_stem(provider.product)])]
            lines = self._found.scripts.installing(provider.site.anchor)
            self._scripts[key] = {path for line, path in lines if self._names(line, words, group)}
        return self._scripts[key]

    def _names(self, line: str, words: list[str], group: str) -> bool:
        if any(word in _squeezed(line) for word in words):
            return True
        # The address of the project that defines the group need not have a word in common with it.
        return "://" in line and any(each in self._catalogue.shipping(group) for each in self._catalogue.named_in(line))

    @cached_property
    def _unread(self) -> dict[str, list[str]]:
        templated = ((each.name, each.place.path) for each in self._found.releases if placeholder(each.chart))
        by_stem = defaultdict(list)
        for name, path in (*self._found.unread_releases, *templated):
            by_stem[_stem(name)].append(path)
        return by_stem

    def _provider(self, crd: Crd, release: Release | None) -> Provider:
        product = crd.profile.name if crd.profile else ""
        if release:
            facts = self._deliveries[id(release)].facts
            if not facts:
                # The chart has no CRDs of its own, and bundles another project's in its templates.
                return _of_release(release)._replace(in_templates=True, product=product)
            doubt = facts["crds.installs"].unknown
            in_templates = facts["crds.in_folder"].value is False and not facts["crds.in_folder"].unknown
            return _of_release(release)._replace(in_templates=in_templates, doubt=doubt, product=product)
        written = None if crd.state == INSTALLED else crd.manifest
        if written and written.release:
            source, place = f"the chart {written.release.chart}", written.release.place
        else:
            source, place = crd.source, crd.place
        in_templates = bool(written and is_from_templates(written))
        return Provider(source, place, crd.site, crd.files, None, written, in_templates, product=product)

    @cached_property
    def _without_a_table(self) -> list[Release]:
        """But not those that are known to leave their CRDs out."""
        deliveries = ((each, self._deliveries.get(id(each))) for each in self._found.releases)
        return [release for release, delivery in deliveries if not delivery or not delivery.facts]

    @cached_property
    def _by_stem(self) -> dict[str, list[Release]]:
        by_stem = defaultdict(list)
        for release in self._without_a_table:
            for stem in {_stem(release.chart), _squeezed(release.chart)}:
                by_stem[stem].append(release)
        return by_stem

    def _guessed(self, group: str) -> Iterator[Provider]:
        """An operator that the API group is named after brings its CRDs, whether in its chart or once it runs."""
        for release in (each for label in _labels(group) for each in self._by_stem.get(label, ())):
            values = release.values()
            if release.on_disk or crd_switches(values) or not release.crds.installs.truthy:
                continue
            asks_for_them = any(values.get(*path.split(".")).raw is True for path in _switches())
            is_sure = asks_for_them or id(release) in self._deliveries or _is_for_crds(release)
            doubt = "" if is_sure else f"the chart {release.chart} may bring the CRD; `opvitals learn` would tell"
            yield _of_release(release)._replace(is_guessed=True, doubt=doubt)

    @cached_property
    def _unlisted(self) -> Neighbours[Provider]:
        objects = self._found.objects
        named = [(each.node.child("url").text, each) for each in objects.of_kind(REMOTE)]
        named += [(each.node.get("spec", "name").text, each) for each in objects.of_kind(SUBSCRIPTION.title())]
        others = [Provider(text, each.place, each.site, each.files) for text, each in named]
        return Neighbours([*others, *map(_of_release, self._without_a_table)])


def kinds_of(crd: Crd) -> list[tuple[str, str]]:
    """A version that no table has is taken to bring the kinds of the others."""
    if crd.name != EVERY:
        return [(crd.name, crd.kind)]
    return list(crd.bound.chart.table.kinds.items()) if crd.bound else []


def _of_release(release: Release) -> Provider:
    return Provider(f"the chart {release.chart}", release.place, release.site, release.files, release)


def _switches() -> list[str]:
    paths: list[str] = conventions()["values"]["crdSwitches"]
    return paths


def _is_for_crds(release: Release) -> bool:
    return matches("crdChart", release.chart) or matches("tellingName", release.chart)


def _words(provider: Provider, group: str) -> list[str]:
    """Those by which something else may name the same CRDs."""
    return [word for word in (*_labels(group), _stem(provider.release.chart if provider.release else "")) if word]


def _squeezed(text: str) -> str:
    return text.lower().replace("-", "")


def _stem(chart: str) -> str:
    return _squeezed(_ROLES.sub("", chart))


def _labels(group: str) -> list[str]:
    """The parts of an API group that may name a product."""
    return [_squeezed(label) for label in group.split(".")[:-1] if label not in _SHARED_LABELS]
