"""Read lists of colour names as people keep them, and write records."""
