"""The lexicon model: a network's reading of the words, a memory of names, and modifiers."""

from collections.abc import Iterable, Sequence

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
from colortools.estimation.families import Families
from colortools.estimation.gamut_cells import Cells
from colortools.estimation.lexicon import modifiers
from colortools.estimation.lexicon.distributions import CellDistributions
from colortools.estimation.lexicon.memory import Memory, WeightedColors
from colortools.estimation.lexicon.numpy_network import NumpyNetwork
from colortools.estimation.lexicon.version2 import earlier_spellings
from colortools.estimation.modelfile import VERSION, Arrays, unpack_texts
from colortools.estimation.prediction import Prediction
from colortools.names.parse.parser import Color, ParsedName, Parser
from colortools.names.parse.tables import MODIFIERS, SMALL_WORDS, TERMS
from colortools.names.parse.tokens import fingerprint, name_key

# The word of a model's table that stands for any word that it lacks.
UNKNOWN_WORD = "?"
# Beside 1 for the words, the weight of a colour that is defined.
_DEFINED = 1000.0
# The share of its weight that a remembered phrase keeps inside a longer name.
_INSIDE = 0.2
# Where a modifier or a settled swatch overrules the distribution, its share of the confidence.
_RULE_SHARE = 0.3
_ENDS_OF_THE_SCALE = {"black": "#000000", "white": "#ffffff"}
_LONGEST_SEARCHED, _MOST_MODIFIERS = 6, 4
# The network knows what these do to a name better than any list.
_COMPOSED = MODIFIERS | TERMS.keys() | SMALL_WORDS


class Lexicon:
    """What a model file holds, opened once and shared by the models made from it."""

    def __init__(self, arrays: Arrays, version: int) -> None:
        self.arrays, self.version = arrays, version
        self.cells, self.forward, self.memory = (
            Cells.from_arrays(arrays),
            NumpyNetwork(arrays),
            Memory(arrays),
        )
        self.trades = unpack_texts(arrays["trades"])
        words = unpack_texts(arrays["words"])
        self.ids = dict(zip(words, range(len(words)), strict=True))
        self.speaking = set(words).difference(map(words.__getitem__, arrays["mute"].tolist()))

    def numbers(self, words: Sequence[str]) -> list[int]:
        """A word that the model lacks has the number of UNKNOWN_WORD, or in older models none."""
        try:
            return list(map(self.ids.__getitem__, words))
        except KeyError:
            known = (word if word in self.ids else UNKNOWN_WORD for word in words)
            return [self.ids[word] for word in known if word in self.ids]


def own_key(name: str) -> str:
    """What a user's own name is remembered by. No change to the parser changes it."""
    return f"={name_key(name)}"


def words_of_one_color(parser: Parser, name: str) -> tuple[str, ...]:
    """None for a size or a name of several colours, which teach a model nothing."""
    parsed = parser.parse(name)
    return parsed.colors[0].words if parsed.kind == "color" else ()


