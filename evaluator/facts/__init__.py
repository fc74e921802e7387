"""From workloads and objects to the subjects that rules judge."""
