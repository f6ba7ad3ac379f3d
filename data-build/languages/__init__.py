"""Build the files of colortools/data/languages."""
