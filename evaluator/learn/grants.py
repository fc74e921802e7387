"""What a chart's roles grant with its default values."""

import re
from functools import partial

from ..errors import Unreadable
from .lab.bench import Bench
from .lab.chart import Chart, TemplateFile
from .lab.whole import Whole
from .memo import Memo, inputs_of
from .workloads.aspects import maps_in, objects_in

_ROLE = re.compile(r"^kind: .*Role(?!Binding)|^rules:", re.M)


def grants_of(chart: Chart, whole: Whole, memo: Memo) -> dict[str, str]:
    """The verbs, by `group/resource`."""
    verbs: dict[str, set[str]] = {}
    for part in chart.parts:
        templates = [each for each in chart.templates if each.part is part and not each.is_partial]
        templates = [each for each in templates if _ROLE.search(each.text)]
        if templates:
            references = chart.references(templates)
            inputs = ("grants", inputs_of(chart, references, set().union(*references.conditions) | references.whole))
            for resource, verb in memo.recall(inputs, partial(_rendered, chart, templates, whole)):
                verbs.setdefault(resource, set()).add(verb)
    return {resource: " ".join(sorted(verbs[resource])) for resource in sorted(verbs)}


def _rendered(chart: Chart, templates: list[TemplateFile], whole: Whole) -> list[tuple[str, str]]:
    (render,) = Bench(chart, templates).render([whole.base])
    try:
        roles = [each for each in objects_in(render.text) if each.get("kind") in ("Role", "ClusterRole")]
    except Unreadable:
        return []
    # Other objects have rules too, and a role that is only aggregated is for people.
    roles = [role for role in roles if "aggregate-to-" not in str(role.get("metadata"))]
    return [
        (f"{group}/{resource}", verb)
        for role in roles
        for rule in maps_in(role.get("rules"))
        for group in _texts(rule.get("apiGroups"))
        for resource in _texts(rule.get("resources"))
        for verb in _texts(rule.get("verbs"))
    ]


def _texts(data: object) -> list[str]:
    return [each for each in data if isinstance(each, str)] if isinstance(data, list) else []
