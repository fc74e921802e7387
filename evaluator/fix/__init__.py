"""Applies the edits of cures to the text of files."""
