"""A lesson in the words of a profile: a chart's layout, and components for its images."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..knowledge.catalogue import Catalogue
from ..knowledge.conventions import matches
from ..knowledge.expression import compiled, values_path
from ..knowledge.ordinary import ordinary_chart
from ..knowledge.profile import Component
from ..knowledge.versioned import Spec
from ..knowledge.versions import parse_version
from ..kube.images import tag_in
from .daemonsets import elects, is_daemon_set, stands_for, usual_forms
from .lab.changes import Path, is_beneath, leaves, value_at, with_value
from .lab.chart import Chart
from .release import Lesson
from .workloads.aspects import PINNED
from .workloads.conditions import ALWAYS, all_of, spelt
from .workloads.roles import AGENT, CONTROLLER, OTHER, SERVER

_CUSTOM_RESOURCE = re.compile(r"^apiVersion: *[\w.-]+\.\w+(?<!k8s\.io)/", re.M)
_CONDITIONS = ("if", "unknownIf")
_NOT_SPECS = ("name", "image", "words", "ports", "flag", "unknown", "component")


class Layout:
    def __init__(self, lesson: Lesson, title: str, catalogue: Catalogue, insists: bool) -> None:
        """With `insists`, a chart in which nothing looks like a controller is taken to run one all the same."""
        self.lesson = lesson
        # DaemonSets come last, so that they take no name from the usual form of a controller.
        found = sorted(lesson.workloads, key=is_daemon_set)
        known = [_known(workload, lesson, catalogue) for workload in found]
        roles = [_role(workload, component, found) for workload, component in zip(found, known, strict=True)]
        if insists and CONTROLLER not in roles and SERVER not in roles:
            roles = [CONTROLLER if role == OTHER else role for role in roles]
        judged = [index for index, role in enumerate(roles) if role in (CONTROLLER, SERVER)]
        keys = _keys([found[index] for index in judged], lesson.chart.name)
        self.passed_over = [each for index, each in enumerate(found) if index not in judged]
        self.workloads = {key: found[index] for key, index in zip(keys, judged, strict=True)}
        self.roles = {key: roles[index] for key, index in zip(keys, judged, strict=True)}
        self._usual_forms = usual_forms(self.workloads)
        is_alone = len(keys) - len(self._usual_forms) == 1
        titles = {key: title if is_alone or key == lesson.chart.name else f"{title} {key}" for key in keys}
        self.components = {
            key: self._component(found[index], roles[index], titles[key])
            for key, index in zip(keys, judged, strict=True)
            if not known[index] and key not in self._usual_forms
        }

    def _component(self, workload: Spec, role: str, title: str) -> Spec:
        image = _telling_end(workload["image"], self.lesson.chart.name)
        component = {"title": title, "role": role, "images": [image] if image else []}
        if "DaemonSet" in repr(workload.get("kind")) or any(stands_for(w, workload) for w in self.lesson.workloads):
            component["inDaemonSet"] = role
        rivals = (each for each in self.lesson.workloads if each is not workload and not is_daemon_set(each))
        others = [each for each in rivals if each["image"] == workload["image"]]
        if others:
            component["container"] = workload["containerName"]
        twins = [each for each in others if each["containerName"] == workload["containerName"]]
        if argument := _telling_argument(workload["words"], [word for each in twins for word in each["words"]]):
            component["argument"] = argument
        return component

    @property
    def spec(self) -> Spec:
        lesson = self.lesson
        workloads = {
            key: _for_the_profile(workload, self.components.get(key, {})) | {"component": self._usual_forms.get(key)}
            for key, workload in self.workloads.items()
        }
        spec: Spec = without_blanks({"workloads": workloads, "crds": lesson.shipping, "ignored": lesson.ignored})
        rest: Spec = without_blanks({"defaults": _defaults(spec, lesson.chart), "unlearned": self._unlearned()})
        return spec | rest

    def _unlearned(self) -> Spec:
        """What else the chart may run, each with the condition under which it does."""
        chart = self.lesson.chart
        parts = {f"its template {path}": ALWAYS for path in self.lesson.unlearned}
        has_pods = any("containers:" in template.text for template in chart.templates)
        # Its release may generate them.
        if not has_pods and not self.lesson.origin.startswith("package") and not _is_only_resources(chart):
            parts["any workload that it has"] = ALWAYS
        for missing in chart.missing.values():
            names = list(map(spelt, missing.switch.conditions))
            if missing.switch.is_on(chart.defaults):
                test = all_of([f"{name} != `false`" for name in names])
            else:
                test = " || ".join(f"{name} == `true`" for name in names)
            ordinary = ordinary_chart(missing.name, missing.repository)
            if not matches("crdChart", missing.name) and not ordinary:
                parts[f"its dependency {missing.name}"] = test
        return parts


def _telling_argument(words: list[str], of_twins: list[str]) -> str:
    """The word that tells a container from others with the same image and name. Empty if there is none."""
    own = [word for word in words if word not in of_twins] if of_twins else []
    flags = {word.partition("=")[0] for word in of_twins}
    # A subcommand tells them apart best, and then a flag that the other has with another value.
    return min(own, key=lambda word: (word.startswith("-"), word.partition("=")[0] not in flags, len(word)), default="")


def _is_only_resources(chart: Chart) -> bool:
    """It holds CRDs, or resources for another chart's controller."""
    has_image = any(key in ("image", "repository") for path, _ in leaves(chart.defaults) for key in path)
    has_resources = any(_CUSTOM_RESOURCE.search(template.text) for template in chart.templates)
    return matches("crdChart", chart.name) or (has_resources and not has_image)


