"""A record's fields and vectors; sampling; segments."""
