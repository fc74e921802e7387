"""Terraform and OpenTofu. The language and its parser are only imported once a file shows a sign of Kubernetes."""

from ...errors import Unreadable
from ...knowledge.catalogue import Catalogue
from ...syntax.file import TERRAFORM, TERRAFORM_AS_JSON, is_terraform, passed_over
from ..reader import Reader
from ..request import Selection
from ..source import Evaluated, Source


def _has_sign(path: str, reader: Reader) -> bool:
    """Whether a file names one of our resources. It searches the bytes, since the file may not be text."""
    from .survey import RESOURCES

    try:
        data = reader.workspace.tree.read(path) if reader.workspace.bounds.contains(path) else b""
    except Unreadable:
        return False
    return any(word.encode() in data for word in RESOURCES)


def _evaluated(paths: list[str], selection: Selection, reader: Reader, catalogue: Catalogue) -> Evaluated:
    if not any(is_terraform(path) or path.endswith(TERRAFORM_AS_JSON) for path in paths):
        return Evaluated([], [], set())
    from .survey import Survey

    survey = Survey(paths, reader, catalogue)
    named = [path for path in selection.alone if path.endswith((".tf", ".tofu", ".tfvars"))]
    # An unreadable file that shows no sign of Kubernetes is passed over, and is no error.
    for path, file in reader.workspace.files.items():
        if file.errors and is_terraform(path) and path not in selection.alone and not _has_sign(path, reader):
            reader.workspace.files[path] = passed_over(path, f"not readable ({file.errors[0].cause})")
    if not survey.deploying and not named:
        return Evaluated([], [], set())
    from .roots import deployed

    return deployed(survey, named, reader)


SOURCE = Source(suffixes=TERRAFORM, evaluates=_evaluated)
