"""Builds kustomizations, as far as the rules read them. Remote resources are never fetched."""
