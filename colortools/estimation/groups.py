"""A shop's own filter groups, as families.

A group's name holds one or more labels: "Beige/Tan" and "Reds & Pinks" have two each. A colour name
that says a label goes to that label's group. Any other goes where its distribution lies.
"""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from colortools.arrays import Floats, Ints, Mask
from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, hsv_to_rgb, rgb_to_lab
from colortools.errors import ColortoolsError
from colortools.estimation.families import Families, basic_families
from colortools.estimation.known import KnownNames
from colortools.estimation.prediction import Model
from colortools.names.languages import OTHER, english, meanings
from colortools.names.parse.parser import Color, ParsedName, Parser
from colortools.names.parse.tables import BASIC_TERMS, METALS, MODIFIERS, TERMS, TINGES
from colortools.names.parse.tokens import name_key, words
from colortools.records.record import Record

MOST_GROUPS = 200
# A colour goes to the group that scores most. A label that is a basic term scores the chance of
# that term, so Blue takes every blue however pale or dark. A narrower label, such as Navy, scores
# a Gaussian around its colour, of this height and this width in CIEDE2000.
_NARROW_SCORE, _NARROW_WIDTH = 2.2, 8.0
# A colour that no label fits has a nearest group. So a label also has a small score that falls
# slowly with distance, and a larger one within its own basic term: with no Blue, blues go to Navy.
_FAR_SCORE, _OWN_TERM_SCORE, _FAR_WIDTH = 0.02, 0.3, 25.0
# A narrow label takes no name whose swatch is further from it than this, in CIEDE2000. It reaches
# further within its own basic term.
_REACH, _REACH_IN_OWN_TERM = 15.0, 22.0
# A group's chance is multiplied by the first where a name says its label, and by the second where
# the label is akin to the name's last word, as Navy is to "indigo".
_SAID, _AKIN = 6.0, 3.0
# A colour is a shade of each basic term that has at least this chance there.
_LEAST_SHADE_CHANCE = 0.04
# The factors for a metal that the name does not mention. Shops do put a mustard under Gold, but
# seldom an ash under Silver.
_UNMENTIONED_GOLD, _UNMENTIONED_METAL = 0.6, 0.2
# A label whose estimate has less confidence, such as Pastel or Sale, is not matched by colour.
_LEAST_CONFIDENCE = 0.4
_MOST_LABEL_WORDS = 3
# At the end of a name, these words stand for the colour that they come from.
_PLAIN_WORDS = {**TINGES, "golden": "gold", "silvery": "silver"}
_KINDS_WITH_GROUPS = ("multi", "clear")
_BETWEEN_LABELS = re.compile(r"[/|&+,]|\b(?:and|or)\b(?=\s*\w)", re.IGNORECASE)


@dataclass(eq=False)
class _Label:
    """One label of a group. `words` are its English, and `kind` is as for any parsed name.

    It may be a basic `term`. Or it may have a colour, `lab`, and be a shade of some basic terms.
    """

    group: int
    typed: tuple[str, ...]
    words: tuple[str, ...]
    kind: str
    lab: Floats | None
    term: str | None
    shade_of: frozenset[str]


