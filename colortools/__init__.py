"""Small Unix tools for the language of colour."""

__version__ = "0.1.0"
