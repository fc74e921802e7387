"""The Applications of an ApplicationSet. What its generators do not spell out stays unknown."""

from ..kube.manifest import Manifest
from ..patterns import regex
from ..syntax.templates import has_actions
from ..tree.node import Node

APPLICATION_SET = ("argoproj.io", "ApplicationSet")
_PARAMETER = regex(r"\{\{-?\s*\.?([\w.-]+)\s*-?\}\}")


def applications(manifest: Manifest) -> list[Manifest]:
    spec = manifest.node.child("spec")
    template = spec.child("template")
    if spec.child("templatePatch").present:
        template = template.blurred("templatePatch may change it")
    parameter_sets = [found for generator in spec.child("generators").elements() for found in _parameters(generator)]
    return [
        manifest._replace(kind="Application", node=_filled(template, parameters))
        for parameters in parameter_sets or [{}]
    ]


def _parameters(generator: Node) -> list[dict[str, Node]]:
    if generator.child("list").present:
        return [_flattened(element) for element in generator.get("list", "elements").elements()]
    if generator.child("matrix").present:
        first, second = (_parameters(generator.get("matrix", "generators", index)) for index in (0, 1))
        if len(first) * len(second) <= 10_000:
            return [{**one, **other} for one in first for other in second]
    if generator.child("merge").present:
        base, *overrides = [_parameters(each) for each in generator.get("merge", "generators").elements()] or [[]]
        # Which elements an override meets is not known, so what it sets otherwise is unknown too.
        others = [parameters for each in overrides for parameters in each]
        return [
            {key: value for key, value in one.items() if all(_agree(value, other.get(key)) for other in others)}
            for one in base
        ]
    return [_flattened(generator.get(*generator.names()[:1], "values"), "values.")]


def _agree(value: Node, other: Node | None) -> bool:
    return other is None or other.text == value.text


def _flattened(element: Node, prefix: str = "") -> dict[str, Node]:
    found = {}
    for key, value in element.items():
        found.update(_flattened(value, f"{prefix}{key}.") if value.is_map else {prefix + key: value})
    return found


def _filled(node: Node, parameters: dict[str, Node]) -> Node:
    if not parameters or (node.unknown and not node.text):
        return node
    if node.is_map:
        return node.with_parts({key: _filled(child, parameters) for key, child in node.items()})
    if node.is_list:
        return node.with_parts([_filled(child, parameters) for child in node.elements()])
    if not has_actions(node.text):
        return node
    if (whole := _PARAMETER.fullmatch(node.text)) and whole[1] in parameters:
        return parameters[whole[1]]
    # A filled-in block of YAML no longer lines up with its file, so its parameters stay unknown.
    if "\n" in node.text:
        return node
    text = _PARAMETER.sub(lambda match: parameters[match[1]].text if match[1] in parameters else match[0], node.text)
    return Node(text, node.place, node.origin)
