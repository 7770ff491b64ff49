"""Figures that draw records. Nothing here imports torch."""
