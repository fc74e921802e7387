"""A chart's CRDs, and how it ships them."""

import json
import re
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from typing import Any

from ..helm.actions import ACTION
from ..helm.references import References
from ..knowledge.conventions import conventions, matches
from ..knowledge.fingerprints import api_versions, fingerprint
from ..knowledge.versioned import Spec
from ..kube.lastapplied import SYNC_OPTIONS
from ..kube.manifest import CRD, manifests_in
from ..syntax.document import Source
from ..syntax.stream import parse
from .fields import remember_fields
from .lab.bench import Bench
from .lab.changes import Changes, Path, combined, value_at
from .lab.chart import Chart, Part, TemplateFile
from .lab.whole import Whole
from .memo import Memo, inputs_of
from .workloads.aspects import maps_in
from .workloads.conditions import ALWAYS, spelt

_KIND = re.compile(rf"^[ -]*kind: *[\"']?{CRD[1]}", re.M)
_SIZE_STEP = 100


class Crds:
    def __init__(self, chart: Chart, whole: Whole, memo: Memo, product: str) -> None:
        self._product = product
        self._chart = chart
        self._whole = whole
        self._memo = memo
        self.shapes: dict[str, Spec] = {}
        """By name."""
        ways = [way for part in chart.parts for way in self._of_part(part)]
        self.shipping = _only_way(ways, chart)
        """Of its own CRDs, as a profile gives it; None if none was found."""

    def _of_part(self, part: Part) -> Iterator[Spec]:
        files = [self._chart.files[path] for path in self._chart.crd_files(part)]
        found = [self._memo.recall(sha256(data).hexdigest(), partial(self._in_file, data)) for data in files]
        in_folder = {name: shape for shapes in found for name, shape in shapes.items()}
        if self._keep(in_folder, part):
            conditions = [path for switch in part.switches[-1:] for path in switch.conditions[:1]]
            switches = [f".{spelt(path)}" for path in conditions if value_at(self._chart.defaults, path) is not None]
            yield {"ship": "folder", "switch": switches}
        switches, in_templates = self._of_templates(part)
        if self._keep(in_templates, part):
            yield {"ship": "templates", "switch": switches}

    def _keep(self, shapes: dict[str, Spec], part: Part) -> bool:
        """Adds them to `shapes`, and tells whether any of them is the product's own."""
        is_ours = not part.route or matches("crdChart", part.route[-1])
        usual, shared = self._product if is_ours else part.route[-1], conventions()["sharedCrdGroups"]
        owners = {name: shared.get(name.partition(".")[2], usual) for name in shapes}
        for name, owner in owners.items():
            self.shapes[name] = shapes[name] | ({} if owner == self._product else {"bundledFrom": owner})
        return self._product in owners.values()

    def _of_templates(self, part: Part) -> tuple[list[str], dict[str, Spec]]:
        """Their switches, and the CRDs."""
        chart = self._chart
        templates = [each for each in chart.templates if each.part is part and _may_make_crds(each)]
        if not templates:
            return [], {}
        outlines = [each._replace(text=_outline(each.text)) for each in templates]
        references = chart.references(outlines)
        flags = [path for path in sorted(references.paths) if isinstance(value_at(chart.defaults, path), bool | None)]
        found = self._memo.recall(
            ("switches", inputs_of(chart, references, flags), self._data(templates)),
            partial(self._switches, outlines, references, flags),
        )
        if found is None:
            return [], {}
        on: Changes = {tuple(path): True for path in found[:1]}
        shapes: dict[str, Spec] = {}
        for template in templates:
            inputs = ("crds", template.name, template.text, list(on), self._data([template]))
            shapes |= self._memo.recall(inputs, partial(self._in_template, template, on))
        return [f".{spelt(tuple(path))}" for path in found], shapes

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
            """The flags that turn the CRDs on when they are true, or off when they are false."""
            renders = bench.render([combined(start, {path: value}) for path in flags])
            sound = ((path, each) for path, each in zip(flags, renders, strict=True) if each.is_sound)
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
        remember_fields(digest, schemas, self._memo)
        stored = (each.get("name") for each in maps_in(crd["spec"].get("versions")) if each.get("storage"))
        size = len(json.dumps(crd, separators=(",", ":"), ensure_ascii=False).encode())
        options = value_at(crd, ("metadata", "annotations", SYNC_OPTIONS))
        return {
            "kind": value_at(crd, ("spec", "names", "kind")),
            "served": [name for name, (is_served, _) in versions.items() if is_served],
            "unserved": [name for name, (is_served, _) in versions.items() if not is_served],
            "storage": next(stored, next(iter(versions))),
            "bytes": round(size / _SIZE_STEP) * _SIZE_STEP,
            "hash": digest,
            **({"syncOptions": options} if isinstance(options, str) else {}),
        }


def _only_way(ways: list[Spec], chart: Chart) -> Spec | None:
    """Where a chart has a second way, no switch is known to turn them off, and crds/ is not known to go stale."""
    if not ways:
        return None
    others = (each for each in chart.templates if _may_apply_crds(each) or _may_make_crds(each))
    if ways[0]["ship"] == "folder" and any(others):
        return {"ship": "folder", "upgradedIf": ALWAYS}
    return ways[0] if len(ways) == 1 else {"ship": ways[0]["ship"]}


def _may_make_crds(template: TemplateFile) -> bool:
    if template.is_partial or ("containers:" in template.text[:20_000] and not _KIND.search(template.text)):
        return False
    reads_files = ".Files" in template.text and "crd" in f"{template.path} {template.text}".lower()
    return bool(_KIND.search(template.text)) or (reads_files and not re.search(r"(?m)^kind:", template.text))


def _may_apply_crds(template: TemplateFile) -> bool:
    return "kind: Job" in template.text and "crd" in f"{template.path} {template.text}".lower()


def _outline(text: str) -> str:
    """The template's logic, without the megabytes of schema between its actions."""
    parts, end = [], 0
    for action in ACTION.finditer(text):
        parts += [f"\nkind: {CRD[1]}\n" if _KIND.search(text, end, action.start()) else "\n", action[0]]
        end = action.end()
    return "".join([*parts, f"\nkind: {CRD[1]}\n" if _KIND.search(text, end) else ""])
