"""Commands, one module a feature. Each is a model with its `run` beside it."""
