"""Write the keywords that only CSS or X11 has, each with the value that its standard defines.

Usage: python -m keywords DATA RGB.TXT OUT
"""

import sys
from collections import defaultdict
from pathlib import Path

from coloraide.css.color_names import name2val_map

from colortools.lists.reader import read_records
from tables import read_tables

TABLES = (
    "survey",
    "fabric",
    "filament",
    "foundation",
    "house-paints",
    "model-paints",
    "reference-lists",
)


def main(data: Path, x11: Path, out: Path) -> None:
    defined = {row["name"].lower(): row["hex"] for row in read_records(x11)}
    defined |= {k: "#" + bytes(map(int, v[:3])).hex() for k, v in name2val_map.items() if v[3]}
    # "Teal" and "linen" are ordinary names: people and makers give them colours of their own.
    colors, lines = defaultdict(set), []
    for table in read_tables(data):
        for name, code, _ in table.rows if table.label in TABLES else ():
            colors[name.lower().replace("gray", "grey")].add(code)
    for name, code in sorted(defined.items()):
        is_ordinary = len(colors[name.replace("gray", "grey")] - {code}) > 1
        # Debian adds its own red to the X11 file.
        if " " not in name and not is_ordinary and name != "debianred":
            lines.append(f"{name} {code}\n")
    out.write_text("".join(lines), encoding="ascii")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
