"""Sort names and colours into a shop's own filter groups."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats
from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab
from colortools.errors import ColortoolsError
from colortools.estimation.estimator import Estimator
from colortools.names.colorwords import BASIC_TERMS, COLOR_WORDS
from colortools.names.words import name_key, words
from colortools.records.record import Record

MOST_GROUPS = 200
# A colour goes to the group that costs least. Costs are CIEDE2000 distances, changed as follows.
# Blue takes every blue as if it lay no farther than this, so Navy takes only what is nearer.
_REACH = 10
# Where no group is called Blue, the blue groups pay only this share of the distance past that.
_STRETCH = 0.3
# Added where a colour and a group's swatch are of different basic families.
_OTHER_FAMILY = 3
# Taken off where a name says the group before its end, as "Navy Heather" does.
_MENTION = 8
# Added for a narrower group that a name does not say, as Navy for "dark blue".
_UNSAID = 2
# A title with a wider spread, such as Pastel or Brights, says too little to be matched by colour.
_VAGUE = 17.5
# Model-written: what a group called Metallic takes, unless they have groups of their own.
_METALS = (
    "gold", "silver", "bronze", "copper", "brass", "chrome", "platinum", "pewter", "nickel",
    "steel", "stainless", "inox", "aluminium", "aluminum", "titanium", "gunmetal", "iron", "tin",
    "zinc", "rhodium", "palladium", "sterling", "gilt", "metal", "metallic",
)  # fmt: skip
_METAL_TITLES = ("metallic", "metal")
_ENDS_IN_METAL = re.compile(
    rf"(?<!\S)(?:{'|'.join(_METALS)})(?: (?:plated?|finish|toned?|effect|look|leaf|foil))?$"
)
# "Beige/Tan" and "Reds & Pinks" are each one group with two titles.
_BETWEEN_TITLES = re.compile(r"[/|&+,]|\b(?:and|or)\b", re.IGNORECASE)


class _Swatch(NamedTuple):
    """A colour of a group, its basic `family`, and the basic `term` that titles the group.

    With `is_shade`, the group is a shade of that family, such as Navy, and this its usual colour.
    """

    group: str
    hex: str
    family: str
    term: str | None
    is_shade: bool = False


class Families:
    """A group with no colour has the estimate of its name. One listed twice has two colours."""

    def __init__(self, groups: Sequence[Record], estimator: Estimator) -> None:
        if not 2 <= len(groups) <= MOST_GROUPS:
            raise ColortoolsError(
                f"--families takes from 2 to {MOST_GROUPS} groups, and has {len(groups):,}; "
                "list each group's name on a line of its own"
            )
        self._by_key: dict[frozenset[str], str] = {}
        self._by_title: dict[str, str] = {}
        # The groups that take every row of the kind multi, or clear.
        self._kinds: dict[str, str] = {}
        self._swatches: list[_Swatch] = []
        # Groups with one title go first, and so win ties: black is Black, not Black & White.
        for group in sorted(groups, key=lambda group: len(_titles(group["name"]))):
            name = self._by_key.setdefault(_key(group["name"]), group["name"])
            for title in _titles(name):
                self._add(name, title, group["hex"], estimator)
        if not self._swatches:
            raise ColortoolsError("no group in --families is a colour; give each a hex code")
        self.names = list(self._by_key.values())
        colored = {swatch.group for swatch in self._swatches}
        # Such as Sale or Other. No colour goes to them by its swatch.
        self._colorless = [n for n in self.names if n not in colored and n not in self._kinds]
        self._narrow = {*self._colorless, *colored} - {s.group for s in self._swatches if s.term}
        self._lab = hex_to_lab(swatch.hex for swatch in self._swatches)
        self._slopes, self._extras = self._slopes_and_extras()
        self._metal_group = next(filter(None, map(self._by_title.get, _METAL_TITLES)), None)
        self.by_name_only = [name for name in self._colorless if name != self._metal_group]
        self._says = re.compile(
            rf"(?<!\S)(?:{'|'.join(map(re.escape, sorted(self._by_title, key=len)[::-1]))})(?!\S)"
        )

    def named(self, text: str) -> str | None:
        """The group that has this name, however it is typed."""
        return self._by_key.get(_key(text))

    def titled(self, text: str) -> str | None:
        """The same, or else the group that has this among its titles, as Beige/Tan has Tan."""
        return self.named(text) or self._by_title.get(_stems(text))

    def regroup(
        self, names: Sequence[str], colors: Sequence[str | None], results: Sequence[Record]
    ) -> None:
        """In the estimator's results, replace each basic family with a group."""
        for result, group in zip(results, self._of_names(names, results), strict=True):
            result["family"] = group
        colored = [results[index] for index, color in enumerate(colors) if color]
        costs = self._costs([*filter(None, colors)], [each["color_family"] for each in colored])
        for result, group in zip(colored, self._cheapest(costs), strict=True):
            result["color_family"] = group

    def _of_names(self, names: Sequence[str], results: Sequence[Record]) -> list[str | None]:
        found: dict[str, str | None] = {}
        by_swatch: dict[str, Record] = {}
        pulls: dict[int, Floats] = {}
        for name, result in dict(zip(names, results, strict=True)).items():
            said, is_last = self._groups_said(name, result)
            found[name] = self.named(name) or self._without_color(result["kind"], said, is_last)
            if not found[name] and result["estimate"]:
                if said:
                    pulls[len(by_swatch)] = self._pull(said, is_last)
                by_swatch[name] = result
        left = by_swatch.values()
        costs = self._costs([each["estimate"] for each in left], [each["family"] for each in left])
        for row, pull in pulls.items():
            costs[row] += pull
        found.update(zip(by_swatch, self._cheapest(costs), strict=True))
        return [found[name] for name in names]

    def _add(self, group: str, title: str, color: str | None, estimator: Estimator) -> None:
        # "Blues" means blue here, whatever it means as a colour's name.
        text = _stems(title) if _stems(title) in COLOR_WORDS else title
        result = estimator.estimate([text], [color])[0]
        meaning = _stems(result["read_as"] or text)
        for spelling in filter(None, (_stems(title), meaning)):
            self._by_title.setdefault(spelling, group)
        term = meaning if meaning in BASIC_TERMS else None
        is_shade = not term and meaning not in _METALS
        is_vague = (result["spread"] or 0) > _VAGUE
        if result["kind"] in ("multi", "clear"):
            self._kinds[group] = result["kind"]
        elif color:
            self._swatches.append(_Swatch(group, color, result["color_family"], term, is_shade))
        elif result["estimate"] and not (is_vague and COLOR_WORDS.isdisjoint(meaning.split())):
            # Goods that are called cream or navy are often duller than the typical swatch.
            is_exact = term or meaning in _METALS or result["basis"] == "known"
            duller = [] if is_exact else [f"dusty {text}"]
            for each in (result, *estimator.estimate(duller)):
                if each["estimate"]:
                    swatch = _Swatch(group, each["estimate"], each["family"], term)
                    self._swatches.append(swatch._replace(is_shade=is_shade and each is result))

    def _slopes_and_extras(self) -> tuple[Floats, Floats]:
        """Each (basic terms, swatches): the share paid of a distance past the reach, and a fee."""
        terms = np.array(BASIC_TERMS)[:, None]
        is_title = terms == [swatch.term or "" for swatch in self._swatches]
        is_family = terms == [swatch.family for swatch in self._swatches]
        stands_in = is_family & ~is_title.any(axis=1, keepdims=True)
        slopes = np.select([is_title, stands_in], [0, _STRETCH], 1)
        return slopes, np.where(is_title | is_family, 0.0, _OTHER_FAMILY)

    def _costs(self, colors: Sequence[str], basics: Sequence[str]) -> Floats:
        """(colours, swatches)"""
        terms = list(map(BASIC_TERMS.index, basics))
        distances = delta_e(hex_to_lab(colors)[:, None], self._lab)
        past = np.maximum(distances - _REACH, 0)
        return distances - past * (1 - self._slopes[terms]) + self._extras[terms]

    def _cheapest(self, costs: Floats) -> list[str]:
        return [self._swatches[column].group for column in costs.argmin(axis=1).tolist()]

    def _groups_said(self, name: str, result: Record) -> tuple[list[str], bool]:
        """The groups whose titles are among a name's words, and whether one of them ends it."""
        first_color = _titles(name)[0] if result["other_estimates"] else None
        if result["read_as"] and not first_color:
            # A narrow title may be lost in translation, as Marine is in "bleu marine".
            typed = self._by_title.get(_stems(name).rpartition(" ")[2])
            if typed and typed in self._narrow:
                return [typed], True
        text = _stems(first_color or result["read_as"] or name)
        titles = self._says.findall(text)
        is_last = bool(titles) and text.endswith(titles[-1])
        if self._metal_group and not is_last and (metal := _ENDS_IN_METAL.search(text)):
            return [self._by_title.get(metal[0].partition(" ")[0], self._metal_group)], True
        return [self._by_title[title] for title in titles], is_last

    def _without_color(self, kind: str, said: list[str], is_last: bool) -> str | None:
        """The group that a name has whatever its colour is, if there is one."""
        of_kind = [group for group in (*said, *self._kinds) if self._kinds.get(group) == kind]
        # "Metallic Gold" is Gold if there is such a group, and else Metallic.
        colorless = [
            group for group in (said[-1:] if is_last else said) if group in self._colorless
        ]
        return next(iter(of_kind + colorless), None)

    def _pull(self, said: list[str], is_last: bool) -> Floats:
        """What the groups that a name says add to the cost of each swatch."""
        if is_last and said[-1] not in self._kinds:
            # The last word decides, unless a narrower group comes before it, as in "Navy Blue".
            is_open = [
                s.group == said[-1] or (s.group in said and not s.term) for s in self._swatches
            ]
            # Or unless the swatch is plainly that of one of its shades, as in "dark blue".
            terms = {s.term for s in self._swatches if s.group == said[-1]}
            is_shade = [s.is_shade and s.family in terms for s in self._swatches]
            return np.select([is_open, is_shade], [0, _UNSAID], np.inf)
        return np.array([-_MENTION * (swatch.group in said) for swatch in self._swatches], float)


def _titles(name: str) -> list[str]:
    return [title.strip() for title in _BETWEEN_TITLES.split(name) if title.strip()] or [name]


def _key(name: str) -> frozenset[str]:
    return frozenset(_stems(title).replace(" ", "") or title for title in _titles(name))


def _stems(text: str) -> str:
    return " ".join(map(_stem, words(text)))


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    key = name_key(word)
    return key if key.endswith("ss") else key.removesuffix("s")
