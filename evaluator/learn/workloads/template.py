"""What one template makes of the values, as the `workloads` of a profile."""

import re
from functools import partial

from ...helm.run import HelmFailure
from ...knowledge.conventions import matches
from ...knowledge.layout import ValueSpec
from ...knowledge.versioned import Spec
from ..lab.bench import Render, preludes
from ..lab.changes import Changes, value_at
from ..lab.whole import Whole
from .aspects import FIELDS, PRESENT, PROBES, Seen
from .checking import Checker, Evidence
from .conditions import ALWAYS, NEVER, reads_a_value, spelt
from .fitting import Fitter
from .knobs import MARKER, Knobs
from .modes import Mode, explore, shown_in
from .places import usual_keys
from .roles import roles_of
from .settings import as_path, settings_of
from .study import UNKNOWN, Identity, Outcome, Study, Subject

_SOURCE = re.compile(r"(?m)^---\n# Source: (.*)\n")


def learn_template(study: Study, whole: Whole, base: Changes) -> list[Spec]:
    """Raises HelmFailure."""
    (plain,) = study.rendered([base])
    if plain.error:
        raise HelmFailure(_why_not(study, plain.error))
    modes = explore(study, base)
    if usual := usual_keys(study.knobs, modes):
        study.knobs = Knobs(study.references, study.chart.defaults, study.template.part.route, usual)
        modes = explore(study, base)
    richest = max(modes, key=lambda mode: len(shown_in(mode.outcome)))
    if not richest.outcome.containers:
        return []
    renders = [(base, whole.default_render), (richest.changes, whole.if_it_renders(richest.changes))]
    real: Evidence = [(changes, study.read(Render(_part_of(text, study)))) for changes, text in renders if text]
    checker = Checker(study, base, modes, real)
    seen = _containers(modes, plain)
    fitters = [Fitter(study, modes, Subject(key, aspect)) for key in seen for aspect in _aspects(modes, key)]
    specs = study.run([partial(checker.confirmed, fitter) for fitter in fitters])
    roles = roles_of(seen, "\n".join(text for _, text in renders if text))
    workloads = []
    for key in sorted(seen, key=lambda key: (key[0], seen[key].position)):
        own = [(fitter, spec) for fitter, spec in zip(fitters, specs, strict=True) if fitter.subject.container == key]
        workloads.append(_described(seen[key], roles[key]) | _workload(study, modes, key, own))
    return workloads


def _containers(modes: list[Mode], plain: Outcome) -> dict[Identity, Seen]:
    """Each that some mode shows, as it looks with the default values or else in the first mode that has it."""
    seen: dict[Identity, Seen] = {}
    for mode in reversed(modes):
        seen |= mode.outcome.containers
    return {key: plain.containers.get(key, each) for key, each in seen.items()}


def _why_not(study: Study, error: str) -> str:
    if study.chart.missing and study.references.undefined:
        return f"it needs the dependencies {study.chart.missing_names}; run `helm dependency build`"
    return f"it does not render by itself: {error.rpartition('error calling include: ')[2][-300:]}"


def _part_of(render: str, study: Study) -> str:
    _, *parts = _SOURCE.split(render)
    texts = (text for source, text in zip(parts[::2], parts[1::2], strict=True) if source == study.template.name)
    return "\n---\n".join(texts)


def _aspects(modes: list[Mode], key: Identity) -> list[str]:
    """Settings keep the order in which they are rendered, since a later one wins."""
    looks = sorted((mode.outcome.containers[key].aspects for mode in modes if key in mode.outcome.containers), key=len)
    names = dict.fromkeys(name for aspects in reversed(looks) for name in aspects)
    return list(names)


def _described(seen: Seen, role: str) -> Spec:
    words = sorted({word.rpartition("/")[2] for word in seen.words if not MARKER.search(word)})
    described = {"name": seen.workload_name, "role": role, "image": seen.repository, "containerName": seen.name}
    return described | {
        "words": [word for word in words if re.fullmatch(r"[\w.=-]{1,40}", word)],
        "position": seen.position,
    }


def _workload(study: Study, modes: list[Mode], key: Identity, fitted: list[tuple[Fitter, ValueSpec]]) -> Spec:
    specs = {fitter.subject.aspect: spec for fitter, spec in fitted}
    workload = _presence(study, specs[PRESENT])
    for aspect in FIELDS:
        workload[aspect] = as_path(_vouched_for(study, modes, aspect, specs[aspect]))
    if workload["kind"] == "Deployment":
        del workload["kind"]
    if any(isinstance(specs[probe], str) or _holds_whole_probe(specs[probe]) for probe in PROBES):
        workload["ports"] = _ports(study, modes, key)
    for holder, name_key in (("args", "flag"), ("env", "name")):
        own = [(fitter, spec) for fitter, spec in fitted if fitter.subject.aspect.startswith(f"{holder} ")]
        workload[holder] = settings_of(study, own, name_key)
    return workload


def _presence(study: Study, spec: ValueSpec) -> Spec:
    doubts = []
    if spec == UNKNOWN:
        doubts, spec = [ALWAYS], True
    elif isinstance(spec, dict) and spec["then"] == UNKNOWN:
        doubts, spec = [spec["if"]], spec.get("else")
    tests = [*doubts, spec["if"] if isinstance(spec, dict) else ALWAYS if spec else NEVER]
    rewriting = study.chart.references(preludes(study.chart, study.template))
    # Whatever picks the values that a chart puts in place of its own may change anything.
    pickers = {path for each in rewriting.conditions for path in each if path not in rewriting.aliases}
    doubts += [spelt(path) for path in sorted(pickers) if not isinstance(value_at(study.chart.defaults, path), dict)]
    return {"if": None if ALWAYS in tests else " || ".join(tests), "unknownIf": " || ".join(doubts)}


def _vouched_for(study: Study, modes: list[Mode], aspect: str, spec: ValueSpec) -> ValueSpec:
    """That no path was found does not show that the chart fixes a value. The template must say so."""
    text = "\n".join(study.references.texts.values())
    if aspect == "tag" and isinstance(spec, str) and not spec.startswith(".") and spec not in text:
        return UNKNOWN
    if aspect not in ("resources", *PROBES) or reads_a_value(spec):
        return spec
    if spec is None:
        is_seen = any(each.aspect == aspect for mode in modes for each in shown_in(mode.outcome))
        # A loop may spell a probe's key from its values.
        is_written = f"{aspect}:" in text or (aspect in PROBES and "}}Probe:" in text)
        return UNKNOWN if is_written and not is_seen else None
    sizes = re.findall(r"'(cpu|memory|\w+Seconds|failureThreshold)': '?([^',}]+)", repr(spec))
    is_spelt_out = all(re.search(rf"{key}: *[\"']?{re.escape(size)}\b", text) for key, size in sizes)
    return spec if is_spelt_out and aspect in text else UNKNOWN


def _holds_whole_probe(spec: ValueSpec) -> bool:
    if isinstance(spec, dict):
        return any(_holds_whole_probe(spec.get(key)) for key in ("then", "else", "merge"))
    return isinstance(spec, str | list)


def _ports(study: Study, modes: list[Mode], key: Identity) -> list[str] | None:
    """None if the values can add or rename one."""
    if any(matches("portsKey", path[-1]) for path in study.references.whole):
        return None
    outcomes = (outcome for mode in modes for outcome in (mode.outcome, *(trial.outcome for trial in mode.trials)))
    names = {name for outcome in outcomes if key in outcome.containers for name in outcome.containers[key].ports}
    return None if any(map(MARKER.search, names)) else sorted(filter(None, names))
