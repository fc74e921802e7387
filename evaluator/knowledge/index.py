"""What each product can be found by, so that a scan loads only those that it meets."""

from collections.abc import Mapping, Sequence

from ..namedtuples import NamedTuple
from .conventions import conventions, telling_name
from .profile import Chart, Profile


class Entry(NamedTuple):
    images: Sequence[str] = ()
    """Those of its curated components."""
    learned_images: Sequence[str] = ()
    charts: Sequence[str] = ()
    learned: Sequence[str] = ()
    """The charts that have a file in charts/."""
    file_names: Sequence[str] = ()
    """What a values file or its folder may be called."""
    signatures: Sequence[list[str]] = ()
    """Sets of keys that together show that some values are for one of its charts."""
    groups: Sequence[str] = ()
    repositories: Sequence[str] = ()
    ships: Mapping[str, Mapping[str, str]] = {}
    """The product's own CRDs in any release that a table has: by API group and plural, the kind."""


def file_names_of(chart: Chart) -> set[str]:
    return {telling_name(name) for name in (*chart.names, *chart.nicknames)} - {""}


def entry_of(profile: Profile) -> Entry:
    charts, ships = profile.charts, _ships(profile)
    return Entry(
        images=sorted({image for component in profile.components.values() for image in component.images}),
        learned_images=sorted(
            {image for chart in charts for each in chart.components.values() for image in each.images}
        ),
        charts=list(dict.fromkeys(name for chart in charts for name in chart.names)),
        learned=[chart.name for chart in charts if chart.releases],
        file_names=sorted({name for chart in charts for name in file_names_of(chart)}),
        signatures=[list(paths) for chart in charts for paths in chart.signature],
        groups=profile.crds.groups if profile.crds else [],
        repositories=repositories_of(profile) if profile.crds or ships else [],
        ships=ships,
    )


def repositories_of(profile: Profile) -> list[str]:
    """The ends of the addresses of those whose tags are the product's versions. Without a profile, its namesakes."""
    if profile.crds:
        return [name.lower() for name in profile.crds.repositories]
    images = {each.image for chart in profile.charts for each in chart.at(None).templates[:1] if each.image}
    return sorted({profile.name, *("/".join(image.split("/")[-2:]) for image in images)})


def _ships(profile: Profile) -> dict[str, dict[str, str]]:
    kinds = {name: shapes[-1].crd.kind for name, shapes in profile.table.crds.items()}
    kinds |= {name: kind for chart in profile.charts for name, kind in chart.table.kinds.items()}
    former = conventions()["formerCrdGroups"].items()
    groups: dict[str, dict[str, str]] = {group: {} for group, each in former if each["product"] == profile.name}
    for name in sorted(kinds):
        plural, _, group = name.partition(".")
        groups.setdefault(group, {})[plural] = kinds[name]
    return groups
