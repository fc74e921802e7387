"""The facts that join controllers and custom resources to their CRDs."""
