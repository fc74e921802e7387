"""Which objects a kustomize patch is aimed at. The rules are those of Select in kustomize's api/resmap."""

from ...kube.manifest import Manifest
from ...kube.selectors import all_of, satisfies_text
from ...namedtuples import NamedTuple
from ...patterns import regex, search_in_time
from ...syntax.scalars import as_text
from ...syntax.templates import placeholder
from ...tree.node import Node

_SPECIAL = frozenset("\\*+?()[]{}|^$")
_NAMES = regex(r"\(([\w|-]+)\)|([\w|-]+)")


class Target(NamedTuple):
    """What is empty matches everything."""

    kind: str = ""
    group: str = ""
    version: str = ""
    name: str = ""
    namespace: str = ""
    labels: str = ""
    annotations: str = ""
    is_implied: bool = False
    """A patch that names its own target may use any name that the object has had, and not only the first or last."""

    @property
    def exact_name(self) -> str:
        """Empty if the name is a pattern."""
        return self.name if _SPECIAL.isdisjoint(self.name) else ""

    def selects(self, manifest: Manifest) -> bool | None:
        """None if that cannot be told."""
        if (is_its_kind := _fits(self.kind, manifest.kind)) is False:
            return False
        group, _, version = manifest.api_version.rpartition("/")
        verdicts = [is_its_kind, _fits(self.group, group), _fits(self.version, version)]
        verdicts += [self._is_named(manifest), self._is_in_namespace(manifest)]
        for section, selector in (("labels", self.labels), ("annotations", self.annotations)):
            if selector and False not in verdicts:
                verdicts.append(satisfies_text(manifest.node.get("metadata", section), selector))
        return all_of(verdicts)

    def _is_named(self, manifest: Manifest) -> bool | None:
        verdict = fits_any(self.name, self._eligible(manifest.names) if manifest.is_written else manifest.names)
        if verdict is False and not manifest.is_written and manifest.node.get("metadata", "name").unknown:
            return None
        return verdict

    def _is_in_namespace(self, manifest: Manifest) -> bool | None:
        # Whether a chart writes the namespace into its output is not known.
        if not manifest.is_written:
            return True
        return fits_any(
            self.namespace, tuple(namespace or "default" for namespace in self._eligible(manifest.namespaces))
        )

    def _eligible(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return names if self.is_implied or len(names) < 3 else (names[0], names[-1])


def target_from(spec: Node) -> Target:
    written = spec.plain() if spec.is_map else {}
    keys = ("kind", "group", "version", "name", "namespace", "labelSelector", "annotationSelector")
    kind, group, version, name, namespace, labels, annotations = (str(written.get(key) or "") for key in keys)
    return Target(kind, group, version, name, namespace, labels, annotations)


def target_of(patch: Node) -> Target:
    """A strategic-merge patch without a target names its own."""
    return Target(
        kind=as_text(patch.glance("kind")),
        group=as_text(patch.glance("apiVersion")).rpartition("/")[0],
        name=as_text(patch.glance("metadata", "name")),
        namespace=as_text(patch.glance("metadata", "namespace")) or "default",
        is_implied=True,
    )


def fits_any(pattern: str, candidates: tuple[str, ...]) -> bool | None:
    if not pattern or pattern in candidates:
        return True
    verdicts = [_fits(pattern, candidate) for candidate in candidates]
    if True in verdicts:
        return True
    return None if None in verdicts else False


def _fits(pattern: str, actual: str) -> bool | None:
    if not pattern or pattern == actual:
        return True
    if _SPECIAL.isdisjoint(pattern):
        return False
    # Most patterns only list names, which spares importing an engine.
    if listed := _NAMES.fullmatch(pattern):
        return actual in (listed[1] or listed[2]).split("|")
    if placeholder(pattern) or len(pattern) > 10_000:
        return None
    try:
        return search_in_time(f"^(?:{pattern})$", actual[:253])
    except (TimeoutError, ValueError):
        return None
