"""What the version of an image needs, and the roles and CRDs that it is deployed with lack."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from ...knowledge.fingerprints import api_versions
from ...knowledge.profile import Chart, Component
from ...knowledge.programs import Watch, program_of
from ...knowledge.versions import Version, parse_version
from ...kube.index import Index
from ...kube.manifest import CRD
from ...namedtuples import NamedTuple
from ..controller.build import Controller
from ..fact import Fact, Facts, Subject
from .rights import Grants, Held, Rights, in_words, lacking
from .versions import chart_running, image_version, pinned_chart, release_installing, release_running, shipped_by

_WATCH = frozenset(("list", "watch"))
# Groups under k8s.io that a cluster need not have, so that a controller watches them only if it is told to.
_ADD_ONS = ("gateway.", "inference.", "snapshot.", "groupsnapshot.", "cbt.", "externaldns.", "metrics.", "external.")


class Step(NamedTuple):
    """From the release of a chart that the manifests are like, to the one that runs the image."""

    chart: Chart
    base: Version
    target: Version


class _Origin(NamedTuple):
    """The release of a chart that a controller's manifests are, or are like."""

    chart: Chart
    version: Version
    words: str


def image_subjects(controllers: list[Controller], index: Index) -> Iterator[Subject]:
    rights, told = Rights(index), set()
    for controller in controllers:
        if not controller.component or not (image := image_version(controller).value):
            continue
        subject = _lacking_a_watch(controller, controller.component, image, rights)
        subject = subject or _skewed(controller, controller.component, image, rights, index)
        # The roles are those of the whole product, and its images usually move together.
        if subject and (key := likeness(controller, subject)) not in told:
            told.add(key)
            yield subject


def likeness(controller: Controller, subject: Subject) -> tuple[object, ...]:
    """Equal for the subjects of one installation that say the same."""
    said = (str(subject.fact(name).value) for name in ("product", "version", "roles.lack", "crds.lack"))
    roles = subject.fact("roles.lack").place
    return controller.container.manifest.site, controller.release and controller.release.place, roles, *said


def _lacking_a_watch(controller: Controller, component: Component, image: Version, rights: Rights) -> Subject | None:
    """For a resource that the program's source shows it to watch, and that its roles do not grant."""
    watches = program_of(component).watches
    # A known chart's own roles are not in view.
    if not watches or controller.bound:
        return None
    needed = {name: _WATCH for name, each in watches.items() if each.since <= image and _applies(each, controller)}
    held = rights.of_account(controller) if needed else None
    if not held or not held.is_complete or not (lacks := lacking(needed, held.grants)):
        return None
    since = max(watches[name].since for name in lacks)
    return subject_of(controller, held, lacks, {"roles.needed_since": Fact(str(since)), "roles.watched": Fact(True)})


def _applies(watch: Watch, controller: Controller) -> bool:
    container = controller.container
    variables = (f"{name}={entry.child('value').text}" for name, entry in container.variables.items())
    text = " ".join([*(word.text for word in container.words), *variables])
    # With a kubeconfig it acts as someone else.
    is_waived = "kubeconfig" in text.lower() or (watch.unless and re.search(watch.unless, text))
    return not is_waived and bool(re.search(watch.only_if, text))


def _skewed(
    controller: Controller, component: Component, image: Version, rights: Rights, index: Index
) -> Subject | None:
    origin = _origin(controller, component, image)
    if not origin:
        return None
    chart, base, source = origin
    shipped = shipped_by(chart, base, component)
    if not shipped or shipped.series == image.series or base not in chart.table.versions:
        return None
    if not (target := release_running(chart, component, image)):
        return None
    step, held = Step(chart, base, target), rights.nearby(controller)
    lacks = gained(step, controller, held) if _has_upstreams_roles(controller, held) else {}
    crds = _crds_lacking(step, controller, component, index)
    if not lacks and not crds:
        return None
    facts = {
        "manifests": Fact(source),
        "manifests.version": Fact(str(shipped)),
        "roles.watched": Fact(is_watched(step, lacks, component)),
        "crds.lack": Fact(crds or None),
    }
    return subject_of(controller, held, lacks, facts)


