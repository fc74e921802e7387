"""Values files that no deployer refers to, each as a release of plain Helm."""
