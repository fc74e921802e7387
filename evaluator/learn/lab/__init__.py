"""What the learner experiments with: a chart, its templates, and a way to render hundreds of values at once."""
