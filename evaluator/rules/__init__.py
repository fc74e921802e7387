"""Loads rule files and judges subjects with them."""
