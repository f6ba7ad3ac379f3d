"""Reviewing rows for a list: which clash with those that it has."""
