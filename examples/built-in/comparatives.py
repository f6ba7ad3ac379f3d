"""Print the table of comparatives that the survey gives."""

import sys

from colortools.comparatives.rules import derive_tuples
from colortools.lists.reader import read_records
from colortools.lists.writers import csv_writer

if __name__ == "__main__":
    with csv_writer(sys.stdout.buffer) as write:
        write(list(derive_tuples(read_records(sys.argv[1]))))
