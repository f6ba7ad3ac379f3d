"""Split a list in two: rows on which to choose a layer, and rows on which to report its score.

Usage: split.py LIST CHOOSING_ROWS REPORTED_ROWS FOLDER. No name is in both parts.
"""

import random
import sys
from pathlib import Path

import colortools
from colortools.names.parse.tokens import name_key

path, choosing, reported, folder = sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4]
by_name = {
    name_key(row["name"]): {"name": row["name"], "hex": row["hex"]}
    for row in colortools.read(path)
    if row["name"] and row["hex"]
}
rows = random.Random(0).sample(list(by_name.values()), choosing + reported)
colortools.write(rows[:choosing], Path(folder, "choosing.jsonl"))
colortools.write(rows[choosing:], Path(folder, "reported.jsonl"))
