"""Argo CD's Applications and ApplicationSets."""

from ..source import Source
from . import application, applicationset, helm

SOURCE = Source(
    applies={application.KIND: application.applied, applicationset.KIND: applicationset.applied},
    declares={application.KIND: helm.releases},
)
