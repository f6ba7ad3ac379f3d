"""Colour names as text: words, cleaning rules and scores."""
