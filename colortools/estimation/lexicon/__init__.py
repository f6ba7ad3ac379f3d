"""The built-in kind of model: a table of words, pooled into a distribution over Lab cells."""
