"""Colours from names: the models of White et al., and the built-in estimator."""
