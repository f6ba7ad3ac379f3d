"""Comparatives between two named colours (Loyola et al., Experiment II)."""
