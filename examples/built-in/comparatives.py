"""Print the table of comparatives that the survey gives."""

import sys

from colortools.comparatives.rules import derive_tuples
from colortools.lists.reader import read_records
from colortools.lists.writer import stream_writer

if __name__ == "__main__":
    with stream_writer(sys.stdout.buffer, "csv") as write:
        write(list(derive_tuples(read_records(sys.argv[1]))))
