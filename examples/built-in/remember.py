"""The built-in model's memory of whole names."""

from collections import defaultdict

import numpy as np
from corpus import Corpus, Rows
from typical import focus

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_rgb, lab_to_rgb, rgb_to_hex, rgb_to_lab
from colortools.estimation.cells import Cells
from colortools.estimation.lexicon.distributions import CellDistributions
from colortools.estimation.lexicon.memory import Entry, Points, key_of, packed
from colortools.estimation.lexicon.model import Lexicon
from colortools.estimation.lexicon.modifiers import MOVES
from colortools.estimation.lexicon.remembering import entries_of
from colortools.estimation.modelfile import Arrays
from colortools.names.colorwords import BASIC_TERMS, COLOR_WORDS

# Beside 1 for other lists. "Robin's Egg Blue" also says something of "Robin's Egg".
TRUST = {"foundation": 0.2, "imagined": 0.3, "shortened": 0.4, "survey": 0.3}
# A name's colours together weigh a factor times their sum to a power. The network has already
# learned what lists say of single words and of colour words, but cannot learn an idiom.
COMPOSED, IDIOM = (0.3, 0.4), (1.0, 0.85)
# A survey name's swatch moves from its focus to what lists say, half of PULL once HALFWAY do.
PULL, HALFWAY = 0.9, 4
LIKELY_CELLS = 160
# In multiples of an even share of the cells.
DOUBTED_UNDER = 0.7
FEWEST_TO_OUTVOTE, STRAY = 3, 33
PLAIN = {*MOVES, *BASIC_TERMS}


def survey_foci(corpus: Corpus) -> dict[str, np.ndarray]:
    """By name; of two spellings, the commoner."""
    called = defaultdict(list)
    for name, code in corpus.train["survey"]:
        called[name].append(code)
    by_use = sorted(called.keys() & corpus.words.keys(), key=lambda name: (len(called[name]), name))
    spellings = {corpus.key(name): name for name in by_use}.values()
    return {name: focus(hex_to_rgb(called[name])) for name in spellings}


def remembered(
    network: Arrays, corpus: Corpus, lists: dict[str, Rows], foci: dict[str, np.ndarray]
) -> Arrays:
    lists = lists | {"survey": list(zip(foci, rgb_to_hex(np.array([*foci.values()])), strict=True))}
    worded = {
        label: [(corpus.words[name], code) for name, code in rows if name in corpus.words]
        for label, rows in lists.items()
    }
    spelled = {key_of(words): words for rows in worded.values() for words, _ in rows}
    worded["shortened"] = [row for row in shortened(worded) if key_of(row[0]) in spelled]
    entries = entries_of(
        (TRUST.get(label, 1.0), [(key_of(words), code) for words, code in rows])
        for label, rows in worded.items()
    )
    for key, entry in entries.items():
        factor, power = IDIOM if len(set(spelled[key]) - PLAIN) > 1 else COMPOSED
        scale = factor * entry.weights.sum() ** (power - 1)
        entries[key] = entry._replace(weights=entry.weights * scale)

    lexicon, keys = Lexicon(network | packed(entries)), list(entries)
    for part in np.array_split(np.arange(len(keys)), len(keys) // 1000 + 1):
        names = [lexicon.vocabulary.numbers(spelled[keys[number]]) for number in part]
        from_words = lexicon.forward.shares(names)
        points = believed(lexicon.memory.points(part), from_words, lexicon.cells)
        central = lexicon.memory.typical(part)[1]
        typical = as_bytes(swatches(points, from_words, central, lexicon.cells))
        for row, number in enumerate(part):
            weights = points.weights[points.rows == row]
            entries[keys[number]] = Entry(entries[keys[number]].colors, weights, typical[row])
    for name, rgb in foci.items():
        key, peak = corpus.key(name), rgb_to_lab(rgb)
        count, theirs = len(entries[key].weights), rgb_to_lab(entries[key].typical / 255)
        # Lists give the white and black of paint, but the words mean the ends of the scale.
        pull = PULL * count / (count + HALFWAY)
        if not 1 < peak[0] < 99 and np.hypot(*peak[1:]) < 3:
            pull = 0 if name in BASIC_TERMS else max(pull, 0.5)
        entries[key] = entries[key]._replace(typical=as_bytes(peak + pull * (theirs - peak)))
    return packed({key: without_strays(entry) for key, entry in entries.items()})


def without_strays(entry: Entry) -> Entry:
    """A wrong row, such as a black "white", must not vouch for the same mistake in another list."""
    if len(entry.weights) < FEWEST_TO_OUTVOTE:
        return entry
    gaps = delta_e(rgb_to_lab(entry.colors / 255), rgb_to_lab(entry.typical / 255))
    kept = gaps <= max(STRAY, gaps.min())
    return Entry(entry.colors[kept], entry.weights[kept], entry.typical)


def shortened(worded: dict[str, list]) -> list:
    """For each phrase that comes before basic terms, the rows of the term that it has most."""
    endings = defaultdict(lambda: defaultdict(list))
    for words, code in (row for rows in worded.values() for row in rows):
        if len(words) > 2 and words[-1] in BASIC_TERMS and COLOR_WORDS.isdisjoint(words[:-1]):
            endings[tuple(words[:-1])][words[-1]].append(code)
    return [(phrase, c) for phrase, terms in endings.items() for c in max(terms.values(), key=len)]


def believed(points: Points, from_words: np.ndarray, cells: Cells) -> Points:
    """A name's only colour weighs little if its words speak against it: it may be a slip."""
    near, membership = cells.near(points.lab)
    ratios = (membership * from_words[points.rows[:, None], near]).sum(axis=1) * from_words.shape[1]
    is_alone = np.bincount(points.rows)[points.rows] == 1
    belief = np.where(is_alone, np.minimum(1, ratios / DOUBTED_UNDER), 1)
    return points._replace(weights=points.weights * belief)


def swatches(points: Points, from_words: np.ndarray, central: np.ndarray, cells: Cells):
    """Between the best blend of cells and a name's most central listed colour, the least error.

    Cells are too coarse to give back a colour that the lists agree on.
    """
    blend = cells.best(CellDistributions(from_words, points, cells).cell_shares())[0]
    likely = np.argsort(-from_words, axis=1)[:, :LIKELY_CELLS]
    shares = np.take_along_axis(from_words, likely, axis=1)
    shares /= shares.sum(axis=1, keepdims=True)
    options = np.array([blend + way * (central - blend) for way in np.linspace(0, 1, 5)])
    risks = [
        (delta_e(option[:, None], cells.centres[likely]) * shares).sum(axis=1)
        + np.bincount(points.rows, points.weights * delta_e(option[points.rows], points.lab))
        for option in options
    ]
    return options[np.argmin(risks, axis=0), np.arange(len(blend))]


def as_bytes(lab: np.ndarray) -> np.ndarray:
    return np.rint(255 * lab_to_rgb(lab))
