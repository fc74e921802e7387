"""Joins what a cluster shows to the controllers in the files."""
