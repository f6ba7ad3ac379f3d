"""The models of White et al. (2019), and a mixture head on their encoders."""
