"""Offline checks that keep Kubernetes controllers from crash-looping.

The public interface is the command line. `__version__` is the only public Python name.
"""

__version__ = "0.1.0"
