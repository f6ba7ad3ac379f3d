"""What the tools' columns mean, for someone who was sent the page and has no manual."""

from collections.abc import Sequence

_ANY_LIST = {
    "hex": "The colour that the list gives.",
    "color_family": "The group that the listed colour belongs to, whatever its name says.",
    "concreteness": "How much the name's words stand for things that can be seen, from 1 to 5.",
    "subjectivity": "How much the name's words express an opinion, from 0 to 1.",
    "cluster_label": "A name for the group of similar rows that this one is in.",
}
# A catalogue may have its own `family` or `fit`, so these count only beside `estimate`.
_ESTIMATED = {
    "color_text": "The words of the product's title that name its colour.",
    "estimate": "The colour that the name suggests. On a tile, ~ marks it.",
    "suggestions": "Names that would suit the colour.",
    "nearest": "The closest colours of another list, each with its distance.",
    "fit": "How well the listed colour suits the name, from 0 to 1. Of rightly named colours, "
    "1 in 100 is under 0.01 and 1 in 20 under 0.05.",
    "family": "The group that the name suggests, whatever the listed colour is.",
    "other_families": "The groups of the further colours in a name such as Red/Black.",
    "confidence": "The chance that the family is right, from 0 to 1.",
    "delta_e": "The distance from the listed colour to the estimate (CIEDE2000). "
    "About 1 can just be seen, and over 20 is another colour.",
    "spread": "How far from the estimate the colours of this name tend to lie (CIEDE2000).",
    "kind": "color: one colour. multi: several, or a pattern. clear: see-through. "
    "vague: it could be many colours, so it gets no swatch and no family. "
    "none: a size, a code, or words that say nothing of colour.",
    "basis": "known: from your own list. listed: the model has seen this very name. "
    "words: worked out from its words.",
    "unknown_words": "The words that the model does not know.",
    "read_as": "The name as it was understood, where it was translated or corrected.",
}
_FINDINGS = {
    "problem": "What seems wrong with the row.",
    "cure": "How to mend it.",
    "reason": "The kinds of finding. misfit: the colour contradicts the name. too-close: it looks "
    "the same as another colour. vague: the name suggests no colour, which may be meant.",
}


def meanings_of(keys: Sequence[str], has_findings: bool) -> dict[str, str]:
    """Return the meaning of each of these columns that a tool has written."""
    known = _ANY_LIST | (_ESTIMATED if "estimate" in keys else {})
    known |= _FINDINGS if has_findings else {}
    return {key: known[key] for key in keys if key in known}
