"""Put a free description of one colour into the plain words that the model knows best.

"Red with a hint of blue" becomes "slightly bluish red", and "between black and white" "grey".
"""

import re
from collections.abc import Sequence

from colortools.names.parse.segments import AND, ASIDE, COMMA, HYPHEN, WITH
from colortools.names.parse.tables import BLENDS, FILLERS, MODIFIERS, TERMS, TINGES
from colortools.names.parse.usage import Usage

_TRACES = (
    "hint", "touch", "tinge", "tint", "dash", "splash", "trace", "drop", "bit", "tad", "pinch",
    "smidge", "whisper", "note", "undertone", "overtone", "tone", "cast", "hue", "sheen",
)  # fmt: skip
_MIXTURES = ("mix", "mixture", "blend", "cross", "combination", "hybrid")
_MIXED = ("mixed", "blended", "crossed")
_LEANING = ("leaning", "leans", "verging", "bordering", "tending", "veering", "edging")
_TINTED = ("tinted", "tinged", "toned", "touched", "based", "leaning", "hued")
_SLIGHT = (
    "slight", "slightly", "little", "tiny", "faint", "subtle", "small", "some", "more", "bit",
    "tad", "kinda", "sorta", "somewhat", "almost", "nearly", "barely", "slightest", "way",
)  # fmt: skip
_PLURAL_TRACES = tuple(word + ("es" if word.endswith("h") else "s") for word in _TRACES)


def _any_of(*words: str) -> str:
    return f"(?:{'|'.join(map(re.escape, words))})"


_TRACE = _any_of(*_TRACES, *_PLURAL_TRACES)
_JOINED = _any_of(WITH, AND, COMMA, ASIDE, "but", "plus", "has", "having")
_A_LITTLE = f"(?:{_any_of('a', 'an', 'the', 'just', 'only', 'very', *_SLIGHT)} )"

# Each form has two colours. In these there is only a hint of the `other` one in the `main` one.
_HINTED_FORMS = [
    re.compile(form)
    for form in (
        rf"(?P<main>.+?) {_JOINED} {_A_LITTLE}*{_TRACE} (?:of )?(?P<other>.+)",
        rf"(?P<main>.+?) {_JOINED} (?P<other>.+) {_TRACE}(?: (?:in|to) it)?",
        rf"(?P<main>.+?) (?:with|but) (?:with )?(?:a )?{_any_of(*_SLIGHT)} (?P<other>.+)",
        rf"(?P<main>.+?) {_any_of(*_LEANING, *_TINTED)} (?:on|to|towards?|into|with) (?P<other>.+)",
        rf"(?P<other>.+?) - {_any_of(*_TINTED)} (?P<main>.+)",
        rf"(?P<main>.+?) {_any_of(*_LEANING)} (?P<other>.+)",
        rf"(?P<other>.+?) {_any_of(*_TINTED)} (?P<main>.+)",
        rf"{_A_LITTLE}*{_TRACE} of (?P<other>.+?) in (?P<main>.+)",
        r"(?P<other>.+?) , (?:almost|nearly) (?P<main>.+)",
        r"(?P<main>.+?) (?:that|thats|which)(?: is)? (?:almost|nearly) (?P<other>.+)",
    )
]
# In these forms the `other` colour shows clearly, but the `main` one prevails.
_TINTED_FORMS = [
    re.compile(r"(?:.+ )?more (?P<main>.+?) than (?P<other>.+)"),
    re.compile(r"(?:.+ )?less (?P<other>.+?) than (?P<main>.+)"),
    re.compile(r"(?P<other>.+?) but (?P<main>.+)"),
    re.compile(r"(?P<main>.+?) with (?:a lot|lots|plenty) of (?P<other>.+?)(?: in it)?"),
]
# In these forms the two colours count alike.
_BLENDED_FORMS = [
    re.compile(form)
    for form in (
        rf"(?:.+ )?(?:between|{_any_of(*_MIXTURES)} of) (?P<other>.+?) (?:and|with) (?P<main>.+)",
        rf"(?P<other>.+?) (?:{_any_of(*_MIXED)} with|meets) (?P<main>.+)",
    )
]
# In these forms `other` holds only modifiers: "darker than navy", "blue but a bit lighter".
_COMPARING_FORMS = [
    re.compile(r"(?P<other>.+?) than (?P<main>.+)"),
    re.compile(r"(?P<main>.+?) (?:but|only|yet) (?P<other>.+)"),
]
# No one describes a colour at greater length, and the forms take time by its square or more.
_MOST_WORDS = 24
_IDLE = FILLERS | {
    *_SLIGHT,
    AND,
    WITH,
    COMMA,
    ASIDE,
    HYPHEN,
    "but",
    "too",
    "lot",
    "halfway",
    "midway",
}
# The form in -ish of each term that has one in common use.
_ISH = {
    "black": "dark", "white": "light", "blue": "bluish", "brown": "brownish", "green": "greenish",
    "grey": "greyish", "orange": "orangish", "pink": "pinkish", "purple": "purplish",
    "red": "reddish", "yellow": "yellowish",
}  # fmt: skip

# A name with none of these words has none of the forms.
CUES = frozenset({
    *_TRACES, *_PLURAL_TRACES, *_MIXTURES, *_MIXED, *_LEANING, *_TINTED,
    WITH, "between", "meets", "than", "but", "only", "yet", "almost", "nearly",
})  # fmt: skip


def as_one_color(words: Sequence[str], usage: Usage) -> list[str] | None:
    """Return the plain words for a description, or None if the words have no such form."""
    if len(words) > _MOST_WORDS:
        return None
    text = " ".join(words)
    for main, other in _matches(_COMPARING_FORMS, text):
        is_comparison = all(word in MODIFIERS or word in TINGES for word in other)
        if is_comparison and usage.says_color(main):
            return [*other, *main]
    kinds_of_form = (_BLENDED_FORMS, _blended), (_HINTED_FORMS, _hinted), (_TINTED_FORMS, _tinted)
    for forms, combined in kinds_of_form:
        for main, other in _matches(forms, text):
            if usage.says_color(main) and usage.says_color(other):
                return combined(main, other)
    return None


def _matches(forms: Sequence[re.Pattern[str]], text: str) -> list[tuple[list[str], list[str]]]:
    """Give the telling words of `main` and of `other`, for each form that the text has."""
    found = []
    for match in filter(None, (form.fullmatch(text) for form in forms)):
        main = [word for word in match["main"].split() if word not in _IDLE]
        other = [word for word in match["other"].split() if word not in _IDLE]
        if main and other:
            found.append((main, other))
    return found


def _hinted(main: list[str], other: list[str]) -> list[str]:
    tinted = _tinted(main, other)
    return ["slightly", *tinted] if _basic_term(other) and tinted != main else tinted


def _tinted(main: list[str], other: list[str]) -> list[str]:
    term = _basic_term(other)
    if term is None:
        return [*other, *main]
    return main if term == _basic_term(main) else [_ISH[term], *main]


def _blended(main: list[str], other: list[str]) -> list[str]:
    if blend := BLENDS.get(" ".join(sorted([*main, *other]))):
        return [blend]
    if main in (["black"], ["white"]):
        main, other = other, main
    if other in (["black"], ["white"]):
        return _tinted(main, other)
    return [*(word for word in other if word not in main), *main]


def _basic_term(words: Sequence[str]) -> str | None:
    """Give the basic term that the last word is a kind of: blue for "navy" and "bluish"."""
    return TERMS.get(TINGES.get(words[-1], words[-1]))
