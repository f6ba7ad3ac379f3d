"""Print the keywords that only CSS or X11 has, each with the value that its standard defines.

Usage: keywords.py DATA RGB.TXT
"""

import sys
from collections import defaultdict
from pathlib import Path

from coloraide.css.color_names import name2val_map
from corpus import TRADES, read_lists

from colortools.lists.reader import read_records


def main(data: Path, x11: Path) -> None:
    defined = {row["name"].lower(): row["hex"] for row in read_records(x11)}
    defined |= {k: "#" + bytes(map(int, v[:3])).hex() for k, v in name2val_map.items() if v[3]}
    # "Teal" and "linen" are ordinary names: people and makers give them colours of their own.
    lists, colors = read_lists(data)[0], defaultdict(set)
    for label in (*TRADES, "survey"):
        for name, code in lists[label]:
            colors[name.lower().replace("gray", "grey")].add(code)
    for name, code in sorted(defined.items()):
        is_ordinary = len(colors[name.replace("gray", "grey")] - {code}) > 1
        # Debian adds its own red to the X11 file.
        if " " not in name and not is_ordinary and name != "debianred":
            print(name, code)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
