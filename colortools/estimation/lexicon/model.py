"""The lexicon model: a network's reading of the words, a memory of names, and modifiers."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.spaces import hex_to_lab, lab_to_rgb, rgb_to_hsv
from colortools.estimation.cells import Cells
from colortools.estimation.lexicon import modifiers
from colortools.estimation.lexicon.distributions import CellDistributions
from colortools.estimation.lexicon.forward import Forward
from colortools.estimation.lexicon.memory import Memory, Points
from colortools.estimation.lexicon.phrases import Phrase
from colortools.estimation.lexicon.reading import NameReader
from colortools.estimation.lexicon.vocabulary import Vocabulary
from colortools.estimation.modelfile import Arrays
from colortools.estimation.prediction import Prediction

# Beside 1 for the words: a colour from a foreign list, the usual result of a modifier on a listed
# base, and a colour that is defined.
_NOTED, _MOVED, _DEFINED = 2.0, 0.2, 1000.0
# The share of its weight that a remembered phrase keeps inside a longer name.
_INSIDE = 0.3


class Lexicon:
    """What a model file holds, opened once and shared by the models made from it."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays, self.cells = arrays, Cells.from_arrays(arrays)
        self.vocabulary = Vocabulary.from_arrays(arrays)
        self.forward = Forward(arrays, self.vocabulary.blends)
        self.memory = Memory(arrays)
        self.mute = frozenset(arrays["mute"].tolist())


class _Swatches(NamedTuple):
    lab: Floats
    spread: Floats
    distributions: CellDistributions


class _Moves(NamedTuple):
    """The modified rows of a block, with the Lab of each one's base and of what pulls it."""

    rows: Ints
    base: Floats
    moves: Sequence[modifiers.Move]
    toward: Floats


class LexiconModel:
    """`known` maps the user's names to hex. `tilt` weighs the cells towards a list's palette."""

    has_distributions = True
    names_at_once = 4096

    def __init__(
        self,
        lexicon: Lexicon,
        known: Mapping[str, str] | None = None,
        lang: str | None = None,
        tilt: Floats | None = None,
    ) -> None:
        self.cells, self._forward = lexicon.cells, lexicon.forward
        self._least_move = float(lexicon.arrays["least_move"])
        self._memory, self._tilt = lexicon.memory, tilt
        self.read = NameReader(lexicon.vocabulary, self._memory, lexicon.mute, known, lang).read

    def predict(self, parts: Sequence[Phrase]) -> Prediction:
        lab, spread, distributions = self._swatches(parts)
        return Prediction(rgb_to_hsv(lab_to_rgb(lab)), distributions, spread)

    def _swatches(self, phrases: Sequence[Phrase]) -> _Swatches:
        listed = np.array([-1 if p.is_defined else p.listed for p in phrases])
        moves = self._moves(phrases)
        exact = _colors([phrase.defined for phrase in phrases], _DEFINED, from_lists=False)
        noted = _colors([phrase.noted for phrase in phrases], _NOTED, from_lists=True)
        points = [exact, noted, self._memory.points(listed)]
        points.append(self._memory.points(np.array([p.inside for p in phrases]), _INSIDE))
        if moves:
            is_exact = np.array([phrases[row].is_defined for row in moves.rows])
            is_listed = np.array([phrases[row].root.listed >= 0 for row in moves.rows])
            weights = np.where(is_exact, _DEFINED, _MOVED * is_listed)
            usual = modifiers.moved(*moves[1:])
            points.append(Points.given(moves.rows, usual, weights))
        from_words = self._forward.shares([phrase.ids for phrase in phrases])
        distributions = CellDistributions(from_words, Points.joined(points), self.cells)
        lab, spread = self._typical(distributions, listed)
        lab[exact.rows], spread[exact.rows] = exact.lab, 0
        if moves:
            lab[moves.rows[is_exact]] = usual[is_exact]
            lab[moves.rows] = modifiers.kept_to_promise(
                lab[moves.rows], self._least_move, *moves[1:]
            )
        return _Swatches(lab, spread, distributions)

    def _typical(self, distributions: CellDistributions, listed: Ints) -> tuple[Floats, Floats]:
        """The colour of least expected error, or for a listed name the swatch that is stored."""
        rows, settled = self._memory.typical(listed)
        if self._tilt is not None:
            before = self.cells.best(distributions.cell_shares()[rows])[0]
            distributions.tilt(self._tilt)
        lab, spread = self.cells.best(distributions.cell_shares())
        lab = lab.astype(np.float64)
        lab[rows] = settled if self._tilt is None else settled + lab[rows] - before
        return lab, spread

    def _moves(self, phrases: Sequence[Phrase]) -> _Moves | None:
        modified = [
            (row, phrase.base, phrase.move, phrase.toward or phrase.base)
            for row, phrase in enumerate(phrases)
            if phrase.base and phrase.move
        ]
        if not modified:
            return None
        rows, bases, moves, pulls = zip(*modified, strict=True)
        places = {phrase: place for place, phrase in enumerate(dict.fromkeys(bases + pulls))}
        lab = self._swatches(list(places)).lab
        base, toward = (lab[[places[phrase] for phrase in each]] for each in (bases, pulls))
        return _Moves(np.array(rows), base, moves, toward)


def _colors(codes: Sequence[str | None], weight: float, from_lists: bool) -> Points:
    rows = np.array([row for row, code in enumerate(codes) if code], np.intp)
    lab = hex_to_lab(filter(None, codes))
    return Points(rows, lab, np.full(len(rows), weight), np.full(len(rows), from_lists))
