"""Old names, until the examples use `colortools.lists.writer`."""

import functools

from colortools.lists.writer import record_file, stream_writer

__all__ = ["csv_writer", "record_file"]

csv_writer = functools.partial(stream_writer, writing="csv")
