"""Data that remembers where each value was written, through merges and patches."""
