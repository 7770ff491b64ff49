"""The only package that runs a model."""
