"""Make the tagger's training examples from a few thousand labelled titles.

Real titles are used as they are, and with other colours in place of their own. Further titles are
put together from written/parts.ini. They show the same word as a colour ("Mint Hoodie") and as
something else ("Mint Toothpaste"), and as a part of a colour's name ("Jumper Bottle Green") and of
the goods' ("Sports Bottle Green"), so that the tagger must learn from the words around it.
"""

import configparser
import random
import re
from collections import defaultdict

from colortools.names.parse.parser import Parser
from colortools.names.parse.tables import BASIC_TERMS, TERMS
from colortools.names.parse.usage import SEVERAL, without_modifiers
from tables import Table
from titles.labelled import HERE, Title, from_marked, written_to_train_on

# The trades whose names shops put in titles.
TABLES = ("apparel", "cars", "model-labelled")
# A shop of n titles gives this many times the square root of n examples, up to an n of 3,000.
EXAMPLES_OF_A_SHOP = 150
# Each model-written title gives this many examples.
EXAMPLES_OF_A_WRITTEN_TITLE = 20
COMPOSED = 150_000
# This share of the examples from real titles with no colour gets one at its end, with no mark.
GIVEN_A_COLOR = 0.12
BASIC = (*BASIC_TERMS, "black", "white", "navy", "beige", "cream")
MODIFIERS = ("pale", "deep", "bright", "soft", "dusty", "muted", "warm", "pastel")
JOINTS = ("/", "/", "/", " / ", " & ", " and ", "-", " ", " x ")
# These are ways to add a text to the end of a title, each with its weight.
ENDINGS = {
    " {}": 7, ", {}": 5, " - {}": 6, " ({})": 3, " in {}": 4, ",{}": 1, " | {}": 1,
    " color {}": 0.7, " / {}": 0.5, " {} color": 0.4, "-{}": 0.5, ", color: {}": 0.3,
}  # fmt: skip
# These are the forms of composed titles, each with its weight. A word stands for one of that list
# in parts.ini, or for a method of `Composer`. With "?" it may be left out, and with "+" it comes
# in one of the ENDINGS.
FORMS = {
    "range? feature? COLOR feature? material? goods +extra?": 16,
    "range name? COLOR feature? goods +extra?": 7,
    "COLOR range? motif? goods +extra?": 4,
    "range? name? feature? material? motif? goods +COLOR +extra?": 16,
    "range? BASIC goods +extra?": 8,
    "range name size? +COLOR size?": 3,
    "range? name? feature? feature? material? goods feature? detail? +OPTION size?": 10,
    "range? color_name feature? material? goods +PLAIN": 1.5,
    "name? name name? size? +PLAIN size? name? name?": 7,
    "name? feature? PLAIN name? motif? name +extra?": 5,
    "name? feature? COLOR name goods +extra?": 2,
    "feature? COLOR material? goods second_color detail +extra?": 3,
    "feature? PLAIN flower arrangement? +extra?": 1.5,
    "name? material? goods COLOR name? name? size?": 4,
    "feature? flower arrangement? +extra?": 1.5,
    "range? feature? material? goods COLOR size?": 12,
    "range? feature? goods BASIC size? feature?": 6,
    "range? feature? NEAR_MISS size?": 8,
    "feature? goods LONG size?": 6,
    "feature? LONG goods": 2,
    "name? name? feature? goods SET_APART +amount?": 5,
    "name? feature? PLAIN surface surface? goods +extra?": 4,
    "look? PRECIOUS surface? motif? jewellery +extra?": 1.5,
    "name? look PLAIN material? goods +extra?": 2,
    "goods audience? look PLAIN audience? feature?": 2,
    "audience PLAIN material? goods": 2.5,
    "name? feature? fruit tool +size?": 2,
    "feature? fruit tool +PLAIN": 1.5,
    "name? metal metal_care +amount?": 0.7,
    "feature? subject name? printed +size?": 2,
    "saying printed +size?": 1,
    "subject goods +PLAIN": 0.5,
    "range? feature? material? motif? feature? goods +extra?": 16,
    "name name? name? goods? +extra?": 6,
    "brand feature? goods +extra?": 2,
    "brand feature? goods +COLOR": 1,
    "saying feature? goods +extra?": 2,
    "saying goods +COLOR": 0.7,
    "feature? PRECIOUS motif? gem? jewellery +extra?": 2,
    "range? feature? gem? motif? jewellery +extra?": 2,
    "range? gem? jewellery +PRECIOUS": 0.7,
    "name? motif? jewellery PRECIOUS size?": 2,
    "feature? goods PRECIOUS size?": 1.5,
    "name? feature? flavour second_flavour? food +amount?": 7,
    "name? feature? food +flavour second_flavour? +amount?": 4,
    "name? feature? scent second_flavour? toiletry +amount?": 4,
    "name? feature? toiletry +scent +amount?": 2,
    "name? feature? produce_color produce food? +amount?": 3,
    "name? substance hardware +size?": 2,
    "name? tier service +size?": 0.7,
}


