"""Train the tagger that finds the colour in a title, and measure it."""
