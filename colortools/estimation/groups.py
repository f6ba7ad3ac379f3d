"""A shop's own filter groups, as families."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from colortools.arrays import Floats
from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, hsv_to_rgb, rgb_to_lab
from colortools.errors import ColortoolsError
from colortools.estimation.families import Families, basic_families
from colortools.estimation.known import KnownColors
from colortools.estimation.prediction import Model
from colortools.names.languages import OTHER, english
from colortools.names.parse.parser import Color, ParsedName, Parser
from colortools.names.parse.tables import BASIC_TERMS, METALS, MODIFIERS, TERMS
from colortools.names.parse.tokens import name_key, words
from colortools.records.record import Record

MOST_GROUPS = 200
# A colour goes to the group that scores most. A group named for a basic term scores the chance of
# that term, so it takes every blue however pale or dark. A narrower group, such as Navy, scores
# this much at its own colour, and less by a factor of e at its reach: the spread of its title,
# or so many CIEDE2000 units at least.
_NARROW_SCORE, _NARROW_REACH = 2.2, 7.0
# It also stands in for its basic term, where no group has that, and wins ties by being nearest.
_STAND_IN, _NEAREST, _FAR_REACH = 0.3, 0.02, 25.0
# A group's chance is multiplied by the first where a name ends in its title, by the second where
# the title is elsewhere in the name, and by the third where the name's term is a kind of it.
_ENDS, _MENTIONS, _KIND_OF = 40.0, 6.0, 3.0
# Mustard has the colour of Gold, but is no metal.
_UNSAID_METAL = 0.2
# A title less sure of its own basic term, such as Pastel or Sale, is not matched by colour.
_LEAST_CONFIDENCE = 0.4
# "Beige/Tan" and "Reds & Pinks" are each one group with two titles.
_BETWEEN_TITLES = re.compile(r"[/|&+,]|\b(?:and|or)\b(?=\s*\w)", re.IGNORECASE)


@dataclass(eq=False)
class _Title:
    """`words` are its English. `lab` is its colour, and `term` the basic term that it is."""

    group: int
    typed: tuple[str, ...]
    words: tuple[str, ...]
    kind: str
    lab: Floats | None
    term: str | None
    reach: float


class Groups(Families):
    """A group with no colour has the estimate of its name. One listed twice has two colours."""

    def __init__(
        self, rows: Sequence[Record], model: Model, known: KnownColors | None, lang: str | None
    ) -> None:
        super().__init__(model.cells)
        if not 2 <= len(rows) <= MOST_GROUPS:
            raise ColortoolsError(
                f"--families takes from 2 to {MOST_GROUPS} groups, and has {len(rows):,}; "
                "list each group's name on a line of its own"
            )
        self._basic = basic_families(model.cells)
        # Groups with one title go first, and so win ties: black is Black, not Black & White.
        rows = sorted(rows, key=lambda row: len(_titles(row["name"])))
        self._numbers: dict[frozenset[str], int] = {}
        self.names = []
        for row in rows:
            if self._numbers.setdefault(_key(row["name"]), len(self.names)) == len(self.names):
                self.names.append(row["name"])
        parser = Parser(lang or _language_of([row["name"] for row in rows]))
        self._titles = [
            self._title(self._numbers[_key(row["name"])], text, row["hex"], parser, model, known)
            for row in rows
            for text in _titles(row["name"])
        ]
        self._by_words: dict[tuple[str, ...], _Title] = {}
        for title in self._titles:
            for spelling in filter(None, (title.words, title.typed)):
                self._by_words.setdefault(spelling, title)
        # For each basic term, the titles that are it or a kind of it.
        self._by_term: dict[str, list[_Title]] = defaultdict(list)
        for title in (title for title in self._titles if " ".join(title.words) in TERMS):
            self._by_term[TERMS[title.words[0]]].append(title)
        self._metals = [title for title in self._titles if " ".join(title.words) in METALS]
        self._colored = [title for title in self._titles if title.lab is not None or title.term]
        if not self._colored:
            raise ColortoolsError("no group in --families is a colour; give each a hex code")
        self._metallic = self._by_words.get(("metallic",)) or self._by_words.get(("metal",))
        with_color = {title.group for title in self._colored}
        self._colorless = [title for title in self._titles if title.group not in with_color]
        self._is_open = np.isin(np.arange(len(self.names)), list(with_color))
        self._is_open &= np.isin(np.arange(len(self.names)), self._samples[1])
        self._usual_weights = self._is_open.astype(float)
        self._usual_weights[[title.group for title in self._metals]] *= _UNSAID_METAL

    @property
    def by_name_only(self) -> list[str]:
        """The groups that no colour goes to, such as Sale."""
        plain = (t for t in self._colorless if t.kind not in ("multi", "clear"))
        return list({self.names[t.group]: None for t in plain if t is not self._metallic})

    def titled(self, text: str) -> str | None:
        """The group that has this name however it is typed, or has it among its titles."""
        number = self._numbers.get(_key(text))
        if number is None and (title := self._by_words.get(_singular(words(text)))):
            number = title.group
        return None if number is None else self.names[number]

    def of_kind(self, kind: str) -> str | None:
        """The group that takes names of the kind multi, or clear."""
        found = (t for t in self._colorless if t.kind == kind and kind in ("multi", "clear"))
        return next((self.names[title.group] for title in found), None)

    def _title(
        self,
        group: int,
        text: str,
        color: str | None,
        parser: Parser,
        model: Model,
        known: KnownColors | None,
    ) -> _Title:
        # "Blues" means blue here, whatever it means as a colour's name.
        typed = _singular(words(text))
        parsed = parser.parse(" ".join(typed) if " ".join(typed) in TERMS else text)
        meant = parsed.colors[0].words if parsed.colors else ()
        term = meant[0] if len(meant) == 1 and meant[0] in BASIC_TERMS else None
        parsed = model.estimable_part(known.applied(text, parsed) if known else parsed)
        lab, reach = hex_to_lab([color])[0] if color else None, _NARROW_REACH
        is_plain = parsed.kind == "color" and not MODIFIERS.issuperset(meant or ["?"])
        if lab is None and is_plain and not term and meant not in (("metallic",), ("metal",)):
            prediction = model.predict(parsed.colors, self._basic)
            assert prediction.confidence is not None and prediction.distributions
            if prediction.confidence[0] >= _LEAST_CONFIDENCE or TERMS.keys() & meant:
                lab = rgb_to_lab(hsv_to_rgb(prediction.hsv))[0]
                shares = prediction.distributions.cell_shares()
                spread = float(self.cells.expected_error(shares, lab[None])[0])
                reach = reach if METALS.issuperset(meant) else max(reach, 0.9 * spread)
        return _Title(group, typed, meant, parsed.kind, lab, term, reach)

    def _scores(self, lab: Floats) -> Floats:
        basic = self._basic._scores(lab)
        scores = np.zeros((len(lab), len(self.names)))
        for title in self._colored:
            score = basic[:, BASIC_TERMS.index(title.term)] if title.term else 0.0
            if title.lab is not None:
                distances = delta_e(lab, title.lab)
                own_term = basic[:, self._basic.of_colors(title.lab[None])[0]]
                near = _NARROW_SCORE * np.exp(-((distances / title.reach) ** 2))
                far = (_NEAREST + _STAND_IN * own_term) * np.exp(-distances / _FAR_REACH)
                score = np.maximum(score, near + far)
            else:
                # A colour whose own term has no group goes to the term whose colours are nearest.
                score = score + _NEAREST * self._nearness(title.term or "", lab)
            scores[:, title.group] = np.maximum(scores[:, title.group], score)
        return scores

    def _nearness(self, term: str, lab: Floats) -> Floats:
        inside = self.cells.families.argmax(axis=1) == BASIC_TERMS.index(term)
        by_cell = np.exp(-self.cells.distances[:, inside].min(axis=1) / _FAR_REACH)
        nearness: Floats = by_cell[self.cells.nearest(lab)]
        return nearness

    def _weights(self, colors: Sequence[Color]) -> Floats:
        weights = np.tile(self._usual_weights, (len(colors), 1))
        for row, color in enumerate(colors):
            factors = self._factors(color)
            weights[row, list(factors)] = self._is_open[list(factors)] * list(factors.values())
        return weights

    def _factors(self, color: Color) -> dict[int, float]:
        """For the groups that a name's words speak for."""
        said, head = list(self._said(color)), "".join(color.words[-1:])
        last = said[-1][0] if said and said[-1][1] else None
        factors: dict[int, float] = {}
        if head in METALS:
            factors |= {title.group: _KIND_OF for title in self._metals}
        # A blue may be Navy, and a tan Brown or Beige.
        for title in self._by_term.get(TERMS.get(head, ""), ()):
            is_shade = last and last.term and title not in self._metals
            usual = self._usual_weights[title.group]
            factors[title.group] = _ENDS if is_shade else _KIND_OF * usual
        for title, _ in said:
            # In "Navy Blue", the narrower title counts for more than the last.
            is_shade = last and last.term and title in self._by_term.get(last.term, ())
            factors[title.group] = _ENDS if title is last else 3 * _ENDS if is_shade else _MENTIONS
        return factors

    def _said(self, color: Color) -> Iterator[tuple[_Title, bool]]:
        """The titles among a colour's words, in order, and whether each ends them."""
        # A narrow title may be lost in translation, as Marine is in "bleu marine".
        for word in color.typed:
            if word not in color.words and (title := self._by_words.get((word,))):
                yield title, False
        for end in range(1, len(color.words) + 1):
            starts = range(max(0, end - 3), end)
            found = (self._by_words.get(color.words[start:end]) for start in starts)
            if title := next(filter(None, found), None):
                yield title, end == len(color.words)

    def file_by_name(
        self, names: Sequence[str], parsed: Sequence[ParsedName], results: Sequence[Record]
    ) -> None:
        """Move the rows whose group does not depend on their colour."""
        groups: dict[str, int | None] = {}
        for name, each, result in zip(names, parsed, results, strict=True):
            if name not in groups:
                groups[name] = self._group_by_name(name, each)
            if (group := groups[name]) is not None:
                if result["kind"] == "multi" and result["family"]:
                    result["other_families"].insert(0, result["family"])
                result["family"], result["confidence"] = self.names[group], 1.0

    def _group_by_name(self, name: str, parsed: ParsedName) -> int | None:
        if (number := self._numbers.get(_key(name))) is not None:
            return number
        of_kind = [t for t in self._colorless if t.kind == parsed.kind in ("multi", "clear")]
        first = parsed.colors[0] if parsed.colors else Color(())
        said = set(_singular(words(name))).union(first.words, first.finishes)
        mentioned = [t for t in self._colorless if said.issuperset(t.typed or ["?"])]
        # "Metallic Gold" is Gold if there is such a group, and else Metallic.
        if not of_kind and any(is_last for _, is_last in self._said(first)):
            return next(
                (t.group for t, is_last in self._said(first) if is_last and t in mentioned), None
            )
        if self._metallic and not METALS.isdisjoint(first.words[-1:]):
            mentioned.append(self._metallic)
        candidates = [title for title in of_kind if title in mentioned] + of_kind + mentioned
        return candidates[0].group if candidates else None


def _titles(name: str) -> list[str]:
    return [title.strip() for title in _BETWEEN_TITLES.split(name) if title.strip()] or [name]


def _key(name: str) -> frozenset[str]:
    return frozenset(name_key(" ".join(_singular(words(t))) or t) for t in _titles(name))


def _singular(typed: Sequence[str]) -> tuple[str, ...]:
    return tuple(english().stem(word) if word.endswith("s") else word for word in typed)


def _language_of(names: Sequence[str]) -> str:
    """Among French groups, Rose and Marine are French too."""
    parser = Parser()
    counts = Counter(parser.parse(name).language for name in names)
    del counts[OTHER]
    code, count = max(
        counts.items(), key=lambda pair: (pair[0] != "en", pair[1]), default=("en", 0)
    )
    return code if 3 * count >= len(names) else "en"
