"""What a change of a chart's version brings underneath. docs/changes.md describes it."""
