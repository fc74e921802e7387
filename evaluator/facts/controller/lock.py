"""Which lock a controller takes: as written, as its chart renders it, or by its program's default."""

from ...charts.leases import is_settled
from ...knowledge.binary import Binary, LockPart
from ...knowledge.conventions import conventions, matches
from ...knowledge.leases import NAMESPACE, UNSEEN
from ...namedtuples import NamedTuple
from ...syntax.document import Place, dotted
from ...tree.node import BINARY, CHART, WRITTEN
from ..fact import NEW_FLAG, NEW_VARIABLE, Fact, Facts, Slot, slot_of
from .container import Container, Setting
from .identity import has_scaffold_label
from .rights import Lock, namespace_of
from .settings import is_on, read, read_written, written_settings

NO_SIGN = "nothing says whether this binary elects a leader"
_OWN = "(own)"
_NOT_KNOWN = "{unknown}"


class _Part(NamedTuple):
    text: str = _NOT_KNOWN
    place: Place | None = None
    origin: str = BINARY
    setting: str = ""
    """How the user would set it, in words."""
    chart_key: str = ""

    @property
    def fact(self) -> Fact:
        if is_settled(self.text):
            return Fact(self.text, self.place, self.origin)
        return Fact(None, self.place, unknown="the files do not show it")


def lock_of(container: Container, binary: Binary) -> tuple[Lock, Facts]:
    election = binary.election
    if election:
        name = _by_profile(container, binary, election.lock_name)
        namespace = _by_profile(container, binary, election.lock_namespace)
    else:
        name, namespace = _by_convention(container, "lockName"), _by_convention(container, "lockNamespace")
        if not namespace.setting and _keeps_it_at_home(container):
            namespace = _Part(own_namespace(container))
    kind = _by_convention(container, "lockKind").text
    avoids_lease = kind in ("configmaps", "endpoints")
    needs_lease = "lease" in kind or (bool(election and election.needs_lease) and not avoids_lease)
    lock = Lock(name.text, namespace.text, needs_lease, avoids_lease, name.chart_key or namespace.chart_key)
    return lock, {
        "lock.name": name.fact,
        "lock.namespace": namespace.fact,
        "lock.name_setting": Fact(name.setting or None),
        "lock.namespace_setting": Fact(namespace.setting or None),
    }


def own_namespace(container: Container) -> str:
    manifest, chart = container.manifest, container.chart
    if chart:
        # Versions of kustomize differ in whether they move what a chart renders.
        is_moved = manifest.namespace != chart.release.namespace and bool(chart.release.namespace)
        return _NOT_KNOWN if is_moved else chart.rendering.text(NAMESPACE).text or _NOT_KNOWN
    return namespace_of(manifest) if manifest.is_written or manifest.part_of else _NOT_KNOWN


def _by_profile(container: Container, binary: Binary, parts: tuple[LockPart, ...]) -> _Part:
    for part in parts:
        modes = [is_on(read(container, each, binary, is_switch=True), False) for each in part.only_if]
        bars = [read(container, each, binary) for each in part.unless]
        if any(mode.unknown for mode in modes) or any(each.unknown for each in bars):
            break
        if all(mode.value for mode in modes) and all(each.text in (None, "", "false") for each in bars):
            return _as_set(container, binary, part)
    return _Part()


def _as_set(container: Container, binary: Binary, part: LockPart) -> _Part:
    setting = read(container, part.spelling, binary)
    is_the_users = setting.text is not None and setting.node.origin != CHART
    if not container.manifest.is_written and not container.manifest.part_of and not is_the_users:
        if setting.unknown or not container.chart:
            return _Part()
        if rendered := _from_chart(container, part, setting):
            return rendered
    elif setting.text or setting.unknown:
        return _written(container, setting, part)
    default = own_namespace(container) if part.default == _OWN else part.default or _NOT_KNOWN
    return _Part(default, setting.slot and setting.slot.place, BINARY, _in_words(container, setting.slot))


def _from_chart(container: Container, part: LockPart, setting: Setting) -> _Part | None:
    """None if the chart leaves it to the program."""
    assert container.chart
    for key in _keys(container, part):
        node = container.chart.rendering.text(key)
        slot = slot_of(node) or setting.slot
        if node.text or node.unknown:
            text = _NOT_KNOWN if node.unknown or node.text == UNSEEN else node.text
            return _Part(text, slot and slot.place, node.origin, _in_words(container, slot))
    return _Part() if setting.text else None


def _keys(container: Container, part: LockPart) -> list[str]:
    """Under which the learner keeps what the chart renders for it."""
    names = part.spelling.names
    flags = [f"--{names['flag'].lstrip('-')}"] if "flag" in names else []
    position = container.chart.position if container.chart else 0
    return [f"{position} {name}" for name in (*flags, names.get("env")) if name]


def _written(container: Container, setting: Setting, part: LockPart) -> _Part:
    words = _in_words(container, setting.slot) or setting.name
    if setting.node.get("fieldRef", "fieldPath").text == "metadata.namespace":
        return _Part(own_namespace(container), setting.node.place, WRITTEN, words)
    keys = (container.chart.rendering.key_for(each) for each in _keys(container, part) if container.chart)
    text = setting.text if setting.text and not setting.unknown and is_settled(setting.text) else _NOT_KNOWN
    return _Part(text, setting.node.place, setting.node.origin, words, next(filter(None, keys), ""))


def _by_convention(container: Container, pattern: str) -> _Part:
    for kind, name in reversed(list(written_settings(container))):
        if matches(pattern, name):
            setting = read_written(container, kind, name)
            if not container.manifest.is_written and setting.node.origin == CHART:
                return _Part(setting=name)
            if setting.text or setting.unknown:
                return _written(container, setting, LockPart())
    return _Part()


def _keeps_it_at_home(container: Container) -> bool:
    """What kubebuilder scaffolds does, unless it is told of some namespace."""
    if container.name not in conventions()["scaffold"]["containers"] or not has_scaffold_label(container.manifest):
        return False
    names = [name.lower() for _, name in written_settings(container)]
    is_hidden = container.hidden_arguments or container.flag("--config").text
    return not is_hidden and not any("namespace" in name and not name.startswith("pod") for name in names)


def _in_words(container: Container, slot: Slot | None) -> str:
    if not slot:
        return ""
    home = container.chart.release.home.route if container.chart else None
    route = slot.place.route
    key = route[len(home) :] if home is not None and route[: len(home)] == home else route
    if home is None or any(isinstance(each, int) for each in key):
        return slot.name
    return f"{slot.name} in {dotted(key)}" if slot.form in (NEW_FLAG, NEW_VARIABLE) else dotted(key)
