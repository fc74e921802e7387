"""A GitRepo names folders of bundles. Those in this repository are read wherever they lie."""

from collections.abc import Iterable

from ...kube.gap import REMOTE_BASE, Thing
from ...kube.manifest import Manifest
from ...kube.release import split_reference
from ..kustomize.build import Kustomize
from ..source import Applied
from .bundle import FILE_NAMES, GROUP

KIND = (GROUP, "GitRepo")


def applied(repository: Manifest, kustomize: Kustomize) -> Iterable[Applied]:
    reader, spec = kustomize.reader, repository.node.child("spec")
    name = split_reference(spec.child("repo").text)[1].removesuffix(".git") or repository.name
    paths = spec.child("paths").elements() + [each.child("base") for each in spec.child("bundles").elements()]
    roots = reader.roots_for(repository.place.path)
    for path in paths or [spec.child("repo")]:
        text = path.text.strip("./") if paths else ""
        # Every repository has a root, so that path is only taken for this one's if a bundle lies there.
        patterns = [text] if text else FILE_NAMES
        if not any(reader.workspace.walker.glob(root, pattern) for root in roots for pattern in patterns):
            reason = f"the bundles in {text or 'the root'} of {name} are not in view"
            reader.unchecked(Thing(REMOTE_BASE, name, repository.site), reason, path, "scan that repository too")
    return ()