class Groups(Families):
    """A group with no colour has the estimate of its name. One listed twice has two colours."""

    are_a_shops_groups = True

    def __init__(
        self, rows: Sequence[Record], model: Model, known: KnownNames, lang: str | None
    ) -> None:
        super().__init__(model.cells)
        if not 2 <= len(rows) <= MOST_GROUPS:
            raise ColortoolsError(
                f"--families takes from 2 to {MOST_GROUPS} groups, and has {len(rows):,}; "
                "list each group's name on a line of its own"
            )
        self._basic = basic_families(model.cells)
        # Groups with one label go first, and so win ties: black is Black, not Black & White.
        rows = sorted(rows, key=lambda row: len(_labels(row["name"])))
        self._numbers: dict[frozenset[str], int] = {}
        self.names = []
        for row in rows:
            if _key(row["name"]) not in self._numbers:
                self._numbers[_key(row["name"])] = len(self.names)
                self.names.append(row["name"])
        parser = Parser(lang or _language_of([row["name"] for row in rows]))
        self._labels: list[_Label] = []
        for row in rows:
            group = self._numbers[_key(row["name"])]
            for text in _labels(row["name"]):
                self._labels.append(self._read_label(group, text, row["hex"], parser, model, known))
        self._index_labels()

    def _index_labels(self) -> None:
        # The words are joined without spaces, so that "Off White" finds Offwhite.
        self._by_words: dict[str, _Label] = {}
        # Each basic term has here the labels that end in a word for it, as blue has Navy.
        self._by_term: dict[str, list[_Label]] = defaultdict(list)
        for label in self._labels:
            for spelling in filter(None, (label.words, label.typed)):
                self._by_words.setdefault("".join(spelling), label)
            if term := TERMS.get("".join(label.words[-1:])):
                self._by_term[term].append(label)
        self._metals = [label for label in self._labels if " ".join(label.words) in METALS]
        self._colored = [label for label in self._labels if label.lab is not None or label.term]
        # This has the number of the basic term that each label's own colour lies in.
        self._term_of_color = {
            label: self._basic.of_colors(label.lab[None])[0]
            for label in self._colored
            if label.lab is not None
        }
        if not self._colored:
            raise ColortoolsError("no group in --families is a colour; give each a hex code")
        self._metallic = self._by_words.get("metallic") or self._by_words.get("metal")
        with_color = {label.group for label in self._colored}
        self._colorless = [label for label in self._labels if label.group not in with_color]
        # A group that wins nowhere in the gamut could give no swatch.
        winners = with_color.intersection(self._samples[1].ravel().tolist())
        self._takes_colors = np.isin(np.arange(len(self.names)), list(winners))
        self._usual_weights = self._takes_colors.astype(float)
        for label in self._metals:
            factor = _UNMENTIONED_GOLD if label.words == ("gold",) else _UNMENTIONED_METAL
            self._usual_weights[label.group] = factor * self._takes_colors[label.group]

    @property
    def by_name_only(self) -> list[str]:
        """The names of the groups that no colour goes to, such as Sale."""
        names = (
            self.names[label.group]
            for label in self._colorless
            if label.kind not in _KINDS_WITH_GROUPS and label is not self._metallic
        )
        return list(dict.fromkeys(names))

    def named(self, text: str) -> str | None:
        """Find the group that has this name, however it is typed, or has it among its labels."""
        number = self._numbers.get(_key(text))
        if number is None and (label := self._by_words.get("".join(_singular(words(text))))):
            number = label.group
        return None if number is None else self.names[number]

    def of_kind(self, kind: str) -> str | None:
        """Find the group, if any, that takes all names of the kind multi, or of the kind clear."""
        return next((self.names[label.group] for label in self._labels_of_kind(kind)), None)

    def _labels_of_kind(self, kind: str) -> list[_Label]:
        labels = self._colorless if kind in _KINDS_WITH_GROUPS else []
        return [label for label in labels if label.kind == kind]

    def _read_label(
        self,
        group: int,
        text: str,
        color: str | None,
        parser: Parser,
        model: Model,
        known: KnownNames,
    ) -> _Label:
        # "Blues" means blue here, whatever it means as a colour's name.
        typed = _singular(words(text))
        parsed = parser.parse(" ".join(typed) if " ".join(typed) in TERMS else text)
        meant = _plain(parsed.colors[0].words) if parsed.colors else ()
        term = meant[0] if len(meant) == 1 and meant[0] in BASIC_TERMS else None
        parsed = model.estimable_part(known.applied(text, parsed))
        kind = "multi" if any(word.startswith("multi") for word in typed) else parsed.kind
        lab = hex_to_lab([color])[0] if color else None
        is_modifier = bool(meant) and MODIFIERS.issuperset(meant)
        is_metallic = meant in (("metallic",), ("metal",))
        if lab is None and kind == "color" and not (term or is_modifier or is_metallic):
            prediction = model.predict(parsed.colors, self._basic)
            assert prediction.confidence is not None
            if prediction.confidence[0] >= _LEAST_CONFIDENCE or TERMS.keys() & meant:
                lab = rgb_to_lab(hsv_to_rgb(prediction.hsv))[0]
        shade_of: frozenset[str] = frozenset()
        if lab is not None and not term:
            is_likely = self._basic._scores(lab[None])[0] >= _LEAST_SHADE_CHANCE
            own_terms = [TERMS[word] for word in meant if word in TERMS]
            shade_of = frozenset([*itertools.compress(BASIC_TERMS, is_likely), *own_terms])
        return _Label(group, typed, meant, kind, lab, term, shade_of)

    def _scores(self, lab: Floats) -> Floats:
        basic = self._basic._scores(lab)
        scores = np.zeros((len(lab), len(self.names)))
        for label in self._colored:
            score = basic[:, BASIC_TERMS.index(label.term)] if label.term else 0.0
            if label.lab is not None:
                distances = delta_e(lab, label.lab)
                own_term = basic[:, self._term_of_color[label]]
                near = _NARROW_SCORE * np.exp(-((distances / _NARROW_WIDTH) ** 2))
                far = (_FAR_SCORE + _OWN_TERM_SCORE * own_term) * np.exp(-distances / _FAR_WIDTH)
                score = np.maximum(score, near + far)
            else:
                # A colour whose own term has no group goes to the term whose colours are nearest.
                score = score + _FAR_SCORE * self._nearness(label.term or "", lab)
            scores[:, label.group] = np.maximum(scores[:, label.group], score)
        return scores

    def _nearness(self, term: str, lab: Floats) -> Floats:
        """Say how near each colour is to those of a basic term, from 0 to 1."""
        inside = self.cells.families.argmax(axis=1) == BASIC_TERMS.index(term)
        by_cell = np.exp(-self.cells.distances[:, inside].min(axis=1) / _FAR_WIDTH)
        nearness: Floats = by_cell[self.cells.nearest(lab)]
        return nearness

    def are_far(self, rgb: Floats, family: Ints) -> Mask:
        lab = rgb_to_lab(rgb)
        chances = self._basic._scores(lab)
        is_near = np.zeros(len(lab), bool)
        for label in self._colored:
            rows = np.flatnonzero(family == label.group)
            if label.term:
                is_near[rows] |= chances[rows, BASIC_TERMS.index(label.term)] >= _LEAST_SHADE_CHANCE
            if label.lab is not None:
                is_akin = chances[rows].argmax(axis=1) == self._term_of_color[label]
                reach = np.where(is_akin, _REACH_IN_OWN_TERM, _REACH)
                is_near[rows] |= delta_e(lab[rows], label.lab) < reach
        return ~is_near

    def said(self, colors: Sequence[Color]) -> Ints:
        labels = (self._label_said(color.words, color.typed) for color in colors)
        return np.array([label.group if label else -1 for label in labels], np.intp)

    def _weights(self, colors: Sequence[Color]) -> Floats:
        weights = np.tile(self._usual_weights, (len(colors), 1))
        for row, color in enumerate(colors):
            last_word = "".join(color.words[-1:])
            for label in self._by_term.get(TERMS.get(last_word, ""), ()):
                weights[row, label.group] = _AKIN * self._usual_weights[label.group]
            for label in self._metals if last_word in METALS else ():
                weights[row, label.group] = _AKIN
            if said := self._label_said(color.words, color.typed):
                weights[row, said.group] = _SAID
        weights *= self._takes_colors
        return weights

    def _label_said(self, english: tuple[str, ...], typed: tuple[str, ...]) -> _Label | None:
        """Find the label with a colour that a name says, in English or as it was typed.

        Of two labels the later counts, as in "Blue Grey". But a narrow label goes before a basic
        term that it is a shade of, in either order: "Wine Red" and "Red Wine" are both Wine.
        """
        # A narrow label may be lost in translation, as Marine is in "bleu marine".
        lost = [self._by_words.get(word) for word in typed if word not in english]
        found = [*filter(None, lost), *self._labels_in(_plain(english))]
        if not found and len(english) == 1:
            # English lists have borrowed "Dorado" and "Verde", so those come untranslated.
            found = self._labels_in(_plain(_foreign_term(english[0])))
        found = [label for label in found if label.term or label.lab is not None]
        if not found:
            return None
        shades = [label for label in found if found[-1].term in label.shade_of]
        return (shades or found)[-1]

    def _labels_in(self, english: tuple[str, ...]) -> list[_Label]:
        """List the labels among the words, in order. "Rose Gold" hides its part "Gold"."""
        found: list[_Label] = []
        end = len(english)
        while end > 0:
            lengths = range(min(end, _MOST_LABEL_WORDS), 0, -1)
            runs = ((length, "".join(english[end - length : end])) for length in lengths)
            length, run = next((each for each in runs if each[1] in self._by_words), (1, ""))
            if run:
                found.insert(0, self._by_words[run])
            end -= length
        return found

    def applied(self, name: str, parsed: ParsedName) -> ParsedName:
        """Set the family of a name that goes to a group whatever its colour, such as Multi."""
        if parsed.family is None:
            number = self._group_by_name(name, parsed)
            return parsed if number is None else parsed._replace(family=self.names[number])
        if parsed.kind == "multi" and self.of_kind("multi") not in (None, parsed.family):
            # The user has moved it out of a group such as Multi, which held all its colours.
            colors = tuple(color._replace(family=parsed.family) for color in parsed.colors)
            return parsed._replace(colors=colors)
        return parsed

    def _group_by_name(self, name: str, parsed: ParsedName) -> int | None:
        """Find the group that is the whole name, takes its kind, or has no colour and is said."""
        if (number := self._numbers.get(_key(name))) is not None:
            return number
        of_kind = self._labels_of_kind(parsed.kind)
        first = parsed.colors[0] if parsed.colors else Color(())
        said = set(_singular(words(name))).union(first.words, first.finishes)
        mentioned = [each for each in self._colorless if each.typed and said.issuperset(each.typed)]
        # "Metallic Gold" is Gold if there is such a group, and else Metallic.
        if not of_kind and self._label_said(first.words[-1:], ()):
            return None
        if self._metallic and not METALS.isdisjoint(first.words[-1:]):
            mentioned.append(self._metallic)
        candidates = [label for label in of_kind if label in mentioned] + of_kind + mentioned
        return candidates[0].group if candidates else None


