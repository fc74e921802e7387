"""A chart's CRDs, and how it ships them."""

import json
import re
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from typing import Any

from ..knowledge.fingerprints import api_versions, fingerprint
from ..knowledge.versioned import Spec
from ..kube.manifest import CRD, manifests_in
from ..syntax.document import Source
from ..syntax.stream import parse
from .lab.actions import ACTION
from .lab.bench import Bench
from .lab.changes import Changes, Path, combined, value_at
from .lab.chart import Chart, Part, TemplateFile
from .lab.references import References
from .lab.whole import Whole
from .memo import Memo, inputs_of
from .workloads.aspects import maps_in
from .workloads.conditions import ALWAYS, spelt

_KIND = re.compile(rf"^[ -]*kind: *[\"']?{CRD[1]}", re.M)
_SIZE_STEP = 100


class Crds:
    def __init__(self, chart: Chart, whole: Whole, memo: Memo) -> None:
        self._chart = chart
        self._whole = whole
        self._memo = memo
        self.shapes: dict[str, Spec] = {}
        """By name. `fields` is the key under which the memo holds the CRD's fields."""
        shippings = [self._of_part(part) for part in chart.parts]
        self.shipping: Spec | None = next(filter(None, shippings), None)
        """As a profile gives it; None if no CRD was found."""

    def _of_part(self, part: Part) -> Spec | None:
        files = [self._chart.files[path] for path in self._chart.crd_files(part)]
        in_folder = [self._memo.recall(sha256(data).hexdigest(), partial(self._in_file, data)) for data in files]
        self.shapes |= {name: shape for shapes in in_folder for name, shape in shapes.items()}
        if templated := self._of_templates(part):
            return templated
        if not any(in_folder):
            return None
        switches = [f".{spelt(path)}" for switch in part.switches[-1:] for path in switch.conditions[:1]]
        is_set = switches and value_at(self._chart.defaults, part.switches[-1].conditions[0]) is not None
        # What a hook does to them cannot be seen in a render.
        upgraded = ALWAYS if any(map(_may_apply_crds, self._chart.templates)) else None
        return {"ship": "folder", "switch": switches if is_set else None, "upgradedIf": upgraded}

    def _of_templates(self, part: Part) -> Spec | None:
        chart = self._chart
        templates = [each for each in chart.templates if each.part is part and _may_make_crds(each)]
        if not templates:
            return None
        outlines = [each._replace(text=_outline(each.text)) for each in templates]
        references = References(chart, outlines)
        flags = [path for path in sorted(references.paths) if isinstance(value_at(chart.defaults, path), bool | None)]
        found = self._memo.recall(
            ("switches", inputs_of(chart, references, flags), self._data(templates)),
            partial(self._switches, outlines, references, flags),
        )
        if found is None:
            return None
        on: Changes = {tuple(path): True for path in found[:1]}
        for template in templates:
            inputs = ("crds", template.name, template.text, list(on), self._data([template]))
            self.shapes |= self._memo.recall(inputs, partial(self._in_template, template, on))
        return {"ship": "templates", "switch": [f".{spelt(tuple(path))}" for path in found]}

    def _data(self, templates: list[TemplateFile]) -> list[str]:
        """Of the files that the templates may read."""
        if not any(".Files" in each.text for each in templates):
            return []
        return [sha256(data).hexdigest() for data in self._chart.files.values() if CRD[1].encode() in data]

    def _switches(self, outlines: list[TemplateFile], references: References, flags: list[Path]) -> list[Path] | None:
        """The values of which any turns the CRDs on. None if nothing does."""
        bench = Bench(self._chart, outlines)
        tested = {path for condition in references.conditions for path in condition}
        flags = sorted((path for path in flags if path in tested), key=lambda path: "crd" not in spelt(path).lower())

        def turning(start: Changes, value: bool) -> list[Path]:
            renders = bench.render([combined(start, {path: value}) for path in flags])
            sound = (
                (path, each)
                for path, each in zip(flags, renders, strict=True)
                if not each.is_refused and not each.error
            )
            return [path for path, each in sound if bool(_KIND.search(each.text)) == value]

        base = self._whole.base
        if not _KIND.search(bench.render([base])[0].text):
            return turning(base, True) or None
        off = turning(base, False)[:1]
        others = turning(combined(base, {off[0]: False}), True) if off else []
        # Where the CRDs are on unless a value is false, its absence would be taken for off.
        return list(dict.fromkeys(off + others)) if off and value_at(self._chart.defaults, off[0]) else []

    def _in_template(self, template: TemplateFile, on: Changes) -> dict[str, Spec]:
        (render,) = Bench(self._chart, [template]).render([combined(self._whole.base, on)])
        return self._in_file(render.text.encode())

    def _in_file(self, data: bytes) -> dict[str, Spec]:
        documents = parse(Source("", data.decode("utf-8-sig", "replace"))).documents
        for document in documents:
            document.complete()
        crds = (manifest for manifest in manifests_in(documents) if manifest.is_a(*CRD))
        return {crd.name: self._shape(crd.node.plain()) for crd in crds if api_versions(crd.node.glance("spec"))}

    def _shape(self, crd: dict[str, Any]) -> Spec:
        versions = api_versions(crd["spec"])
        schemas = {name: schema for name, (_, schema) in versions.items()}
        digest = fingerprint(schemas)
        self._memo.recall(("fields", digest), lambda: [f for name in schemas for f in _fields(schemas[name], name)])
        stored = (each.get("name") for each in maps_in(crd["spec"].get("versions")) if each.get("storage"))
        size = len(json.dumps(crd, separators=(",", ":"), ensure_ascii=False).encode())
        return {
            "kind": value_at(crd, ("spec", "names", "kind")),
            "served": [name for name, (is_served, _) in versions.items() if is_served],
            "unserved": [name for name, (is_served, _) in versions.items() if not is_served],
            "storage": next(stored, next(iter(versions))),
            "bytes": round(size / _SIZE_STEP) * _SIZE_STEP,
            "hash": digest,
        }


