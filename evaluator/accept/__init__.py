"""The ways to accept a finding: comments, annotations, configuration and the baseline."""
