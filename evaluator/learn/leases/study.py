"""Renders a chart's roles and workloads with each value that may bear on a lock."""

import re
from functools import partial
from typing import Any

from ...charts.leases import paths_in
from ...errors import Unreadable
from ...helm.references import References
from ...helm.run import HelmFailure, HelmUnavailable
from ...knowledge.conventions import matches
from ...knowledge.expression import compiled, values_path
from ...knowledge.leases import DEFAULTS, GRANT
from ...knowledge.versioned import Spec
from ..lab.bench import RELEASE, Bench
from ..lab.changes import UNSET, Changes, Path, combined, is_beneath, value_at, with_value
from ..lab.chart import Chart, TemplateFile
from ..lab.whole import Whole
from ..memo import Memo, inputs_of
from ..workloads.aspects import objects_in
from ..workloads.knobs import KINDS
from .fitting import NAMESPACE_MARK, RELEASE_MARK, VALUE_MARK, Fit, Trial, grants_in
from .observed import Lines, Object, lines_of, name_of

_RBAC = re.compile(r"^[ -]*kind: .*(Role|Lease)|^(rules|roleRef):", re.M)
_TELLING_LINE = re.compile(r"(?im)^.*(?:account|namespace|leader|elect(?!or)|lease(?!\.)|lock|fullname|^  name:).*$")
_EVERY_RIGHT = {"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]}
_BORDER = "kind: Border"
_Identity = tuple[int, int]
"""The position of a workload's template, and its own among those that this makes."""
_Outcome = dict[_Identity, tuple[str, Lines]]
"""Each workload's name and lines."""


def leases_of(chart: Chart, makers: list[TemplateFile], whole: Whole, memo: Memo) -> Spec:
    """`makers` are the templates of its workloads. Gives a spec for each by its name, and the `defaults` they read."""
    found: Spec = {}
    for part in chart.parts:
        workloads = [each for each in makers if each.part is part]
        others = (each for each in chart.templates if each.part is part and not each.is_partial)
        roles = [each for each in others if _makes_roles(chart, each)] if workloads else []
        if roles:
            study = _Study(chart, workloads, roles)
            found |= memo.recall(study.inputs, partial(study.specs, whole))
    defaults: Spec = {}
    for path in sorted({path for spec in found.values() for path in _paths_read(spec)}):
        if (value := value_at(chart.defaults, path)) not in (None, "", [], {}):
            defaults = with_value(defaults, path, value)
    return found | {DEFAULTS: _without_nulls(defaults)} if defaults else found


def _without_nulls(data: Any) -> Any:
    is_map = isinstance(data, dict)
    return {key: _without_nulls(value) for key, value in data.items() if value is not None} if is_map else data


def _makes_roles(chart: Chart, template: TemplateFile) -> bool:
    if "openAPIV3Schema" in template.text or "/tests/" in template.path:
        return False
    if re.search(r"^kind:", template.text, re.M):
        return bool(_RBAC.search(template.text))
    return any(map(_RBAC.search, chart.references([template]).texts.values()))


def _paths_read(spec: Spec) -> list[Path]:
    paths = [(*spec["fullname"][:-1], key) for key in ("nameOverride", "fullnameOverride") if "fullname" in spec]
    for line in (each for each in spec.values() if isinstance(each, dict)):
        texts = [*line.get("unknownIf", ()), *(path for text in line.get("or", ()) for path in paths_in(text))]
        paths += [*map(values_path, texts), *(compiled(line["if"]).names if "if" in line else ())]
    return paths


class _Study:
    def __init__(self, chart: Chart, workloads: list[TemplateFile], roles: list[TemplateFile]) -> None:
        self._chart, self._part = chart, roles[0].part
        border = TemplateFile(self._part, "templates/opvitals-border.yaml", _BORDER)
        made = {each.path for each in workloads}
        self._templates = [each for each in roles if each.path not in made]
        self._templates += [each for workload in workloads for each in (border, workload)]
        of_roles, of_workloads = chart.references(roles), chart.references(workloads)
        self._options = _options(chart, of_roles, of_workloads)
        self._read_by_roles = of_roles.paths
        # Workloads change with most releases, and seldom in a line that matters here.
        telling = [_TELLING_LINE.findall(text) for _, text in sorted(of_workloads.texts.items())]
        self.inputs = ("leases", inputs_of(chart, of_roles, self._options), telling)

    def specs(self, whole: Whole) -> Spec:
        try:
            self._bench = Bench(self._chart, self._templates)
            return self._specs(whole)
        except HelmUnavailable:
            raise
        except HelmFailure:
            return {}

    def _specs(self, whole: Whole) -> Spec:
        base = whole.base
        from_base = self._tried([Trial(base), *self._each_change(base)])
        full, from_full = base, from_base
        # A switch may only act once another has brought its workload.
        for _ in range(2):
            if (fuller := self._everything_on(full, from_full)) != full:
                full, from_full = fuller, self._tried([Trial(fuller), *self._each_change(fuller)])
        by_helm = self._by_helm(whole, full) or self._by_helm(whole, base)
        if not from_full or from_full[0][0].path or not by_helm:
            return {}
        workloads = from_full[0][1]
        # Most charts leave their own name out if the release's holds it, and that name is in their workloads'.
        endings = sorted({name.removeprefix(f"{RELEASE_MARK}-") for name, _ in workloads.values()} - {RELEASE_MARK})
        usual = self._chart.name.lower()
        renamed = self._tried([Trial(full, (), name) for name in (usual, *(f"{each}-x" for each in endings))])
        usual_names = next((outcome for trial, outcome in renamed if trial.release == usual), {})
        untried = self._read_by_roles & self._options.keys() - {trial.path for trial, _ in (*from_base, *from_full)}
        in_pairs = self._tried(self._after_each_loss(from_full))
        specs = {}
        for identity, (name, lines) in workloads.items():
            fit = self._best_fit(name, lines, _of(identity, renamed))
            for each in _of(identity, from_full[1:]):
                fit.explain(*each)
            for path in untried:
                fit.doubt([GRANT], path)
            seen = _of(identity, [*renamed, *from_full, *from_base, *in_pairs])
            seen += [(by_helm[0], by_helm[1][name])] if name in by_helm[1] else []
            # What is wrong without any change is not blamed on one.
            for each in sorted(seen, key=lambda each: bool(each[0].path)):
                fit.check(*each)
            if identity in usual_names:
                specs[usual_names[identity][0]] = fit.spec
        return specs

    def _best_fit(self, workload: str, lines: Lines, renamed: list[tuple[Trial, Lines]]) -> Fit:
        words = workload.removeprefix(f"{RELEASE_MARK}-").split("-") if workload.startswith(RELEASE_MARK) else []
        names = [(self._part.route or (self._chart.name,))[-1], *("-".join(words[: n + 1]) for n in range(len(words)))]
        fits = (Fit(lines, self._chart.defaults, each) for each in (*([*self._part.route, n] for n in names), []))
        return min(fits, key=lambda fit: sum(len(fit.misses(*each)) for each in renamed))

    def _each_change(self, state: Changes) -> list[Trial]:
        options = ((path, option) for path, listed in self._options.items() for option in listed)
        changes = ((path, UNSET if state.get(path) == option else option) for path, option in options)
        return [Trial(combined(state, {path: value}), path) for path, value in changes]

    def _after_each_loss(self, tried: list[tuple[Trial, _Outcome]]) -> list[Trial]:
        """What one switch takes away, another may bring back."""
        usual = _shown(tried[0][1])
        losses = (trial for trial, outcome in tried if outcome.keys() == tried[0][1].keys() and _shown(outcome) < usual)
        pairs = ((loss, each) for loss in losses for each in self._each_change(loss.changes))
        return [each for loss, each in pairs if each.path != loss.path and isinstance(self._options[each.path][0], int)]

    def _everything_on(self, base: Changes, tried: list[tuple[Trial, _Outcome]]) -> Changes:
        """With a switch for each workload and each line that one can add."""
        if not tried or tried[0][0].path:
            return base
        full, usual = base, _shown(tried[0][1])
        had = set(usual)
        for trial, outcome in tried[1:]:
            now, value = _shown(outcome), trial.changes.get(trial.path)
            if (isinstance(value, int) or value in KINDS) and now > usual and not now <= had:
                full, had = combined(full, {trial.path: value}), had | now
        return full

    def _tried(self, trials: list[Trial]) -> list[tuple[Trial, _Outcome]]:
        """Without those that do not render."""
        releases = ({RELEASE: {"Name": each.release, "Namespace": NAMESPACE_MARK}} for each in trials)
        renders = self._bench.render([{**t.changes, **r} for t, r in zip(trials, releases, strict=True)])
        outcomes = {text: _outcome(text) for text in {render.text for render in renders if render.text}}
        found = ((trial, outcomes.get(render.text)) for trial, render in zip(trials, renders, strict=True))
        return [(trial, outcome) for trial, outcome in found if outcome is not None]

    def _by_helm(self, whole: Whole, changes: Changes) -> tuple[Trial, dict[str, Lines]] | None:
        """The whole chart as a user would render it, in which another part may grant more."""
        try:
            objects = list(objects_in(whole.render(changes, release=(RELEASE_MARK, NAMESPACE_MARK))))
        except HelmUnavailable:
            raise
        except (HelmFailure, Unreadable):
            return None
        workloads = (each for each in objects if each.get("kind") in KINDS)
        return Trial(changes), {name_of(each): lines_of(each, objects, NAMESPACE_MARK) for each in workloads}


def _shown(outcome: _Outcome) -> set[tuple[_Identity, str]]:
    texts = {key: {*grants_in(lines), *lines} for key, (_, lines) in outcome.items()}
    return {(key, text) for key in texts for text in texts[key] if not text.startswith(GRANT)}


def _of(identity: _Identity, tried: list[tuple[Trial, _Outcome]]) -> list[tuple[Trial, Lines]]:
    return [(trial, outcome[identity][1]) for trial, outcome in tried if identity in outcome]


def _outcome(render: str) -> _Outcome | None:
    try:
        groups: list[list[Object]] = [list(objects_in(text)) for text in render.split(_BORDER)]
    except Unreadable:
        return None
    objects = [each for group in groups for each in group]
    return {
        (template, position): (name_of(workload), lines_of(workload, objects, NAMESPACE_MARK))
        for template, group in enumerate(groups)
        for position, workload in enumerate(each for each in group if each.get("kind") in KINDS)
    }


def _options(chart: Chart, of_roles: References, of_workloads: References) -> dict[Path, list[Any]]:
    """What to try at each value."""
    telling = {path for path in of_workloads.paths if matches("lockKey", path[-1]) or "leader" in str(path).lower()}
    paths = of_roles.paths | telling
    options: dict[Path, list[Any]] = {}
    for path in sorted(paths):
        default = value_at(chart.defaults, path)
        parents = (value_at(chart.defaults, path[:depth]) for depth in range(1, len(path)))
        is_leaf = not any(is_beneath(other, path) and other != path for other in paths)
        is_bystander = any(matches("bystander", key) or key == "image" for key in path)
        if not is_leaf or not all(isinstance(each, dict | None) for each in parents):
            continue
        if is_bystander and not matches("lockKey", path[-1]):
            continue
        if isinstance(default, bool) or (default is None and matches("switchKey", path[-1])):
            options[path] = [True, False] if default is None else [not default]
        elif matches("replicasKey", path[-1]):
            options[path] = [1 if isinstance(default, int) and default > 1 else 2]
        elif path[-1] == "kind":
            options[path] = [KINDS[0] if default != KINDS[0] else KINDS[-1]]
        elif isinstance(default, list) or (default is None and "rule" in str(path).lower()):
            options[path] = [[_EVERY_RIGHT] if "rule" in str(path).lower() else [VALUE_MARK]]
        elif isinstance(default, dict):
            options[path] = [{VALUE_MARK: VALUE_MARK}]
        elif isinstance(default, str | None):
            literals = sorted(of_roles.literals.get(path, set()) - {default})
            options[path] = [VALUE_MARK, *literals]
    return options
