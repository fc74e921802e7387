"""Whether a line of a log and a finding speak of the same kind, field, flag or probe."""

import re
from collections.abc import Iterator

from ..facts.controller.build import Controller
from ..facts.crds.dating import table_of
from ..facts.fact import NOT_APPLICABLE, Subject
from ..knowledge.versions import parse_version
from ..namedtuples import NamedTuple
from ..tree.node import Node

_GROUP = r"(?P<group>[a-z0-9-]+(?:\.[a-z0-9-]+)+)"
# As the API server, client-go, controller-runtime, Helm, Flux and Argo CD write a kind or a CRD.
_FORMS = [
    rf'kind "(?P<kind>\w+)" in (?:version|group) "{_GROUP}',
    rf'(?:CustomResourceDefinition|customresourcedefinitions|CRD)\S{{0,30}}?[ /]"?(?P<kind>[a-z0-9]+)\.{_GROUP}',
    rf"\((?:get|post|put|patch) (?P<kind>[a-z0-9]+)\.{_GROUP}",
    rf'\b(?P<kind>[A-Z]\w{{1,62}})\.{_GROUP}"? ?(?:"[^"]*" is invalid|[,}}])',
    rf"(?:could not find (?:version \S+ of )?|group/version: ){_GROUP}/(?P<kind>[A-Z]\w+)?",
    rf"\b{_GROUP}/v\w+, Kind=(?P<kind>\w+)",
    r"\b(?P<kind>[A-Z]\w{1,62})/\S+ dry-run failed(?P<group>)",
]
_CRD = re.compile(r"[a-z0-9-]+(?:\.[a-z0-9-]+)+")
_FIELD = re.compile(r'unknown field "([^"]+)"|(\.[^\s:]{1,300}): field not declared')
_NO_MATCH = re.compile(r'no matches for kind "\w+"(?: in version "[^"/]+/(\w+)")?')
_PROBE = re.compile(r'(Liveness|Readiness|Startup) probe failed: Get "?https?://[^/\s]+:(\d+)(/[\w/.-]*)')
_ELECTION = re.compile(r"(?i)\blease\b|leader")


class Topic(NamedTuple):
    kind: str
    """In lower case, and perhaps in the plural. Either part may be empty."""
    group: str

    def is_kind(self, other: str) -> bool:
        return not self.kind or not other or _singular(self.kind) == _singular(other.lower())

    def is_crd(self, name: str) -> bool:
        plural, _, group = name.partition(".")
        return self.group in ("", group) and self.is_kind(plural)


def topic_in(line: str) -> Topic | None:
    match = next(filter(None, (re.search(form, line) for form in _FORMS)), None)
    return match and Topic((match["kind"] or "").lower(), match["group"])


def _singular(name: str) -> str:
    return re.sub(r"(ies|y|[es]+)$", "", name)


def names_something_else(line: str, subject: Subject) -> bool:
    """For a finding about one field, flag or feature gate."""
    if argument := subject.facts.get("argument.name"):
        return str(argument.value).lstrip("-") not in line
    fields = {(quoted or path).rpartition(".")[2] for quoted, path in _FIELD.findall(line)}
    field = subject.facts.get("field.path")
    return bool(field and fields and str(field.value).rpartition(".")[2] not in fields)


def cannot_have_written(line: str, subject: Subject) -> bool:
    """A controller without an election loses no lease, and a failed probe shows what it asked for."""
    if probe := _PROBE.search(line):
        container = subject.trees.get("container", Node())
        port, path = (container.get(f"{probe[1].lower()}Probe", "httpGet", key).text for key in ("port", "path"))
        named = (each for each in container.child("ports").elements() if port and each.child("name").text == port)
        port = next((each.child("containerPort").text for each in named), port)
        return (port.isdigit() and port != probe[2]) or (path.startswith("/") and path.partition("?")[0] != probe[3])
    return subject.facts.get("election.enabled", NOT_APPLICABLE).value is False and bool(_ELECTION.search(line))


def is_served_all_the_same(line: str, controller: Controller, installation: Subject) -> bool:
    """Whether the line misses a kind that the older CRDs, which the controller meets, do serve."""
    missed, topic = _NO_MATCH.search(line), topic_in(line)
    # It is one release, or `A to B`.
    release = parse_version(str(installation.fact("crds.release").value).partition(" ")[0])
    if not missed or not topic or not release or not controller.component:
        return False
    unserved = [text.partition(" ")[0] for text in installation.fact("crds.unserved").value or ()]
    shipped = table_of(controller.component.profile).shipped(release)
    crds = (crd for name, crd in shipped.items() if topic.is_crd(name) and name not in unserved)
    return any(not missed[1] or missed[1] in crd.served for crd in crds)


def is_about(topic: Topic, subject: Subject) -> bool:
    """By what the finding's own facts name."""
    if written := subject.trees.get("object"):
        group = written.child("apiVersion").text.rpartition("/")[0]
        return topic.group in ("", group) and topic.is_kind(written.child("kind").text)
    if kinds := subject.facts.get("kinds"):
        return any(map(topic.is_kind, kinds.value))
    return any(map(topic.is_crd, _crds_of(subject)))


def _crds_of(subject: Subject) -> Iterator[str]:
    lists = (fact.value for name, fact in subject.facts.items() if name.startswith("crds") and type(fact.value) is list)
    for text in (*(subject.names if subject.owner is None else ()), *(item for each in lists for item in each)):
        yield from _CRD.findall(str(text))


def brings(controller: Controller, topic: Topic) -> bool | None:
    """Whether the CRD is one of its product's or its chart's. None if those are not known."""
    crds = controller.component and controller.component.profile.crds
    bound = controller.bound
    shipped = list(bound.chart.crds_at(bound.versions[-1])) if bound else []
    if crds and topic.group in crds.groups:
        return True
    if shipped:
        return any(map(topic.is_crd, shipped))
    return False if crds and topic.group else None
