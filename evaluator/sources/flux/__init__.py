"""Flux's Kustomizations and HelmReleases."""

from ..source import Source
from . import helmrelease, kustomization

SOURCE = Source(
    applies={kustomization.KIND: kustomization.applied},
    completes=kustomization.completed,
    declares={helmrelease.KIND: helmrelease.releases},
)
