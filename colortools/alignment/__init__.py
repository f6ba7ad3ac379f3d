"""How well an embedding space lines up with colour space (Loyola et al., Experiment I)."""
