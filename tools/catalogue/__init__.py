"""The releases of the charts in policies/catalogue.yaml, read from clones and packages."""
