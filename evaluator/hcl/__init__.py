"""Terraform's language, evaluated as far as the files allow. It knows nothing of Helm or Kubernetes."""
