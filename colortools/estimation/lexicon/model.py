"""The lexicon model: a network's reading of the words, a memory of names, and modifiers."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.spaces import (
    hex_to_rgb,
    hsv_to_rgb,
    lab_to_rgb,
    rgb_to_hsv,
    rgb_to_lab,
    rounded,
)
from colortools.estimation.confidence import Facts, facts_of_terms
from colortools.estimation.exact_product import WholeRows
from colortools.estimation.families import Families
from colortools.estimation.gamut_cells import Cells
from colortools.estimation.lexicon import modifiers
from colortools.estimation.lexicon.distributions import CellDistributions
from colortools.estimation.lexicon.memory import Memory, WeightedColors
from colortools.estimation.lexicon.numpy_network import NumpyNetwork, WordNumbers
from colortools.estimation.lexicon.version2 import earlier_spellings
from colortools.estimation.lexicon.vocabulary import LACKING, Vocabulary
from colortools.estimation.modelfile import VERSION, Arrays, unpack_texts
from colortools.estimation.prediction import NO_FAMILY, Prediction
from colortools.estimation.scales import at_steps
from colortools.names.parse.parser import Color, ParsedName, Parser
from colortools.names.parse.tables import MODIFIERS, SMALL_WORDS, TERMS
from colortools.names.parse.tokens import fingerprint, name_key

# A name's distribution is a mixture of the network's, which has weight 1, and of single colours. A
# colour that is given by a hex code, or by a design token's step, has this weight.
_GIVEN_WEIGHT = 1000.0
# A remembered phrase inside a longer name keeps this share of its colours' weights.
_PHRASE_SHARE = 0.2
# Where a rule moves a swatch out of the likeliest family, the confidence moves this share of the
# way from the new family's chance to 1.
_RULE_SHARE = 0.3
# Where a name states one of a shop's colour groups, the confidence moves this share of the way from
# that group's chance to 1.
_SAID_SHARE = 0.6
# "Slightly darker" moves a swatch by this share of what "darker" usually does.
_SLIGHTLY = 0.3
_ENDS_OF_THE_SCALE = {"black": "#000000", "white": "#ffffff"}
_MOST_BASES = 1 << 14
_LONGEST_SEARCHED, _MOST_MODIFIERS = 6, 4
# A phrase of these words alone is left to the network, which combines them better than any list.
_COMPOSED = frozenset({*MODIFIERS, *TERMS, *SMALL_WORDS})


class Lexicon:
    """What a model file holds, opened once and shared by the models made from it."""

    def __init__(self, arrays: Arrays, version: int) -> None:
        self.arrays, self.version = arrays, version
        self.cells = Cells.from_arrays(arrays)
        self.network, self.memory = NumpyNetwork(arrays), Memory(arrays)
        self.trades = unpack_texts(arrays["trades"])
        self.vocabulary = Vocabulary(arrays)


def own_key(name: str) -> str:
    """Return the key that a user's own name is remembered by. It does not depend on the parser."""
    return f"={name_key(name)}"


