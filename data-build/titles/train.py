"""Train the tagger on shops' titles, and on those titles with other colours put in at other places.

Usage: python -m titles.train DATA FEATURES
"""

import csv
import gzip
import random
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import nn

from colortools.names.languages import Language, english, load
from colortools.names.parse.grammar import without_modifiers
from colortools.names.parse.parser import Parser
from colortools.names.parse.tables import TERMS
from colortools.names.parse.title_facts import ROW_BYTES, piece_rows
from colortools.names.parse.titles import REACH, SHIPPED, Items
from colortools.names.parse.tokens import bare_words
from model.features import MODELS, vectors, vocabulary
from tables import Table, read_tables, split

HIDDEN, STEPS, ITEMS_A_STEP = 64, 7000, 1024
# Each shop gives this many examples, however many titles it has.
REAL, MADE_UP = 9000, 22_000
# The trades whose names shops put in titles.
TABLES = ("apparel", "cars", "model-labelled")
# Ways to write a colour at the start, between two words, and at the end, each with its weight.
AT_START = {"{} ": 10, "{} - ": 1, "({}) ": 0.3}
INSIDE = {
    " {} ": 10, ", {}, ": 4, ",{},": 1, " - {} - ": 1.5, " ({}) ": 1, " ({}, ": 1, " | {} | ": 0.7,
    " in {} ": 1, " {}, ": 2, ", {} ": 1.5, " - {} ": 1, " color {} ": 1, " {} - ": 1,
}  # fmt: skip
AT_END = {
    " {}": 6, ", {}": 6, " - {}": 5, " ({})": 3, " in {}": 3, " | {}": 1, " color {}": 1,
    " / {}": 0.5, " {} color": 0.3,
}  # fmt: skip
JOINTS = ("/", "/", "/", " / ", " & ", " and ", "-")


class Title(NamedTuple):
    """`color` is empty where the title has none."""

    before: str
    color: str
    after: str
    shop: str
    language: str = "en"

    @property
    def text(self) -> str:
        return self.before + self.color + self.after


