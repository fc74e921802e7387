"""Argo CD's Applications and ApplicationSets, and the ArgoCD resource."""

from ..source import Source
from . import application, applicationset, helm, instance

SOURCE = Source(
    applies={
        application.KIND: application.applied,
        applicationset.KIND: applicationset.applied,
        instance.KIND: instance.applied,
    },
    declares={application.KIND: helm.releases},
)
