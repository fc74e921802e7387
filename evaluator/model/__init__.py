"""From what is deployed to subjects: the named facts that rules read."""