class LexiconModel:
    """Predicts colours with a `Lexicon`, for one trade, such as textiles or paint.

    `trade` is an index into `lexicon.trades`. `tilt` has a factor for each cell, for --like.
    """

    has_distributions = True
    names_at_once = 4096

    def __init__(
        self, lexicon: Lexicon, parser: Parser, trade: int = 0, tilt: Floats | None = None
    ) -> None:
        self.cells = lexicon.cells
        self._lexicon, self._parser, self._trade, self._tilt = lexicon, parser, trade, tilt
        self._memory, self._vocabulary = lexicon.memory, lexicon.vocabulary
        # This caches the swatches of names without their first modifier, since those recur from
        # batch to batch.
        self._bases: dict[tuple[Families, int, tuple[str, ...]], Floats] = {}

    def parse(self, name: str) -> ParsedName:
        parsed = self._parser.parse(name)
        if self._memory.own and (key := self._key_among_own(name, parsed)):
            words = parsed.colors[0].words if len(parsed.colors) == 1 else ()
            return ParsedName((Color(words, key=key),), language=parsed.language)
        return parsed

    def estimable_part(self, parsed: ParsedName) -> ParsedName:
        if len(parsed.colors) == 1:
            # Most names have one colour. Unknown words outside that colour are not worth reporting.
            words = parsed.colors[0].words
            if self._vocabulary.informative_count(words) == len(words):
                return parsed._replace(unknown=()) if parsed.unknown else parsed
        colors = tuple(filter(self._can_estimate, parsed.colors))
        read = [word for color in parsed.colors for word in color.words]
        lacking = [word for word in read if self._vocabulary.number(word) == LACKING]
        if not lacking and not parsed.unknown and len(colors) == len(parsed.colors):
            return parsed
        for color in colors:
            if not set(color.words).isdisjoint(lacking) and self._is_remembered(color):
                lacking = [word for word in lacking if word not in color.words]
        unknown = dict.fromkeys([*(word for word in parsed.unknown if word not in read), *lacking])
        kind = parsed.kind
        if len(colors) < len(parsed.colors) and not parsed.is_patterned:
            kind = "multi" if len(colors) > 1 else "color" if colors else "none"
        return parsed._replace(colors=colors, kind=kind, unknown=tuple(unknown))

    def _can_estimate(self, color: Color) -> bool:
        has_evidence = color.hex or self._vocabulary.informative_count(color.words)
        return bool(has_evidence) or self._is_remembered(color)

    def _is_remembered(self, color: Color) -> bool:
        return (color.key or fingerprint(color.words)) in self._memory

    def _key_among_own(self, name: str, parsed: ParsedName) -> int | None:
        spellings: Iterable[Sequence[str]] = [[own_key(name)]]
        if self._lexicon.version == 2:
            spellings = earlier_spellings(name, parsed, self._vocabulary)
        return next((key for key in map(fingerprint, spellings) if key in self._memory.own), None)

    def _memory_numbers(self, colors: Sequence[Color]) -> Ints:
        """Find each colour's number in the memory, or -1. A user's own names are searched first."""
        keys = [color.key or fingerprint(color.words) for color in colors]
        numbers = self._memory.shared_numbers(keys)
        if self._memory.own:
            return np.array(list(map(self._memory.own.get, keys, numbers.tolist())), np.intp)
        return numbers

    def _phrase_numbers(self, colors: Sequence[Color], rows: Ints) -> Ints:
        """Find the number in the memory of the longest remembered phrase in each name of `rows`.

        In "vintage duck egg" that phrase is "duck egg". Of equally long phrases the last wins. The
        result has an entry for every colour, which is -1 if it has none or is not in `rows`.
        """
        owners, keys = [], []
        for row in rows.tolist():
            words = colors[row].words[-_LONGEST_SEARCHED:]
            for part in map(words.__getitem__, _phrases_in(len(words))):
                if not _COMPOSED.issuperset(part):
                    owners.append(row)
                    keys.append(fingerprint(part))
        found = self._memory.shared_numbers(keys)
        is_found = found >= 0
        rows, firsts = np.unique(np.array(owners, np.intp)[is_found], return_index=True)
        numbers = np.full(len(colors), -1)
        numbers[rows] = found[is_found][firsts]
        return numbers

    def predict(self, colors: Sequence[Color], families: Families, depth: int = 0) -> Prediction:
        """Predict each colour. `depth` counts the modifiers that recursive calls have taken off."""
        words = self._vocabulary.numbers([color.words for color in colors])
        numbers = self._memory_numbers(colors)
        given, given_rgb = self._given_colors(colors, families)
        numbers[given] = -1
        distributions = self._distributions(colors, words, numbers, given, given_rgb)
        shares = WholeRows.of(distributions.cell_shares())
        chances = families.chances(shares, colors)
        likeliest = chances.argmax(axis=1)
        chosen = self._swatches(distributions, shares, families, likeliest)

        # Three rules overrule the distribution: modifiers, fixed swatches, and given colours.
        rgb = chosen.copy()
        if depth < _MOST_MODIFIERS and self._lexicon.version > 1:
            self._nudge(colors, rgb, families, depth)
            self._move_slightly(colors, rgb, families, depth)
        fixed, fixed_rgb = self._memory.fixed_swatches(numbers)
        rgb[fixed] = fixed_rgb
        rgb[given] = given_rgb

        # A swatch that was not chosen within the likeliest family takes the family that it lies in.
        is_current = self._lexicon.version == VERSION
        moved = np.flatnonzero((rgb != chosen).any(axis=1) | (not is_current))
        family = likeliest.copy()
        family[moved] = families.of_colors(rgb_to_lab(rgb[moved]))
        confidence = chances[np.arange(len(colors)), family]
        if is_current:
            confidence += (family != likeliest) * _RULE_SHARE * (1 - confidence)
            confidence = np.maximum(confidence, self._own_shares(numbers, family, families))
        family[families.are_far(rgb, family)] = NO_FAMILY
        said = families.said(colors)
        rows = np.flatnonzero(said >= 0)
        family[rows] = said[rows]
        confidence[rows] = _SAID_SHARE + (1 - _SAID_SHARE) * chances[rows, said[rows]]
        defined = [row for row in given.tolist() if colors[row].hex]
        confidence[defined] = 1
        pairs = zip(numbers.tolist(), colors, strict=True)
        basis = [
            "listed" if number >= 0 and color.basis == "words" else color.basis
            for number, color in pairs
        ]
        facts = self._facts(colors, words, numbers, families) if is_current else None
        return Prediction(rgb_to_hsv(rgb), distributions, basis, defined, family, confidence, facts)

    def _given_colors(self, colors: Sequence[Color], families: Families) -> tuple[Ints, Floats]:
        """Find the rows whose colour is given by a hex code or a step, and their sRGB colours."""
        rows = [row for row, color in enumerate(colors) if color.hex or color.step]
        given = [colors[row] for row in rows]
        has_hex = np.array([bool(color.hex) for color in given], bool)
        rgb = np.empty((len(rows), 3))
        rgb[has_hex] = _defined_colors([color for color in given if color.hex])
        if stepped := [color for color in given if not color.hex]:
            plain = self.predict([Color(color.words) for color in stepped], families)
            steps = np.array([color.step for color in stepped], float)
            rgb[~has_hex] = rounded(at_steps(hsv_to_rgb(plain.hsv), steps))
        return np.array(rows, np.intp), rgb

    def _own_shares(self, numbers: Ints, family: Ints, families: Families) -> Floats:
        """Find what share of a name's remembered colours lies in the family chosen for its row.

        Only the names that the user trained on have a share, since the user's list is the authority
        on those. Other rows get 0.
        """
        is_own = numbers >= self._memory.shared_count
        if not is_own.any():
            return np.zeros(len(numbers))
        points = self._memory.points(np.where(is_own, numbers, -1), self._trade)
        is_inside = families.of_colors(points.lab) == family[points.rows]
        counts = np.bincount(points.rows, minlength=len(numbers))
        return np.bincount(points.rows, is_inside, len(numbers)) / np.maximum(counts, 1)

    def _facts(
        self, colors: Sequence[Color], words: WordNumbers, numbers: Ints, families: Families
    ) -> Facts:
        """Gather what `confidence` depends on, besides the chance that the distribution gives."""
        trade, is_listed = self._lexicon.trades[self._trade], numbers >= 0
        everywhere = np.ones(len(colors), bool)
        return {
            "any name": everywhere,
            "listed": is_listed,
            "new word": words.counts(words.numbers == LACKING) > 0,
            trade: everywhere,
            f"listed in {trade}": is_listed,
            # The effect of colour terms on the basic families does not carry over to a shop's
            # groups.
            **({} if families.are_a_shops_groups else facts_of_terms(colors)),
        }

    def _swatches(
        self, distributions: CellDistributions, shares: WholeRows, families: Families, family: Ints
    ) -> Floats:
        """Choose sRGB swatches, each within its family unless the model is of an older version."""
        if self._lexicon.version < VERSION:
            return rounded(lab_to_rgb(self.cells.least_error(distributions.cell_shares())))
        lab = distributions.pulled_to_remembered(families.swatches(shares, family))
        return families.kept_inside(lab_to_rgb(lab), family)

    def _distributions(
        self,
        colors: Sequence[Color],
        words: WordNumbers,
        numbers: Ints,
        given: Ints,
        given_rgb: Floats,
    ) -> CellDistributions:
        phrases = self._phrase_numbers(colors, np.flatnonzero((numbers < 0) & (words.lengths > 2)))
        weights, from_lists = np.full(len(given), _GIVEN_WEIGHT), np.zeros(len(given), bool)
        points = [
            WeightedColors(given, rgb_to_lab(given_rgb), weights, from_lists),
            self._memory.points(numbers, self._trade),
            self._memory.points(phrases, self._trade, _PHRASE_SHARE),
        ]
        from_words = self._lexicon.network.shares(
            self._vocabulary.for_the_network(words), self._trade
        )
        return CellDistributions(from_words, WeightedColors.joined(points), self.cells, self._tilt)

    def _nudge(self, colors: Sequence[Color], rgb: Floats, families: Families, depth: int) -> None:
        """Move the swatches in `rgb` so that "dark X" is darker than X, and likewise for others.

        Black and white are the ends of the scale, so "pastel black" stays black.
        """
        moves = {
            row: move
            for row, color in enumerate(colors)
            if len(words := color.words) > 1 and words[0] in modifiers.MOVING_WORDS
            if (move := modifiers.first_move(words))
            if _ENDS_OF_THE_SCALE.get(words[-1], move.target) == move.target
        }
        if moves:
            rows, bases = list(moves), [colors[row].words[1:] for row in moves]
            base = self._base_swatches(bases, families, depth + 1)
            rgb[rows] = rounded(modifiers.nudged(rgb[rows], base, list(moves.values())))

    def _move_slightly(
        self, colors: Sequence[Color], rgb: Floats, families: Families, depth: int
    ) -> None:
        """Keep "slightly bluish red" near red, whatever lists mean by "bluish red"."""
        rows = [
            row
            for row, color in enumerate(colors)
            if len(words := color.words) > 2 and words[0] == "slightly"
            if words[1] in modifiers.MOVES
        ]
        if rows:
            base = self._base_swatches([colors[row].words[2:] for row in rows], families, depth + 1)
            moves = [modifiers.MOVES[colors[row].words[1]].scaled(_SLIGHTLY) for row in rows]
            rgb[rows] = rounded(modifiers.moved(base, moves))

    def _base_swatches(
        self, names: Sequence[tuple[str, ...]], families: Families, depth: int
    ) -> Floats:
        """Return the sRGB swatches of these words, predicting only those that are new."""
        if len(self._bases) > _MOST_BASES:
            self._bases = {}
        known, keys = self._bases, [(families, depth, words) for words in names]
        if new := [key for key in dict.fromkeys(keys) if key not in known]:
            prediction = self.predict([Color(words) for _, _, words in new], families, depth)
            known.update(zip(new, hsv_to_rgb(prediction.hsv), strict=True))
        return np.array([known[key] for key in keys])


@cache
def _phrases_in(word_count: int) -> list[slice]:
    """List the runs of two or more words that are not the whole name, longest and last first."""
    return [
        slice(start, start + length)
        for length in range(word_count - 1, 1, -1)
        for start in range(word_count - length, -1, -1)
    ]


def _defined_colors(colors: Sequence[Color]) -> Floats:
    """Give the sRGB of colours that have a hex code, moved by their modifiers, the last first."""
    rgb = hex_to_rgb(color.hex or "" for color in colors)
    for row, color in enumerate(colors):
        for start in reversed(range(len(color.words))):
            if move := modifiers.first_move(color.words[start:]):
                rgb[row] = modifiers.moved(rgb[row, None], [move])[0]
    return rounded(rgb)
