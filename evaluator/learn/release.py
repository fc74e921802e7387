"""Learns each release of one chart in turn."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from ..helm.run import HelmFailure, HelmUnavailable
from ..knowledge.ordinary import ordinary_chart
from ..knowledge.versioned import Spec
from ..knowledge.versions import Version
from ..namedtuples import NamedTuple
from ..syntax.scalars import as_text
from ..syntax.workspace import Progress
from .closed import closed_blocks
from .crds import Crds
from .fields import field_changes
from .grants import grants_of
from .keys import Keys, gone_from, likely_mistakes, retired
from .lab.bench import rewritten_defaults
from .lab.chart import Chart, TemplateFile
from .lab.whole import Whole
from .leases.study import leases_of
from .memo import Memo, inputs_of
from .workloads.roles import CONTROLLER, SERVER
from .workloads.study import Study
from .workloads.template import learn_template

_WORKLOAD = re.compile(r"^[ -]*kind: *(?:[\"']?(?:Deployment|StatefulSet|DaemonSet)\b|\{\{)", re.M)
_CRD = "kind: CustomResourceDefinition"
_DOCUMENT_START = re.compile(r"(?m)^(?=---)")


class Lesson(NamedTuple):
    """What was learned from one release."""

    chart: Chart
    product: str
    origin: str
    workloads: list[Spec]
    """Every container of its Deployments, StatefulSets and DaemonSets."""
    unlearned: dict[str, str]
    """Why a template could not be learned, by its path."""
    ignored: dict[str, str | bool]
    shipping: Spec | None
    state: Spec
    """Its CRDs, its grants, the blocks that its schema closes and its kubeVersion."""
    news: Spec
    """What it changes in fields and keys, if the release before it was learned with it."""
    keys: Keys
    leases: Spec

    @property
    def version(self) -> Version:
        return self.chart.version


class Learner:
    def __init__(self, product: str, given: dict[str, Any], memo: Memo, only_history: bool = False) -> None:
        """`given` are values without which the chart does not render. `only_history` leaves the workloads out."""
        self._product = product
        self._only_history = only_history
        self._given = given
        self._memo = memo
        self._previous: tuple[Keys, dict[str, Spec]] | None = None

    def learn(self, chart: Chart, origin: str, is_complete: bool, progress: Progress = lambda step: None) -> Lesson:
        """Give the oldest first. A copy from git is not complete: its release may add to it. Raises HelmFailure."""
        if chart.parts[0].metadata.get("type") == "library":
            raise HelmFailure("it is a library chart, which runs nothing; learn the charts that use it")
        chart.defaults = rewritten_defaults(chart)
        whole = Whole(chart, self._given)
        if is_complete:
            whole.check()
        keys = Keys(chart, whole)
        workloads, unlearned = ([], {}) if self._only_history else self._workloads(chart, whole, progress)
        progress("CRDs, roles and keys")
        crds = Crds(chart, whole, self._memo, self._product)
        judged = [each for each in workloads if each["role"] in (CONTROLLER, SERVER)]
        ignored = likely_mistakes(keys, judged) if is_complete and not unlearned else {}
        shapes = dict(sorted(crds.shapes.items()))
        state = {"crds": shapes, "grants": grants_of(chart, whole, self._memo), "closed": closed_blocks(chart)}
        kube_version = as_text(chart.parts[0].metadata.get("kubeVersion"))
        news = self._news(keys, shapes)
        self._previous = keys, shapes
        return Lesson(
            chart=chart,
            product=self._product,
            origin=origin,
            workloads=workloads,
            unlearned=unlearned,
            ignored=ignored,
            shipping=crds.shipping,
            state=state | {"kubeVersion": kube_version},
            news=news,
            keys=keys,
            leases=leases_of(chart, list(_makers_of_workloads(chart)), whole, self._memo),
        )

    def leases(self, chart: Chart) -> Spec:
        """Only that part of a lesson, which takes a small part of the time."""
        chart.defaults = rewritten_defaults(chart)
        return leases_of(chart, list(_makers_of_workloads(chart)), Whole(chart, self._given), self._memo)

    def _workloads(self, chart: Chart, whole: Whole, progress: Progress) -> tuple[list[Spec], dict[str, str]]:
        workloads, unlearned = [], {}
        for template in _makers_of_workloads(chart):
            progress(template.part.folder + template.path)
            study = Study(chart, template)
            inputs = ("workloads", inputs_of(chart, study.references, study.knobs.by_path), self._given)
            # An appVersion that is no version number is learned as a fixed tag, so it is an input too.
            odd_version = "" if template.part.app_version else template.part.metadata.get("appVersion")
            found = self._memo.recall((*inputs, odd_version), partial(_study, study, whole))
            if isinstance(found, str):
                unlearned[template.part.folder + template.path] = found
            else:
                workloads += [_with_its_tag(workload, template) for workload in found]
        return workloads, unlearned

    def _news(self, keys: Keys, shapes: dict[str, Spec]) -> Spec:
        if not self._previous:
            return {}
        old, before = self._previous
        altered = (name for name in shapes if name in before and before[name]["hash"] != shapes[name]["hash"])
        news: Spec = {"fields": {name: field_changes(before[name], shapes[name], self._memo) for name in altered}}
        if gone := gone_from(old.chart, keys.chart):
            inputs = ("retired keys", keys.chart.name, old.chart.version, keys.chart.version, list(gone))
            news["retired"] = self._memo.recall(inputs, partial(retired, old, keys, gone))
        return news


def _makers_of_workloads(chart: Chart) -> Iterator[TemplateFile]:
    for template in chart.templates:
        is_ordinary = template.part.route and ordinary_chart(as_text(template.part.metadata.get("name")))
        if template.is_partial or is_ordinary or "/tests/" in template.path:
            continue
        if _CRD in template.text:
            template = template._replace(text="".join(map(_without_schema, _DOCUMENT_START.split(template.text))))
        # A template that names its own kinds need not be followed into its includes.
        if _WORKLOAD.search(template.text) or not re.search(r"^kind:", template.text, re.M):
            text = "\n".join(chart.references([template]).texts.values())
            if _WORKLOAD.search(text) and re.search(r"containers\b", text):
                yield template


def _without_schema(document: str) -> str:
    """A workload may share its template with CRDs, which are too large to render hundreds of times."""
    if not re.search(rf"(?m)^{_CRD}", document):
        return document
    lines = document.splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith(" ") or "{{" in line or "}}" in line)


def _study(study: Study, whole: Whole) -> list[Spec] | str:
    """The workloads, or why there are none. That the chart as a whole does not render is an error."""
    base = whole.base
    try:
        return learn_template(study, whole, base)
    except HelmUnavailable:
        raise
    except HelmFailure as failure:
        return str(failure)


def _with_its_tag(workload: Spec, template: TemplateFile) -> Spec:
    """An empty tag stands for the chart's appVersion, which is not a subchart's."""
    if not template.part.route:
        return workload
    fallback = template.part.app_version or "unknown"
    return workload | {"isBundled": True, "tag": [workload["tag"], fallback] if workload["tag"] else fallback}