def _known(workload: Spec, lesson: Lesson, catalogue: Catalogue) -> Component | None:
    """The component that its image already has, unless that is only what this product taught us before."""
    found = catalogue.component(workload["image"], workload["containerName"], lambda: workload["words"])
    if not found or found.is_curated or found.profile.name != lesson.product:
        return found
    is_this_charts = any(found in each.components.values() for each in catalogue.charts(lesson.chart.name))
    return found if "isBundled" in workload and not is_this_charts else None


def _role(workload: Spec, known: Component | None, workloads: list[Spec]) -> str:
    role: str = known.at(None).role if known else workload["role"]
    if not is_daemon_set(workload):
        return role
    if known:
        return AGENT if known.is_agent_in_daemon_set else role
    return role if elects(workload) or any(stands_for(workload, each) for each in workloads) else AGENT


def _keys(workloads: list[Spec], chart: str) -> list[str]:
    """Short names that stay the same from release to release."""

    def short(name: str) -> str:
        return re.sub(rf"^({re.escape(chart.lower())}(-|$))+", "", name)

    names = [short(each["name"]) or short(each["containerName"]) or chart for each in workloads]
    counts = Counter(names)
    pairs = zip(names, workloads, strict=True)
    keys = [name if counts[name] == 1 or not w["position"] else f"{name}-{w['containerName']}" for name, w in pairs]
    return [key if key not in keys[:index] else f"{key}-{index + 1}" for index, key in enumerate(keys)]


def _telling_end(repository: str, chart: str) -> str:
    """The end of an image's path that mirrors keep. Empty for a name that anyone may use, such as `manager`."""
    parts = repository.split("/")
    has_registry = len(parts) > 1 and re.search("[.:]", parts[0])
    if has_registry:
        parts = [part for part in parts[1:] if part != "library"]
    if not re.fullmatch(r"[\w./-]+", repository) or (len(parts) == 1 and not _is_own_name(parts[0], chart)):
        return ""
    return "/".join(parts[-2:])


def _is_own_name(image: str, chart: str) -> bool:
    return chart in image and not matches("anyonesImage", image)


def _for_the_profile(workload: Spec, component: Spec) -> Spec:
    kept = {key: value for key, value in workload.items() if key not in ("role", "containerName", "isBundled")}
    container = kept.get("container")
    is_plain = isinstance(container, str) and not container.startswith(".")
    if not is_plain:
        # Its usual name comes last, and tells the component.
        sources = container if isinstance(container, list) else [container]
        paths = [each for each in sources if str(each).startswith(".")]
        kept["container"] = [*paths, workload["containerName"]] if paths else workload["containerName"]
    # No curated component is told by a flag's value, and those change often.
    return kept | {
        "position": workload["position"] or None,
        "words": [w for w in workload["words"] if "=" not in w or w == component.get("argument")],
    }


def without_blanks(data: Any) -> Any:
    if isinstance(data, list):
        return list(map(without_blanks, data))
    if not isinstance(data, dict):
        return data
    kept = {key: without_blanks(value) for key, value in data.items()}
    return {key: value for key, value in kept.items() if value not in (None, "", [], {})}


def _defaults(spec: Spec, chart: Chart) -> Spec:
    """Only those that the layout reads."""
    read = Counter(_paths_in({key: spec.get(key) for key in ("workloads", "crds")}))
    defaults: Spec = {}
    for path in sorted(read):
        value = value_at(chart.defaults, path)
        if value is not None and not any(is_beneath(path, other) and other != path for other in read):
            defaults = with_value(defaults, path, value)
    # These change with every release, and say nothing more than the release does.
    for workload in spec.get("workloads", {}).values():
        tag, digest = (values_path(s) if isinstance(s := workload.get(key), str) else () for key in ("tag", "digest"))
        if tag and str(parse_version(tag_in(str(value_at(defaults, tag))))) == chart.parts[0].app_version:
            defaults = with_value(defaults, tag, None)
        if digest and value_at(defaults, digest):
            defaults = with_value(defaults, digest, PINNED)
    return defaults


def _paths_in(spec: Any) -> Iterator[Path]:
    if isinstance(spec, str) and spec.startswith("."):
        yield values_path(spec)
    elif isinstance(spec, list):
        for item in spec:
            yield from _paths_in(item)
    elif isinstance(spec, dict):
        for key, value in spec.items():
            if key in _CONDITIONS:
                yield from compiled(value).names
            elif key not in _NOT_SPECS:
                yield from _paths_in(value)
