"""Rancher Fleet's bundles."""

from ...kube.manifest import CHART_ENTRY
from ..source import Source
from . import bundle, gitrepo, helm

SOURCE = Source(
    starts=dict.fromkeys(bundle.FILE_NAMES, bundle.in_file),
    applies={bundle.IN_FILE: bundle.applied, bundle.HELM_OP: bundle.applied, gitrepo.KIND: gitrepo.applied},
    declares={(bundle.GROUP, CHART_ENTRY): helm.releases},
)
