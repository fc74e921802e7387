"""Client-side apply keeps a copy of each object in an annotation, and the API server limits an object's annotations.

Sources: GetModifiedConfiguration in kubernetes/kubectl pkg/util/apply.go, and ValidateAnnotationsSize in
kubernetes/apimachinery pkg/api/validation/objectmeta.go.
"""

import json
from typing import Any

LIMIT = 256 * 1024
WORTH_MEASURING = LIMIT * 3 // 4
"""A CRD with less text than this is taken to fit."""
SYNC_OPTIONS = "argocd.argoproj.io/sync-options"
"""The annotation with which one object asks Argo CD for another way."""
_LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
# Go writes these as \u003c and the like.
_ESCAPED = ("<", ">", "&", "\u2028", "\u2029")


def annotations_size(data: dict[str, Any]) -> int:
    """In bytes, once kubectl has added its own."""
    metadata = _as_map(data.get("metadata"))
    own = {key: value for key, value in _as_map(metadata.get("annotations")).items() if key != _LAST_APPLIED}
    copy = json.dumps(data | {"metadata": metadata | {"annotations": own}}, separators=(",", ":"), ensure_ascii=False)
    escapes = sum(copy.count(sign) * (6 - _size(sign)) for sign in _ESCAPED)
    return escapes + sum(_size(f"{key}{value}") for key, value in (own | {_LAST_APPLIED: f"{copy}\n"}).items())


def _as_map(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