def _labels(name: str) -> list[str]:
    return [label.strip() for label in _BETWEEN_LABELS.split(name) if label.strip()] or [name]


def _plain(english: tuple[str, ...]) -> tuple[str, ...]:
    return (*english[:-1], *(_PLAIN_WORDS.get(word, word) for word in english[-1:]))


@lru_cache(maxsize=1 << 12)
def _foreign_term(word: str) -> tuple[str, ...]:
    """Return the colour term that a word means in a widely used language, if it is none itself."""
    found = (meaning for language, meaning in meanings(word).items() if not language.rarity)
    terms = [meaning for meaning in found if meaning in TERMS]
    return () if word in TERMS else tuple(terms[:1])


def _key(name: str) -> frozenset[str]:
    """Return a key that is equal for "Black & White" and "whites/blacks"."""
    return frozenset(name_key(" ".join(_singular(words(t))) or t) for t in _labels(name))


def _singular(typed: Sequence[str]) -> tuple[str, ...]:
    return tuple(map(_singular_of, typed))


def _singular_of(word: str) -> str:
    if not word.endswith("s"):
        return word
    # The dictionary has "blues" as a word of its own.
    return word[:-1] if word[:-1] in TERMS else english().stem(word)


def _language_of(names: Sequence[str]) -> str:
    """Tell the groups' language from all their names. Among French ones, Rose is French too."""
    parser = Parser()
    counts = Counter(parser.parse(name).language for name in names)
    del counts[OTHER], counts["en"]
    code = max(counts, key=counts.__getitem__, default="en")
    return code if 3 * counts[code] >= len(names) else "en"
