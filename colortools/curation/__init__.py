"""Judge a list: which rows ct-filter rejects and why, and the report of ct-score."""
