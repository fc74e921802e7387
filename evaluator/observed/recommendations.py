"""Usage over time, worked back from what the VerticalPodAutoscaler and Robusta's KRR recommend.

Both add a margin, and both recommend a fixed minimum for whatever uses less. That minimum is no measurement.
"""

from collections.abc import Iterator
from typing import Any

from ..kube.units import CPU, MEMORY
from .fields import at, maps_at, number_at, quantity_at, text_at
from .records import OomKill, Record, Use, Whose

_MI = 2**20
# The defaults of the recommender's flags: recommendation-margin-fraction and pod-recommendation-min-*.
_VPA_MARGIN = 1.15
_VPA_LEAST = {CPU: 0.025, MEMORY: 250 * _MI}
# KRR's defaults: memory_buffer_percentage, cpu_min_value and memory_min_value.
_KRR_BUFFER = 15
_KRR_LEAST = {CPU: 10, MEMORY: 100}
_KRR_UNITS = {CPU: 0.001, MEMORY: _MI}


def of_autoscaler(data: Any) -> Iterator[Use]:
    namespace, workload = text_at(data, "metadata", "namespace"), text_at(data, "spec", "targetRef", "name")
    containers = maps_at(data, "status", "recommendation", "containerRecommendations")
    for container in containers:
        whose = Whose(namespace, text_at(container, "containerName"), workload=workload)
        for unit, least in _VPA_LEAST.items():
            target = quantity_at(container, "uncappedTarget", unit) or quantity_at(container, "target", unit)
            # The containers of a pod share the minimum. One that was configured shows as a lower bound just as high.
            is_usual_minimum = abs(target * len(containers) / least - 1) < 0.05
            is_minimum = is_usual_minimum or (target < least and target == quantity_at(container, "lowerBound", unit))
            if target and not is_minimum:
                source = "by the VerticalPodAutoscaler's target, without its 15% margin"
                yield Use(whose, unit, target / _VPA_MARGIN, source, is_history=True)


def is_krr_report(data: Any) -> bool:
    scans = at(data, "scans")
    return type(scans) is list and all(at(each, "recommended") and at(each, "object") for each in scans)


def of_krr_report(data: Any) -> Iterator[Record]:
    buffer = number_at(data, "strategy", "settings", "memory_buffer_percentage") or _KRR_BUFFER
    margins = {CPU: 1, MEMORY: 1 + buffer / 100}
    for scan in maps_at(data, "scans"):
        about, recommended = scan["object"], scan["recommended"]
        whose = Whose(text_at(about, "namespace"), text_at(about, "container"), workload=text_at(about, "name"))
        for unit, usual in _KRR_LEAST.items():
            least = (number_at(data, "config", f"{unit}_min_value") or usual) * _KRR_UNITS[unit]
            request = number_at(recommended, "requests", unit, "value") or number_at(recommended, "requests", unit)
            if request and abs(request / least - 1) > 0.001:
                source = "at its peak in KRR's history" if unit == MEMORY else "in KRR's history"
                yield Use(whose, unit, request / margins[unit], source, is_history=True)
        if "OOMKill" in text_at(recommended, "info", MEMORY):
            yield OomKill(whose, number_at(about, "allocations", "limits", MEMORY))