class LexiconModel:
    """`trade` numbers one of the lexicon's. `tilt` weighs the cells towards a list's palette."""

    has_distributions = True
    names_at_once = 4096

    def __init__(
        self, lexicon: Lexicon, parser: Parser, trade: int = 0, tilt: Floats | None = None
    ) -> None:
        self.cells = lexicon.cells
        self._lexicon, self._parser, self._trade, self._tilt = lexicon, parser, trade, tilt
        self._memory = lexicon.memory

    def parse(self, name: str) -> ParsedName:
        parsed = self._parser.parse(name)
        if self._memory.own and (key := self._own_key(name, parsed)):
            words = parsed.colors[0].words if len(parsed.colors) == 1 else ()
            return ParsedName((Color(words, key=key),), language=parsed.language)
        return parsed

    def estimable_part(self, parsed: ParsedName) -> ParsedName:
        """Without the colours that the model can say nothing of, and with the words it lacks."""
        if len(parsed.colors) == 1 and self._lexicon.speaking.issuperset(parsed.colors[0].words):
            return parsed._replace(unknown=()) if parsed.unknown else parsed
        colors = tuple(filter(self._speaks, parsed.colors))
        read = [word for color in parsed.colors for word in color.words]
        remembered = {w for color in colors if self._number(color) >= 0 for w in color.words}
        lacking = [
            word for word in read if word not in self._lexicon.ids and word not in remembered
        ]
        unknown = dict.fromkeys([*(word for word in parsed.unknown if word not in read), *lacking])
        kind = parsed.kind
        if len(colors) < len(parsed.colors) and not parsed.is_patterned:
            kind = ("none", "color", "multi")[min(len(colors), 2)]
        return parsed._replace(colors=colors, kind=kind, unknown=tuple(unknown))

    def _speaks(self, color: Color) -> bool:
        return (
            bool(color.hex)
            or not self._lexicon.speaking.isdisjoint(color.words)
            or self._number(color) >= 0
        )

    def _own_key(self, name: str, parsed: ParsedName) -> int | None:
        spellings: Iterable[Sequence[str]] = [[own_key(name)]]
        if self._lexicon.version == 2:
            spellings = earlier_spellings(name, parsed, self._lexicon.ids)
        return next((key for key in map(fingerprint, spellings) if key in self._memory.own), None)

    def _number(self, color: Color) -> int:
        """In the memory."""
        key = color.key or fingerprint(color.words)
        return self._memory.own.get(key, self._memory.shared.get(key, -1))

    def _number_inside(self, words: Sequence[str]) -> int:
        """Of the longest and last remembered phrase: the "duck egg" of "vintage duck egg"."""
        words = words[-_LONGEST_SEARCHED:]
        for length in range(len(words) - 1, 1, -1):
            for start in range(len(words) - length, -1, -1):
                part = words[start : start + length]
                number = self._memory.shared.get(fingerprint(part))
                if number is not None and not _COMPOSED.issuperset(part):
                    return number
        return -1

    def predict(self, colors: Sequence[Color], families: Families, depth: int = 0) -> Prediction:
        listed = np.array([-1 if color.hex else self._number(color) for color in colors])
        defined = np.flatnonzero([color.hex is not None for color in colors])
        exact = _defined_colors([colors[row] for row in defined.tolist()])
        distributions = self._distributions(colors, listed, defined, exact)
        shares = distributions.cell_shares()
        chances = families.chances(shares, colors)
        family = chances.argmax(axis=1)
        is_current = self._lexicon.version == VERSION
        if is_current:
            lab = distributions.drawn_to_points(families.swatches(shares, family))
            chosen = families.kept_inside(lab_to_rgb(lab), family)
        else:
            chosen = rounded(lab_to_rgb(self.cells.least_error(shares)))
        rgb = chosen.copy()
        if depth < _MOST_MODIFIERS and self._lexicon.version > 1:
            self._nudge(colors, rgb, families, depth)
        settled, rgb[settled] = self._memory.settled(listed)
        rgb[defined] = exact

        # A swatch that was not chosen within the likeliest family takes the family that it lies in.
        moved = np.flatnonzero((rgb != chosen).any(axis=1) | (not is_current))
        likeliest = family.copy()
        family[moved] = families.of_colors(rgb_to_lab(rgb[moved]))
        confidence = chances[np.arange(len(colors)), family]
        if is_current:
            confidence += (family != likeliest) * _RULE_SHARE * (1 - confidence)
        confidence[defined] = 1
        pairs = zip(listed.tolist(), colors, strict=True)
        basis = ["listed" if number >= 0 else color.basis for number, color in pairs]
        return Prediction(
            rgb_to_hsv(rgb), distributions, basis, defined.tolist(), family, confidence, is_current
        )

    def _distributions(
        self, colors: Sequence[Color], listed: Ints, defined: Ints, exact: Floats
    ) -> CellDistributions:
        inside = [
            self._number_inside(color.words) if number < 0 and len(color.words) > 2 else -1
            for color, number in zip(colors, listed.tolist(), strict=True)
        ]
        is_from_list = np.zeros(len(defined), bool)
        points = [
            WeightedColors(
                defined, rgb_to_lab(exact), np.full(len(defined), _DEFINED), is_from_list
            ),
            self._memory.points(listed, self._trade),
            self._memory.points(np.array(inside), self._trade, _INSIDE),
        ]
        names = [self._lexicon.numbers(color.words) for color in colors]
        from_words = self._lexicon.forward.shares(names, self._trade)
        return CellDistributions(from_words, WeightedColors.joined(points), self.cells, self._tilt)

    def _nudge(self, colors: Sequence[Color], rgb: Floats, families: Families, depth: int) -> None:
        """Make sure that "dark X" is darker than X, and so on. But "pastel black" stays black."""
        moves = {
            row: move
            for row, color in enumerate(colors)
            if len(words := color.words) > 1 and words[0] in modifiers.MOVING_WORDS
            if (move := modifiers.first_move(words))
            if _ENDS_OF_THE_SCALE.get(words[-1], move.target) == move.target
        }
        if moves:
            rows, bases = list(moves), [Color(colors[row].words[1:]) for row in moves]
            base = hsv_to_rgb(self.predict(bases, families, depth + 1).hsv)
            rgb[rows] = rounded(modifiers.nudged(rgb[rows], base, list(moves.values())))


def _defined_colors(colors: Sequence[Color]) -> Floats:
    """In sRGB. The words of such a colour are modifiers, of which the last acts first."""
    rgb = hex_to_rgb(color.hex or "" for color in colors)
    for row, color in enumerate(colors):
        for start in reversed(range(len(color.words))):
            if move := modifiers.first_move(color.words[start:]):
                rgb[row] = modifiers.moved(rgb[row, None], [move])[0]
    return rounded(rgb)
