"""Train the tagger of titles, and write colortools/data/titles.npz.

Usage: python -m titles.train DATA FEATURES
"""

import random
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import nn

from colortools.names.languages import english
from colortools.names.parse import title_facts as facts
from colortools.names.parse.title_facts import REACH, Items, Vocabulary
from colortools.names.parse.title_languages import languages_of
from colortools.names.parse.titles import SHIPPED, Tagger, log_odds
from colortools.names.parse.tokens import bare_words
from model.features import vectors, vocabulary
from tables import read_tables, split
from titles import labelled
from titles.examples import examples, head_first, head_last
from titles.labelled import Title

# The number of words that get a vector, and the widths of the layers.
WORDS = 50_000
VECTOR, ENCODED, HIDDEN = 24, 64, 96
# A vector's values lie between -1 and 1, and are stored as whole numbers of this step.
VECTOR_STEP = 1 / 12
STEPS, TITLES_A_STEP = 8000, 128
# This share of the examples is made to look as foreign titles do through a dictionary.
FOREIGN = 0.3


class Sources:
    """What training reads besides titles: colour names, and the pretrained word vectors."""

    def __init__(self, data: Path, cache: Path) -> None:
        self.tables = split(read_tables(data)).train
        known = vectors(vocabulary(), "en_core_web_lg", cache)
        dictionary = english()

        def rarity(word: str) -> float:
            return min(dictionary.text_cost(word), dictionary.name_cost(word) + 0.5)

        self.words = sorted(sorted(known, key=rarity)[:WORDS])
        self.commonest = sorted(self.words, key=dictionary.text_cost)[:15_000]
        self.vocabulary = Vocabulary(self.words)
        pretrained = _whitened(np.array([known[word] for word in self.words]))
        inputs = np.hstack([pretrained, self._uses_as_color(data)])
        self.word_inputs = torch.tensor(np.pad(inputs, ((1, 0), (0, 0))), dtype=torch.float32)

    def _uses_as_color(self, data: Path) -> np.ndarray:
        """Count how often each word is in a colour that a shop lists, and how often it ends one.

        ASOS's colours are not counted, so that it can be left out of training altogether.
        """
        rows = labelled.read_csv(data / "shops/values.csv.gz")
        values = [bare_words(row["name"]) for row in rows if row["source"] != "asos"]
        anywhere = Counter(word for value in values for word in value)
        at_end = Counter(word for value in values for word in value[-1:])
        return np.log1p([[anywhere[word], at_end[word]] for word in self.words])


def _whitened(pretrained: np.ndarray) -> np.ndarray:
    """Return the principal components of the unit vectors, with their variances half evened out."""
    pretrained = pretrained / np.maximum(np.linalg.norm(pretrained, axis=1, keepdims=True), 1e-9)
    pretrained -= pretrained.mean(axis=0)
    variances, axes = np.linalg.eigh(pretrained.T @ pretrained)
    components = pretrained @ (axes * variances**-0.25)
    return components / components.std()