class Colors:
    """Draws colours as shops write them: mostly plain, some fanciful, some in twos and threes."""

    def __init__(self, tables: list[Table], chance: random.Random) -> None:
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
        # The more lists have a name, the more shops use it.
        everyday = [
            name
            for name in common
            if name not in terms
            for _ in range(min(parser.list_count(words[name]), 16) ** 3 // 200)
        ]
        self._plain = [
            (BASIC, 2.5),
            ([name for name in terms if " " not in name], 1.5),
            (terms, 1.2),
            ([name for name in words if words[name][-1] in TERMS], 1.5),
        ]
        fanciful = [name for name in words if parser.list_count(words[name][-1:]) >= 4]
        self._all = [*self._plain, (everyday, 3), (fanciful, 0.4)]
        self._fanciful = [name for name in fanciful if " " in name]
        self._list_count = parser.list_count
        # These are the names of two or three words that are usual in any trade.
        every_name = {row.name.lower() for t in tables if t.label != "survey" for row in t.rows}
        usual = [
            name
            for name in sorted(every_name)
            if re.fullmatch(r"([a-z]+ ){1,2}[a-z]+", name) and name.split()[-1] in TERMS
            for _ in range(parser.list_count(name.split()) // SEVERAL)
        ]
        self._pairs = [name for name in usual if name.count(" ") == 1]
        self._triples = [name for name in usual if name.count(" ") == 2]

    def draw_long(self) -> str:
        """Draw a usual name of two or three words, perhaps with modifiers."""
        chance = self._chance
        shade, basic = chance.choice(["light", "light", "dark"]), chance.choice(BASIC)
        first, second = chance.sample(MODIFIERS, 2)
        ways = {
            chance.choice(self._triples): 4,
            chance.choice(self._pairs): 3,
            f"{shade} {basic}": 3,
            f"{chance.choice([shade, first])} {chance.choice(self._pairs)}": 1.5,
            f"{chance.choice([shade, first])} {second} {basic}": 2,
        }
        return chance.choices([*ways], [*ways.values()])[0]

    def draw_fanciful(self) -> str:
        """Draw a name of several words, of which the last is a usual name for a colour."""
        return self._chance.choice(self._fanciful)

    def near_miss(self, goods: str) -> str:
        """Draw a plain colour that makes a listed name with the goods' last word, if any does."""
        listed = [term for term in BASIC if self._list_count([goods.split()[-1], term])]
        return self._chance.choice(listed or BASIC)

    def draw(self, is_plain: bool = False) -> str:
        """A plain colour ends in a colour term, so it is a colour whatever the goods are."""
        chance = self._chance
        count = chance.choices([1, 2, 3], [88, 9, 3])[0]
        pools = chance.choices(
            *zip(*(self._plain if is_plain else self._all), strict=True), k=count
        )
        return chance.choice(JOINTS).join(chance.choice(pool) for pool in pools)


class Composer:
    """Puts titles together. `words` are English words, the commonest first."""

    def __init__(self, colors: Colors, words: list[str], chance: random.Random) -> None:
        self._colors, self._chance = colors, chance
        self._names = [word for word in words if word not in TERMS][500:]
        file = configparser.ConfigParser()
        file.read(HERE / "written/parts.ini", encoding="utf-8")
        self._parts = {key: re.split(r", |\n", text) for key, text in file["parts"].items()}

    def title(self) -> Title:
        chance, text = self._chance, ""
        for slot in chance.choices([*FORMS], [*FORMS.values()])[0].split():
            if slot.endswith("?") and chance.random() < 0.55:
                continue
            ending = chance.choices([*ENDINGS], [*ENDINGS.values()])[0]
            if not slot.startswith("+") or ("color" in ending and not slot.isupper()):
                ending = " {}"
            text += ending.format(self._part(slot.strip("+?")))
        return from_marked(text.lstrip())

    def _part(self, slot: str) -> str:
        chance = self._chance
        match slot:
            case "COLOR":
                return f"[{self._colors.draw()}]"
            case "PLAIN":
                return f"[{self._colors.draw(is_plain=True)}]"
            case "BASIC":
                return f"[{chance.choice(BASIC)}]"
            case "LONG":
                return f"[{self._colors.draw_long()}]"
            case "SET_APART":
                ending = chance.choice([", [{}]", ", [{}],", "- [{}]", "([{}])"])
                return ending.format(self._colors.draw_fanciful())
            case "NEAR_MISS":
                goods = self._part(chance.choice(["goods", "thing", "thing"]))
                return f"{goods} [{self._colors.near_miss(goods)}]"
            case "OPTION":
                color = self._colors.draw()
                ways = [color, f"{color} {self._part('pattern')}", self._part("plain_pattern")]
                return f"[{chance.choices(ways, [5, 3, 2])[0]}]"
            case "second_color":
                return chance.choice(["with ", "with ", ", "]) + self._colors.draw(is_plain=True)
            case "goods" if chance.random() < 0.1:
                return self._part("name")
            case "goods" if chance.random() < 0.3:
                return self._part("thing")
            case "PRECIOUS":
                return f"[{self._part('precious')}]"
            case "name":
                # Any word may name a range, and some are in no dictionary.
                return chance.choice(self._names) if chance.random() < 0.7 else "qzx"
            case "second_flavour":
                return chance.choice(["", "& ", "and "]) + self._part("flavour")
            case "extra":
                kinds = chance.choices(["size", "material", "feature", "goods", "name"], k=4)
                count = chance.choice([1, 1, 1, 2, 4])
                return chance.choice([" ", ", ", " | "]).join(map(self._part, kinds[:count]))
        return chance.choice(self._parts[slot])


def examples(
    titles: list[Title], tables: list[Table], words: list[str], chance: random.Random
) -> list[Title]:
    """Return the examples in a random order."""
    colors = Colors(tables, chance)
    composer = Composer(colors, words, chance)
    found = [composer.title() for _ in range(COMPOSED)]
    shops = defaultdict(list)
    for title in titles:
        shops[title.shop].append(title)
    drawn = written_to_train_on() * EXAMPLES_OF_A_WRITTEN_TITLE
    for own in shops.values():
        drawn += chance.choices(own, k=round(EXAMPLES_OF_A_SHOP * min(len(own), 3000) ** 0.5))
    found += [_varied(title, colors, chance) for title in drawn]
    chance.shuffle(found)
    return found


def _varied(title: Title, colors: Colors, chance: random.Random) -> Title:
    """Return the title as it is, with another colour, with that at another place, or with none."""
    if not title.color:
        is_given = chance.random() < GIVEN_A_COLOR
        return Title(f"{title.text} ", colors.draw(is_plain=True), "") if is_given else title
    way = chance.choices(["same", "swapped", "moved", "removed"], [4, 3, 2, 1])[0]
    if way == "same":
        return title
    if way == "swapped":
        return title._replace(color=colors.draw())
    pieces = f"{title.before.removesuffix(' in ')} {title.after}".split()
    pieces = [piece for piece in pieces if piece.strip(",-–/()")]
    if way == "removed":
        return Title(" ".join(pieces), "", "")
    cut = chance.choice([0, len(pieces), chance.randint(0, len(pieces))])
    before, after = chance.choices([*ENDINGS], [*ENDINGS.values()])[0].split("{}")
    before = " ".join(pieces[:cut]) + before if cut else ""
    return Title(before, colors.draw(), " ".join([after, *pieces[cut:]]))


def head_first(title: Title, chance: random.Random) -> Title:
    """Return the title in the word order of Spanish or French: "shirt blue of cotton"."""
    before, after = title.before.split(), title.after.split()
    is_set_apart = title.before.rstrip().endswith(tuple(",-–|(/:")) or not after
    if not is_set_apart:
        # The colour comes after one or more of the words that it came before.
        cut = chance.randint(1, min(len(after), 3))
        before, after = after[:cut][::-1], before + after[cut:]

    def with_links(words: list[str]) -> str:
        links = chance.choices(["", "of ", "for "], [8, 2, 0.5], k=len(words))
        return " ".join(link + word for link, word in zip(links, words, strict=True))

    color = " ".join(title.color.split()[::-1])
    # Such titles often say "colour" before the colour.
    before += ["color"] * (chance.random() < 0.15)
    return Title(with_links(before).removeprefix("of ") + " ", color, " " + with_links(after))


def head_last(title: Title, chance: random.Random) -> Title:
    """Return the title with links after its words, as in Hindi: "women of blue cotton of shirt"."""

    def with_links(text: str) -> str:
        return re.sub(r"(?<=\w) ", lambda _: chance.choices([" ", " of "], [7, 3])[0], text)

    if chance.random() < 0.6:
        return title
    said = " color" * (bool(title.color) and chance.random() < 0.15)
    return Title(with_links(title.before), title.color, with_links(said + title.after))