def read_titles(data: Path) -> list[Title]:
    titles = []
    with gzip.open(data / "shops/titles.csv.gz", "rt", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            text, color = row["title"], row["color_text"]
            start = text.lower().rfind(color.lower())
            end = start + len(color)
            titles.append(Title(text[:start], text[start:end], text[end:], row["source"]))
    return titles


class Colors:
    """Draws colours as shops write them: mostly plain, some fanciful, some in twos and threes."""

    def __init__(self, titles: list[Title], tables: list[Table], chance: random.Random) -> None:
        self._chance, parser = chance, Parser()
        names = {row.name.lower() for t in tables if t.label.startswith(TABLES) for row in t.rows}
        parsed = {name: parser.parse(name) for name in sorted(names)}
        words = {
            name: each.colors[0].words
            for name, each in parsed.items()
            if each.kind == "color" and not each.was_changed and not each.code
        }
        common = [name for name in words if parser.list_count(words[name]) >= 6]
        terms = [name for name in common if " ".join(without_modifiers(words[name])) in TERMS]
        self._with_terms = [
            ([title.color for title in titles if title.color] or terms, 2),
            ([name for name in terms if " " not in name], 2),
            (terms, 1.5),
            ([name for name in words if words[name][-1] in TERMS], 2.5),
        ]
        usual = [name for name in words if parser.list_count(words[name][-1:]) >= 4]
        self._all = [*self._with_terms, (common, 2.5), (usual, 1)]

    def draw(self, needs_term: bool) -> tuple[str, str]:
        """A colour's text, and its language. Spanish has English words too, and stands for the
        languages that put the colour before its modifiers."""
        chance = self._chance
        pools, weights = zip(*(self._with_terms if needs_term else self._all), strict=True)
        count = chance.choices([1, 2, 3], [86, 11, 3])[0]
        names = [chance.choice(pool) for pool in chance.choices(pools, weights, k=count)]
        if chance.random() < 0.25:
            return chance.choice(JOINTS).join(" ".join(n.split()[::-1]) for n in names), "es"
        return chance.choice(JOINTS).join(names), "en"


def made_up(title: Title, colors: Colors, chance: random.Random) -> Title:
    """The title without its own colour, and most often with another."""
    pieces = f"{title.before.removesuffix(' in ')} {title.after}".split()
    pieces = [piece for piece in pieces if piece.strip(",-")][: chance.randint(3, 20)]
    if chance.random() < 0.2:
        return Title(" ".join(pieces), "", "", title.shop, chance.choices(["en", "es"], [3, 1])[0])
    # In the title of a food, "vanilla" is a flavour.
    color, code = colors.draw(needs_term=not title.color and chance.random() < 0.9)
    if chance.random() < 0.02 or len(pieces) < 2:
        return Title("", color, "", title.shop, code)
    cut = chance.choices([0, chance.randint(1, len(pieces) - 1), len(pieces)], [1.5, 4.5, 4])[0]
    ways = AT_START if cut == 0 else AT_END if cut == len(pieces) else INSIDE
    before, after = chance.choices([*ways], [*ways.values()])[0].split("{}")
    head, tail = " ".join(pieces[:cut]).rstrip(","), " ".join(pieces[cut:])
    return Title(head + before, color, after + tail, title.shop, code)


def examples(titles: list[Title], tables: list[Table], chance: random.Random) -> list[Title]:
    colors, found = Colors(titles, tables, chance), []
    for shop in sorted({title.shop for title in titles}):
        own = [title for title in titles if title.shop == shop]
        share = min(1, len(own) / 1500)
        found += chance.choices(own, k=round(REAL * share))
        found += [made_up(t, colors, chance) for t in chance.choices(own, k=round(MADE_UP * share))]
    chance.shuffle(found)
    return found


def word_kinds(titles: list[Title], tables: list[Table], cache: Path) -> np.ndarray:
    """What `Items` takes. Pretrained vectors carry it from these titles' words to every word."""
    known = vectors(vocabulary(), list(MODELS)[1], cache)

    def uses(texts) -> Counter[str]:
        counts = Counter(english().meaning(w) for text in set(texts) for w in set(bare_words(text)))
        return Counter({word: count for word, count in counts.items() if word in known})

    def scores(yes: Counter[str], no: Counter[str]) -> np.ndarray:
        if not yes or not no:
            return np.zeros(len(known))
        weights = [np.sqrt([*each.values()]) for each in (yes, no)]
        model = LogisticRegression(C=30, max_iter=300).fit(
            [known[word] for word in (*yes, *no)],
            [1] * len(yes) + [0] * len(no),
            np.concatenate([each * 3000 / each.sum() for each in weights]),
        )
        return 2 * model.predict_proba(np.array([*known.values()]))[:, 1] - 1

    colored = uses(title.before + title.after for title in titles if title.color)
    colorless = uses(title.text for title in titles if not title.color)
    in_names = uses(row.name for table in tables if table.language == "en" for row in table.rows)
    kinds = np.zeros((len(english().words), 2), np.float16)
    numbers = [english().words[word] for word in known]
    kinds[numbers] = np.transpose(
        [scores(colored + colorless, in_names), scores(colorless, colored)]
    )
    return kinds


def facts_and_labels(titles: list[Title], kinds: np.ndarray) -> tuple[Items, np.ndarray]:
    items = Items([t.text for t in titles], [load(title.language) for title in titles], kinds)
    labels = np.zeros(len(items.facts), np.float32)
    for title, start in zip(titles, (items.firsts[:-1] + REACH).tolist(), strict=True):
        if title.color:
            language = load(title.language)
            first = start + item_count(title.before, language)
            labels[first : start + item_count(title.before + title.color, language)] = 1
    return items, labels


def item_count(text: str, language: Language) -> int:
    return sum(len(piece_rows(piece, language)) for piece in text.split()) // ROW_BYTES


def train(titles: list[Title], tables: list[Table], cache: Path) -> dict[str, np.ndarray]:
    chance = random.Random(0)
    torch.manual_seed(0)
    kinds = word_kinds(titles, tables, cache)
    items, is_color = facts_and_labels(examples(titles, tables, chance), kinds)
    facts, labels, rows = map(torch.tensor, (items.facts, is_color, np.flatnonzero(items.is_item)))
    hidden, output = nn.Linear((2 * REACH + 1) * facts.shape[1], HIDDEN), nn.Linear(HIDDEN, 1)
    network = nn.Sequential(nn.Flatten(), hidden, nn.ReLU(), output)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=STEPS)
    for _ in range(STEPS):
        batch = rows[torch.randint(len(rows), (ITEMS_A_STEP,))]
        scores = network(facts[batch[:, None] + torch.arange(-REACH, REACH + 1)])[:, 0]
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(scores, labels[batch]).backward()
        optimiser.step()
        schedule.step()
    return {
        "kinds": kinds,
        "hidden": hidden.weight.detach().numpy().T.reshape(2 * REACH + 1, -1, HIDDEN).copy(),
        "hidden_bias": hidden.bias.detach().numpy(),
        "output": output.weight.detach().numpy()[0],
        "output_bias": output.bias.detach().numpy(),
    }


if __name__ == "__main__":
    data, cache = map(Path, sys.argv[1:])
    np.savez_compressed(SHIPPED, **train(read_titles(data), split(read_tables(data)).train, cache))
