"""Compares the scans from before and after some edits, and names the edits that did harm."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from ..facts.controller.build import Controller
from ..facts.fact import Fact, Subject
from ..files.paths import shown
from ..files.tree import FileTree
from ..kube.manifest import as_workload
from ..kube.probes import PROBE_FIELDS, PROBE_KINDS
from ..namedtuples import NamedTuple
from ..rules.judge import Finding
from ..scan import Result
from ..syntax.document import Place
from ..tree.node import Node
from .drafts import Address, address_of

_PROBES = [f"{kind}.{name}" for kind in PROBE_KINDS for name in PROBE_FIELDS]
_ONLY_RAISED = ["requests.cpu", "requests.memory", "limits.cpu", "limits.memory", "replicas", *_PROBES]
_ONLY_RAISED += ["election.lease", "election.renew", "election.retry"]
# A limit comes back with the map that a patch had removed, and a probe that appears has no handler.
_NEVER_APPEAR = ["limits.cpu", "limits.memory", "liveness.present", "readiness.present", "startup.present"]
_NO_FACTS: Mapping[str, Fact] = {}


class Harm(NamedTuple):
    reason: str
    suspects: list[Finding]


class _Deployed(NamedTuple):
    """A controller, or a workload or release without one."""

    name: str
    owner: int
    """The same for the controllers of one workload or release."""
    files: frozenset[str]
    data: Node
    facts: Mapping[str, Fact] = _NO_FACTS


def harm_done(before: Result, after: Result, cured: list[Finding], tree: FileTree) -> Iterator[Harm]:
    """`cured` are the findings whose edits were made. They may be from a scan of fewer files."""
    blame = _Blame(cured, tree)
    meant = _owners_with(cured, before, tree)
    then, now = _deployed(before, blame), _deployed(after, blame)
    for key, old in then.items():
        new = now.get(key)
        if not new:
            yield Harm(f"{old.name} would no longer be deployed as it is", blame.suspects([], old.files))
            continue
        changed = {name: fact for name, fact in new.facts.items() if _differs(old.facts.get(name), fact)}
        for name in filter(changed.__contains__, _ONLY_RAISED):
            if fault := _fault(name, old.facts.get(name), changed[name]):
                yield Harm(f"{fault} of {old.name}", blame.suspects([changed[name].place], old.files))
        for name in filter(changed.__contains__, _NEVER_APPEAR):
            was_absent = not old.facts[name].value and not old.facts[name].unknown
            if was_absent and not blame.asks_for(name, changed[name].place):
                yield Harm(f"the edit would bring in {name} of {old.name}", blame.suspects([], old.files))
        places = [fact.place for fact in changed.values()] if old.facts else list(_changed_places(old.data, new.data))
        # What changes at no line of the values is a checksum, or is random.
        places = [place for place in places if old.facts or not (place and place.origin.is_render)]
        if places and old.owner not in meant:
            yield Harm(f"the edit would change {old.name} too", blame.suspects(places, old.files))
    for finding, subject in new_errors(before, after):
        places = [subject.fact(name).place for name in finding.measures]
        reason = f"the edit would cause {finding.rule.id} in {shown(finding.location.path)}"
        yield Harm(reason, blame.suspects(places, subject.files))
    remaining = {_what_it_asks(finding) for finding in after.findings}
    for finding in cured:
        if _what_it_asks(finding) in remaining:
            yield Harm("the edit would have no effect, since something overrides it", [finding])


def new_errors(before: Result, after: Result) -> list[tuple[Finding, Subject]]:
    """A value that is raised in a base may pass a limit or a lease that an overlay sets."""

    def errors(result: Result) -> dict[object, tuple[Finding, Subject]]:
        findings = (finding for finding in (*result.findings, *result.suppressed) if finding.level == "error")
        return {(_complaint(f), each.identity, each.files): (f, each) for f in findings for each in f.subjects}

    known = errors(before)
    return [error for key, error in errors(after).items() if key not in known]


def _complaint(finding: Finding) -> tuple[str, str]:
    """Where raising a value can make a rule fail, another message is another error."""
    return finding.rule.id, finding.message if finding.rule.higher_is_worse else ""


def _what_it_asks(finding: Finding) -> object:
    subject, edits = finding.subject, finding.cure.edits
    where = tuple((edit.slot.place.path, edit.slot.place.document.index, edit.slot.place.route) for edit in edits)
    return finding.rule.id, subject.identity, subject.files, where, repr([edit.value for edit in edits])


def _differs(old: Fact | None, new: Fact) -> bool:
    return old is None or old.value != new.value or bool(old.unknown) != bool(new.unknown)


def _fault(name: str, old: Fact | None, new: Fact) -> str:
    if not old or old.unknown:
        return ""
    if new.unknown:
        return f"after the edit {new.unknown}, which hides {name}"
    is_lowered = old.value is not None and (new.value is None or new.value < old.value)
    return f"the edit would lower {name}" if is_lowered else ""


def _owner(controller: Controller) -> int:
    return id(controller.release or controller.container.manifest)


def _owners_with(cured: list[Finding], result: Result, tree: FileTree) -> set[int]:
    """The workloads and releases that have a finding which asks for one of these edits."""

    def signs(finding: Finding) -> set[object]:
        edited = {address_of(edit.slot.place, tree) for edit in finding.cure.edits}
        return {*edited, (finding.rule.id, finding.location)}

    wanted = set().union(*map(signs, cured))
    subjects = (each for finding in result.findings if wanted & signs(finding) for each in finding.subjects)
    containers = {id(subject.trees.get("container")) for subject in subjects}
    return {_owner(each) for each in result.controllers if id(each.container.node) in containers}


def _deployed(result: Result, blame: "_Blame") -> dict[object, _Deployed]:
    """Whatever reads an edited file, under keys that the edits do not change."""
    listed: list[tuple[object, _Deployed]] = []
    for controller in result.controllers:
        subject, manifest = controller.subject, controller.container.manifest
        deployed = _Deployed(subject.heading, _owner(controller), subject.files, manifest.body, subject.facts)
        listed.append(((manifest.site, manifest.names, subject.identity), deployed))
    with_controllers = {each.container.manifest.place for each in result.controllers}
    with_controllers |= {each.release.place for each in result.controllers if each.release}
    judged = {(each.container.manifest.site, each.container.manifest.names) for each in result.controllers}
    for manifest in result.found.manifests:
        is_judged = manifest.place in with_controllers and (manifest.site, manifest.names) in judged
        if (
            blame.touches(manifest.files)
            and not is_judged
            and (as_workload(manifest) or manifest.kind in ("Job", "CronJob"))
        ):
            deployed = _Deployed(f"{manifest.kind} {manifest.name}", id(manifest), manifest.files, manifest.body)
            listed.append(((manifest.site, manifest.names, manifest.kind), deployed))
    for release in result.found.releases:
        if blame.touches(release.files) and release.place not in with_controllers:
            deployed = _Deployed(f"the release of {release.chart}", id(release), release.files, release.values())
            listed.append(((release.site, release.name, release.chart), deployed))
    seen: Counter[object] = Counter()
    found: dict[object, _Deployed] = {}
    for key, deployed in listed:
        seen[key] += 1
        found[key, seen[key]] = deployed
    return found


def _changed_places(old: Node, new: Node) -> Iterator[Place | None]:
    if old.plain() == new.plain() and old.unknown == new.unknown and old.is_as_read and new.is_as_read:
        return
    if new.is_map and new.names():
        for key in dict.fromkeys([*old.names(), *new.names()]):
            yield from _changed_places(old.child(key), new.child(key))
    elif new.is_list and new.elements():
        for index in range(max(len(old.elements()), len(new.elements()))):
            yield from _changed_places(old.child(index), new.child(index))
    elif old.plain() != new.plain() or bool(old.unknown) != bool(new.unknown):
        yield new.place


class _Blame:
    """Finds the findings whose edits may be behind a change."""

    def __init__(self, cured: list[Finding], tree: FileTree) -> None:
        self._tree = tree
        self._by_address: dict[Address, list[Finding]] = defaultdict(list)
        self._by_file: dict[str, list[Finding]] = defaultdict(list)
        for finding in cured:
            for edit in finding.cure.edits:
                address = address_of(edit.slot.place, tree)
                self._by_address[address].append(finding)
                self._by_file[address[0]].append(finding)

    def touches(self, files: frozenset[str]) -> bool:
        return any(self._tree.resolve(path) in self._by_file for path in files)

    def asks_for(self, name: str, place: Place | None) -> bool:
        """Whether a rule wants this absent fact to be set at this place."""
        findings = self._by_address.get(address_of(place, self._tree), []) if place else []
        return any(not finding.subject.fact(name).value for finding in findings)

    def suspects(self, places: list[Place | None], files: frozenset[str]) -> list[Finding]:
        """Those with an edit at one of the places, or else in one of the files."""
        found = []
        for path, index, route in (address_of(place, self._tree) for place in places if place):
            for length in range(len(route) + 1):
                found += self._by_address.get((path, index, route[:length]), [])
        found = found or [each for path in sorted(files) for each in self._by_file.get(self._tree.resolve(path), [])]
        return list({id(finding): finding for finding in found}.values())
