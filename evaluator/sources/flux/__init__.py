"""Flux's Kustomizations, HelmReleases, FluxInstances and ResourceSets."""

from ..source import Source
from . import helmrelease, instance, kustomization, resourceset

SOURCE = Source(
    applies={
        kustomization.KIND: kustomization.applied,
        instance.KIND: instance.applied,
        resourceset.KIND: resourceset.applied,
    },
    completes=kustomization.completed,
    declares={helmrelease.KIND: helmrelease.releases},
)
