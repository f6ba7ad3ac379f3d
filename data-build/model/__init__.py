"""Build the built-in model, and measure it."""
