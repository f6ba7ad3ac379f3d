"""Download and read the public corpora."""
