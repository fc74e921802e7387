"""Whether a custom resource's CRD can exist by the time that its deployer applies it."""
