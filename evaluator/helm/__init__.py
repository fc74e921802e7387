"""A chart's files and templates, and running Helm on a copy of them. Only `--render` and `learn` run it."""
