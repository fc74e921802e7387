"""From releases to the workloads that their charts would render."""