def field_changes(old: Spec, new: Spec, memo: Memo) -> Spec:
    """Only the topmost field of a block that comes or goes."""
    before, after = (set(memo.recall(("fields", shape["hash"]), list)) for shape in (old, new))

    def topmost(fields: set[str]) -> list[str]:
        return sorted(field for field in fields if field.rpartition(".")[0] not in fields)

    return {"added": topmost(after - before), "removed": topmost(before - after)}


def _fields(schema: Any, name: str) -> Iterator[str]:
    yield name
    while isinstance(schema, dict):
        properties = schema.get("properties")
        for key, child in properties.items() if isinstance(properties, dict) else ():
            yield from _fields(child, f"{name}.{key}")
        schema = schema.get("items") or schema.get("additionalProperties")


def _may_make_crds(template: TemplateFile) -> bool:
    if template.is_partial or ("containers:" in template.text[:20_000] and not _KIND.search(template.text)):
        return False
    reads_files = ".Files" in template.text and "crd" in f"{template.path} {template.text}".lower()
    return bool(_KIND.search(template.text)) or (reads_files and "kind:" not in template.text)


def _may_apply_crds(template: TemplateFile) -> bool:
    return "kind: Job" in template.text and "crd" in f"{template.path} {template.text}".lower()


def _outline(text: str) -> str:
    """The template's logic, without the megabytes of schema between its actions."""
    parts, end = [], 0
    for action in ACTION.finditer(text):
        parts += [f"\nkind: {CRD[1]}\n" if _KIND.search(text, end, action.start()) else "\n", action[0]]
        end = action.end()
    return "".join([*parts, f"\nkind: {CRD[1]}\n" if _KIND.search(text, end) else ""])