class Network(nn.Module):
    """The network of `Tagger.scores`, with the layers that make its word vectors."""

    def __init__(self, word_inputs: torch.Tensor, fact_count: int) -> None:
        super().__init__()
        self.word_inputs = word_inputs
        self.embedder = nn.Sequential(
            nn.Dropout(0.35), nn.Linear(word_inputs.shape[1], 64), nn.ReLU(), nn.Linear(64, VECTOR)
        )
        # With no bias, the padding between titles stays zero.
        self.encoder = nn.Linear(fact_count + VECTOR, ENCODED, bias=False)
        self.window = nn.Linear((2 * REACH + 1) * ENCODED, HIDDEN)
        self.summary = nn.Linear(ENCODED, HIDDEN, bias=False)
        self.output = nn.Linear(HIDDEN, 2)
        self.dropout = nn.Dropout(0.1)

    def vectors(self, numbers: torch.Tensor) -> torch.Tensor:
        return torch.tanh(self.embedder(self.word_inputs[numbers])) * (numbers > 0)[:, None]

    def forward(self, item_facts, numbers, title_of, rows) -> torch.Tensor:
        """Return the two scores of the items in `rows`."""
        distinct, places = torch.unique(numbers, return_inverse=True)
        inputs = torch.hstack([item_facts, self.vectors(distinct).index_select(0, places)])
        encoded = torch.relu(self.encoder(inputs))
        summaries = torch.segment_reduce(encoded, "max", lengths=torch.bincount(title_of))
        neighbors = (rows[:, None] + torch.arange(-REACH, REACH + 1)).flatten()
        hidden = self.window(encoded.index_select(0, neighbors).view(len(rows), -1))
        hidden = hidden + self.dropout(self.summary(summaries)).index_select(0, title_of[rows])
        return self.output(torch.relu(hidden))

    @torch.no_grad()
    def arrays(self, words: list[str]) -> dict[str, np.ndarray]:
        """Return what `Tagger` takes, as yet uncalibrated."""
        self.eval()
        steps = self.vectors(torch.arange(len(self.word_inputs))) / VECTOR_STEP
        layers = {name: getattr(self, name) for name in ("encoder", "window", "summary", "output")}
        return {
            **{name: layer.weight.numpy().T.copy() for name, layer in layers.items()},
            "hidden_bias": self.window.bias.numpy(),
            "output_bias": self.output.bias.numpy(),
            "words": np.frombuffer("\n".join(words).encode(), np.uint8),
            "vectors": steps.round().numpy().astype(np.int8),
            "vector_step": np.float32(VECTOR_STEP),
            "calibration": np.array([1.0, 0.0]),
        }


