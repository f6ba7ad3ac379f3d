"""Read the titles whose colours are marked: real ones from shops, and model-written ones."""

import csv
import gzip
import hashlib
import re
import zlib
from collections import Counter
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np

HERE = Path(__file__).parent
WRITTEN = "model-written"


class Title(NamedTuple):
    """A title, cut before and after its colour. `color` is empty where it has none."""

    before: str
    color: str
    after: str
    shop: str = WRITTEN

    @property
    def text(self) -> str:
        return self.before + self.color + self.after


def large_shops(data: Path) -> list[Title]:
    return [_labelled(row) for row in read_csv(data / "shops/titles.csv.gz")]


def small_shops(data: Path) -> list[Title]:
    """Return the small shops' titles that come with labels: at most 60 a shop."""
    return [_labelled(row) for row in read_csv(data / "shops/small-shops.csv.gz")]


def more_of_small_shops(data: Path) -> list[Title]:
    """Return the same shops' other titles, with our own labels, and without the doubtful ones.

    The titles are not ours to publish, so small-shop-labels.csv knows each by a hash. A title
    that it does not list has no colour.
    """
    labels = {row["title_hash"]: row for row in read_csv(HERE / "small-shop-labels.csv")}
    titles = []
    for row in read_csv(data / "shops/small-shops-unlabelled.csv.gz"):
        text, shop = row["title"], row["source"]
        label = labels.get(hashlib.sha256(text.encode()).hexdigest()[:12])
        if label is None:
            titles.append(Title(text, "", "", shop))
        elif label["label"] == "color":
            start, end = int(label["start"]), int(label["end"])
            titles.append(Title(text[:start], text[start:end], text[end:], shop))
    return titles


def with_bare_colors(titles: list[Title]) -> list[Title]:
    """Put a plain colour straight after each title that has none and ends in a word.

    This tests where a stretch starts, on real shops' words for their goods.
    """
    colors = cycle(("Black", "White", "Blue", "Green", "Red", "Grey", "Pink", "Yellow", "Brown"))
    plain = [title for title in titles if not title.color and title.text[-1:].isalpha()]
    return [Title(f"{title.text} ", next(colors), "", title.shop) for title in plain]


def written_to_train_on() -> list[Title]:
    """Return the titles of written/*.txt, and the part "dev" of model-written.csv."""
    paths = sorted(HERE.glob("written/*.txt"))
    return [title for path in paths for title in read_marked(path)] + model_written("dev")


def read_marked(path: Path) -> list[Title]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [from_marked(line) for line in lines if not line.startswith("#")]


def model_written(part: str) -> list[Title]:
    """Return a part of model-written.csv. In place of a shop, each title has its language."""
    rows = [row for row in read_csv(HERE / "model-written.csv") if row["part"] == part]
    return [_labelled(row | {"source": row["language"]}) for row in rows]


def from_marked(text: str) -> Title:
    """Read a title whose colour is marked by brackets."""
    return Title(*re.split(r"[\[\]]", text if "[" in text else text + "[]"))


def is_for_tuning(shop: str) -> bool:
    """Half of the small shops serve to choose settings. Figures are reported on the other half."""
    return zlib.crc32(shop.encode()) % 2 == 0


def shop_weights(titles: list[Title]) -> np.ndarray:
    """Return a weight for each title, so that no shop counts for more than 60 titles."""
    counts = Counter(title.shop for title in titles)
    return np.array([min(1, 60 / counts[title.shop]) for title in titles])


def read_csv(path: Path) -> list[dict[str, str]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _labelled(row: dict[str, str]) -> Title:
    text, color = row["title"], row["color_text"]
    # "Black" is not looked for in "Blackout", if the title has the word by itself.
    whole_words = list(re.finditer(rf"\b{re.escape(color)}\b", text, re.IGNORECASE))
    start = whole_words[-1].start() if color and whole_words else text.lower().rfind(color.lower())
    end = start + len(color)
    return Title(text[:start], text[start:end], text[end:], row["source"])
