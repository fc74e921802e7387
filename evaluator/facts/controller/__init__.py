"""The facts of one controller's container."""
