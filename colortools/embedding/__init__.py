"""Vectors for names: character n-grams, word vectors and transformers."""