def items_and_labels(titles: list[Title], sources: Sources) -> tuple[Items, np.ndarray]:
    """Return the items of the examples, and whether each is inside its title's colour."""
    chance, shuffling = np.random.default_rng(0), random.Random(0)
    texts = [title.text for title in titles]
    is_english = np.array([language is english() for language in languages_of(texts)])
    is_disguised = is_english & (chance.random(len(titles)) < FOREIGN)
    is_reversed = is_disguised & (chance.random(len(titles)) < 0.5)
    titles = [
        (head_first if reverses else head_last)(title, shuffling) if disguises else title
        for title, disguises, reverses in zip(titles, is_disguised, is_reversed, strict=True)
    ]
    items = Items([title.text for title in titles], languages_of(texts), sources.vocabulary)
    is_inside = _inside_colors(items, titles)

    def by_word(by_title: np.ndarray) -> np.ndarray:
        return np.append(by_title, 0)[items.title_of] * items.is_word

    items.facts[by_word(is_disguised) > 0, facts.IS_FOREIGN] = 1
    items.facts[by_word(is_reversed) > 0, facts.HEAD_FIRST] = 1
    # A dictionary of colour names mistranslates some of a foreign title's other words.
    others = np.flatnonzero((by_word(is_disguised) > 0) & ~is_inside)
    wrong, instead = chance.choice(others, (2, len(others) // 8))
    items.facts[wrong, facts.MEANING] = items.facts[instead, facts.MEANING]
    items.word_numbers[wrong] = items.word_numbers[instead]
    # It lacks many more of them.
    unknown_shares = np.where(is_disguised, chance.uniform(0.05, 0.7, len(titles)), 0.03)
    # Foods and plants, which most titles with no colour name, are what such a dictionary has.
    unknown_shares[is_disguised & [not title.color for title in titles]] /= 2
    is_lost = (chance.random(len(is_inside)) < by_word(unknown_shares)) & ~is_inside
    items.facts[is_lost, facts.MEANING] = items.word_numbers[is_lost] = 0
    items.facts[is_lost, facts.IS_UNKNOWN] = 1
    items.facts[is_lost | np.roll(is_lost, 1), facts.PHRASES] = 0
    return items, is_inside


def _inside_colors(items: Items, titles: list[Title]) -> np.ndarray:
    # Places are counted in characters other than spaces, from the start of the first title.
    def length(text: str) -> int:
        return len("".join(text.split()))

    piece_starts = np.cumsum([0, *map(length, items.pieces)])[items.piece_of]
    places = piece_starts + items.starts - piece_starts[items.firsts][items.title_of]
    starts = np.array([*(length(title.before) for title in titles), 0])[items.title_of]
    lengths = np.array([*(length(title.color) for title in titles), 0])[items.title_of]
    return items.is_item & (starts <= places) & (places < starts + lengths)


def _loss(scores, is_inside, is_content, title_of) -> torch.Tensor:
    """Any word of the colour may be picked as its main word. "No colour" has a weight of 1."""
    weights = torch.exp(scores[:, 0].clamp(-30, 30)) * is_content
    zeros = torch.zeros(TITLES_A_STEP)
    has_color = zeros.index_add(0, title_of, is_inside * is_content) > 0
    right = torch.where(has_color, zeros.index_add(0, title_of, weights * is_inside), 1)
    picking = torch.log(1 + zeros.index_add(0, title_of, weights)) - torch.log(right)
    # Where a colour ends matters only in titles that have one.
    bounding = nn.functional.binary_cross_entropy_with_logits(
        scores[:, 1], is_inside, has_color[title_of].float(), reduction="sum"
    )
    return (picking.sum() + 0.5 * bounding) / TITLES_A_STEP


def train(titles: list[Title], sources: Sources) -> dict[str, np.ndarray]:
    """Train on the given shops' titles, and on the model-written ones."""
    chance = random.Random(0)
    torch.manual_seed(0)
    made = examples(titles, sources.tables, sources.commonest, chance)
    items, is_inside = items_and_labels(made, sources)
    columns = (items.facts, items.word_numbers, items.title_of, items.is_item, items.is_content)
    tensors = [torch.tensor(each) for each in (*columns, is_inside.astype(np.float32))]
    network = Network(sources.word_inputs, items.facts.shape[1])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.3, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, total_steps=STEPS)
    for step in range(STEPS):
        first = step * TITLES_A_STEP % (len(made) - TITLES_A_STEP)
        batch = slice(items.firsts[first], items.firsts[first + TITLES_A_STEP] + REACH)
        item_facts, numbers, title_of, is_item, is_content, labels = (
            each[batch] for each in tensors
        )
        rows, title_of = torch.nonzero(is_item)[:, 0], title_of - first
        scores = network(item_facts, numbers, title_of, rows)
        optimiser.zero_grad()
        _loss(scores, labels[rows], is_content[rows], title_of[rows]).backward()
        optimiser.step()
        schedule.step()
    return network.arrays(sources.words)


def overlaps(title: Title, text: str) -> bool:
    """Tell whether a stretch is the product's colour: whether it shares a word with the label."""
    return not set(bare_words(text)).isdisjoint(bare_words(title.color))


def calibration(titles: list[Title], small: list[Title], sources: Sources) -> np.ndarray:
    """Fit the slope and offset that turn the network's log odds into true ones, on the tuning
    shops, with a network that has not seen them."""
    unseen = [title for title in small if labelled.is_for_tuning(title.shop)]
    shops = {title.shop for title in unseen}
    tagger = Tagger(train([title for title in titles if title.shop not in shops], sources))
    found = tagger.colors([title.text for title in unseen], least_chance=0)
    fitted = LogisticRegression().fit(
        log_odds(np.array([each.chance for each in found]))[:, None],
        [overlaps(title, each.text) for title, each in zip(unseen, found, strict=True)],
        labelled.shop_weights(unseen),
    )
    return np.array([fitted.coef_[0, 0], fitted.intercept_[0]])


if __name__ == "__main__":
    data, cache = map(Path, sys.argv[1:])
    sources = Sources(data, cache)
    small = labelled.small_shops(data) + labelled.more_of_small_shops(data)
    titles = labelled.large_shops(data) + small
    arrays = train(titles, sources) | {"calibration": calibration(titles, small, sources)}
    np.savez_compressed(SHIPPED, **arrays)