def _origin(controller: Controller, component: Component, image: Version) -> _Origin | None:
    if controller.bound and not component.version_is_label and not controller.subject.fact("image.overridden").value:
        return None
    if pinned := pinned_chart(controller):
        known, version = pinned
        return _Origin(known, version, f"the chart {known.name} {version}")
    label = parse_version(controller.container.manifest.label("app.kubernetes.io/version").text)
    if controller.release or not label or (label.series == image.series and not component.version_is_label):
        return None
    chart = chart_running(component)
    base = release_installing(chart, label) if chart else None
    return _Origin(chart, base, f"the manifests of {component.profile.title} {label}") if chart and base else None


def _has_upstreams_roles(controller: Controller, held: Held) -> bool:
    """Or hand-written ones that are in view. Otherwise they are kept somewhere else."""
    if controller.release:
        return all(controller.release.values().get("rbac", key).raw is not False for key in ("create", "enabled"))
    return held.is_complete or bool(controller.container.manifest.part_of)


def gained(step: Step, controller: Controller, held: Held) -> Grants:
    """What upstream's roles grant at the target and not at the base, and those in view do not grant either."""
    assert controller.component
    table, watches = step.chart.table, program_of(controller.component).watches
    lacks = lacking(table.grants(step.target), table.grants(step.base), held.grants)
    if step.target < step.base:
        lacks = _replaced(lacks, table.grants(step.target), table.grants(step.base))
    # A chart passes arguments of its own.
    idle = () if controller.bound else [name for name, each in watches.items() if not _applies(each, controller)]
    return {name: verbs for name, verbs in lacks.items() if name not in idle}


def _replaced(revoked: Grants, old: Grants, new: Grants) -> Grants:
    """Most of what upstream takes away was never used. What it replaced was: endpoints, by endpointslices."""
    successors = [_plural(name) for name in lacking(new, old)]
    # A rule that lists several groups and several resources also grants pairs that do not exist.
    kept = {_plural(name) for name, verbs in new.items() if verbs}
    gone = {name: verbs for name, verbs in revoked.items() if _plural(name) not in kept}
    return {name: gone[name] for name in gone if any(each.startswith(_plural(name)[:-1]) for each in successors)}


def _plural(resource: str) -> str:
    return resource.partition("/")[2]


def is_watched(step: Step, lacks: Grants, component: Component) -> bool:
    """Whether it is the product's own controller, and likely to wait for a cache of one of them."""
    chart = step.chart
    has_the_products_version = shipped_by(chart, step.target, component) == chart.installs(step.target)
    if not has_the_products_version or component.at(None).role != "controller":
        return False
    watched = [name for name, verbs in lacks.items() if "watch" in verbs and name.count("/") == 1]
    return any(_is_in_every_cluster(name) or _as_crd(name) in chart.table.kinds for name in watched)


def _is_in_every_cluster(resource: str) -> bool:
    group = resource.partition("/")[0]
    return "." not in group or (group.endswith(".k8s.io") and not group.startswith(_ADD_ONS))


def _as_crd(resource: str) -> str:
    group, _, plural = resource.partition("/")
    return f"{plural}.{group}"


def _crds_lacking(step: Step, controller: Controller, component: Component, index: Index) -> list[str]:
    """For a program with versions of its own. The rules of crd/ go by the product's version."""
    own, table = program_of(component).crds, step.chart.table
    base, site = table.crds(step.base), controller.container.manifest.site
    if not own or not base:
        return []
    lacks = []
    for name, crd in table.crds(step.target).items():
        is_served = name in base and crd.storage in base[name].served
        if is_served or not any(fnmatchcase(name, pattern) for pattern in own):
            continue
        written = [api_versions(each.body.child("spec").plain()) for each in index.named(CRD[1], name, site)]
        if not any(crd.storage in each for each in written) and (written or _brings_crds(controller)):
            lacks.append(f"{name} in {crd.storage}")
    return lacks


def _brings_crds(controller: Controller) -> bool:
    """Whether its CRDs come with it, though they are not in view."""
    if bound := controller.bound:
        return bool(bound.layout.crds and all(bound.values.read(each).truthy for each in bound.layout.crds.switches))
    return bool(controller.container.manifest.part_of or controller.subject.fact("operated").value)


def subject_of(controller: Controller, held: Held, lacks: Grants, facts: Facts) -> Subject:
    owner, image = controller.subject, image_version(controller)
    facts = facts | {name: owner.fact(name) for name in ("name", "product")}
    facts["version"] = image._replace(value=str(image.value))
    facts["roles.lack"] = Fact(in_words(lacks) or None, held.place)
    return owner._replace(kind="image", facts=facts, files=owner.files | held.files)
