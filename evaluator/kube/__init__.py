"""What every later stage speaks of: objects, releases, where they are deployed, and Kubernetes' units."""
