"""Runs Helm on a copy of a chart. Only `--render` and `learn` come here."""
