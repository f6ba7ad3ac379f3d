"""Write records in any form."""

from colortools.lists.writers import Write, record_file

__all__ = ["Write", "record_file"]
