"""A second scan shows what an edit does to Kubernetes. This refuses those that may change the rest of Terraform."""

import os
import re
from collections.abc import Iterator
from typing import Any

from ..hcl.expr import Expr
from ..hcl.parse import Block
from ..hcl.values import Mark
from ..namedtuples import NamedTuple
from ..sources.terraform.survey import RESOURCES
from ..sources.terraform.written import Written
from .splice import Refused

_ENCODERS = (("yamlencode",), ("jsonencode",))


class _Owner(NamedTuple):
    block: Block
    attribute: str
    around: list[Expr]
    """The expressions that hold the place, the outermost first."""

    @property
    def is_input(self) -> bool:
        """Whether a variable's type has a say in its value."""
        return self.block.type in ("variable", "module", "") and not self.in_encoder

    @property
    def in_encoder(self) -> bool:
        return any(each.kind == "call" and each.names in _ENCODERS for each in self.around)


def check_replacement(document: Written, literal: Mark, is_retyped: bool) -> None:
    """Raises Refused."""
    owner = _owner(document, literal)
    if not owner:
        return
    if is_retyped and owner.is_input:
        raise Refused("the variable may only take a number")
    if owner.block.type == "resource" or owner.block is document.context.instance.block or owner.in_encoder:
        return
    own = owner.block.labels[0] if owner.block.type == "variable" else owner.attribute
    keys = (key.value.data for each in owner.around if each.kind == "object" for key in _key_of(each, literal))
    name = str([own, *keys][-1])
    mention = re.compile(rf'\.{re.escape(name)}(?![\w-])|\["{re.escape(name)}"\]')
    for block in _other_blocks(document, name):
        if mention.search(block.mark.source.text, block.mark.start, block.mark.end):
            raise Refused(f"{'.'.join(block.labels)} may use {name} too")


def check_addition(document: Written, brackets: Mark, new: Any) -> None:
    """Raises Refused."""
    owner = _owner(document, brackets)
    around = owner.around if owner else []
    encoders = [at for at, each in enumerate(around) if each.kind == "call" and each.names in _ENCODERS]
    if any(each.kind == "conditional" for each in around[encoders[-1] if encoders else 0 :]):
        raise Refused("it is in a conditional, whose two results must keep one type")


def _key_of(entries: Expr, place: Mark) -> Iterator[Any]:
    pairs = zip(entries.parts[::2], entries.parts[1::2], strict=True)
    return (key for key, value in pairs if key.value and _holds(value.mark, place))


def _holds(outer: Mark, inner: Mark) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _owner(document: Written, place: Mark) -> _Owner | None:
    path = place.source.path
    file = document.context.library.parsed(path) if path.endswith((".tf", ".tofu", ".tfvars")) else None
    for block in (file, *file.blocks) if file else ():
        for name, attribute in block.attributes.items():
            if attribute.mark.source.path == path and _holds(attribute.mark, place):
                around = [attribute.expression]
                while inner := next((each for each in around[-1].parts if _holds(each.mark, place)), None):
                    around.append(inner)
                return _Owner(block, name, around)
    return None


def _other_blocks(document: Written, word: str) -> Iterator[Block]:
    """The resources and remote modules that no scan judges, in the modules that have a part in this one."""
    context = document.context
    folders = {context.folder, *map(os.path.dirname, context.instance.files)}
    paths = (path for folder in sorted(folders) for path in context.library.module(folder).paths)
    files = (context.library.parsed(path) for path in paths if word in context.library.text(path))
    for block in (block for file in files if file for block in file.blocks if block.labels):
        source = block.attributes["source"].expression.value if "source" in block.attributes else None
        is_remote = block.type == "module" and not (source and str(source.data).startswith("."))
        is_foreign = block.type in ("resource", "data") and not block.labels[0].startswith(RESOURCES)
        if (is_remote or is_foreign) and block is not context.instance.block:
            yield block
