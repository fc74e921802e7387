"""Loads what policies/ knows about controllers."""
