"""Agents that talk through activations. No agent ever sees another's text."""
