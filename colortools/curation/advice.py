"""What to tell a person about each reason to mend a row."""

from collections.abc import Sequence
from typing import NamedTuple

from colortools.curation.entry import Entry, Verdict
from colortools.records.record import Record


class Advice(NamedTuple):
    """`problem` and `cure` speak of one row, and may hold the blanks that `_blanks` fills.

    `one` and `many` name the rows in a verdict. They are empty for a reason that may well be meant,
    which a verdict never tells the reader to mend.
    """

    problem: str
    cure: str
    one: str = ""
    many: str = ""


_NO_NAME = "row that holds no real name", "rows that hold no real name"
_ONLY_CODE = "name that is only a code", "names that are only codes"
_REPEATED = "repeated name", "repeated names"
_FOREIGN = "not-"
# The most serious reason comes first.
ADVICE = {
    "misfit": Advice(
        "{misfit}",
        "check the colour, or rename it",
        "colour that contradicts its name",
        "colours that contradict their names",
    ),
    "url": Advice("it is a web address", "give it a name", *_NO_NAME),
    "overlong": Advice("it is far too long for a name", "give it a name", *_NO_NAME),
    "duplicate": Advice("it repeats {same_name}", "rename or remove one", *_REPEATED),
    "near-duplicate": Advice("it nearly repeats {same_name}", "rename or remove one", *_REPEATED),
    "typo": Advice(
        "it may be a typo for {suggestion}",
        "write {suggestion}, unless the spelling is meant",
        "likely typo",
        "likely typos",
    ),
    "mashing": Advice("it looks like random letters", "give it a name", *_NO_NAME),
    "repeats": Advice("it has a long run of one character", "give it a name", *_NO_NAME),
    "too-close": Advice(
        "{too_close}",
        "change one colour, or keep one row",
        "colour that looks the same as another",
        "colours that look the same as another",
    ),
    "too-many-words": Advice("it is long for a name", "shorten it"),
    _FOREIGN: Advice("it does not look {language}", "translate it, unless it is meant"),
    "no-letters": Advice("it has no letters", "add a name", *_ONLY_CODE),
    "code": Advice("it is only a code", "add a name", *_ONLY_CODE),
    "vague": Advice("the model reads no clear colour in it", "add a colour word, if you want one"),
}
_ORDER = {reason: place for place, reason in enumerate(ADVICE)}
_LONGEST_QUOTED = 40


def advice_for(reason: str) -> Advice:
    return ADVICE[_kind(reason)]


def seriousness(reason: str) -> int:
    """Rank a reason, with 0 for the most serious."""
    return _ORDER[_kind(reason)]


def problem_and_cure(
    reasons: Sequence[str], entry: Entry, verdict: Verdict, estimated: Record
) -> tuple[str, str]:
    """Say what is wrong with a row and how to mend it. `estimated` has ct-estimate's fields."""
    # Beside a real fault, it is not worth saying that the name is vague too.
    told = [reason for reason in reasons if reason != "vague"] or reasons
    blanks = _blanks(reasons, entry, verdict, estimated)
    problems = [advice_for(reason).problem.format(**blanks) for reason in told]
    cures = [advice_for(reason).cure.format(**blanks) for reason in told]
    return "; ".join(problems), "; ".join(dict.fromkeys(cures))


def _kind(reason: str) -> str:
    """The reasons "not-english", "not-french" and so on are of one kind."""
    return _FOREIGN if reason.startswith(_FOREIGN) else reason


def _blanks(
    reasons: Sequence[str], entry: Entry, verdict: Verdict, estimated: Record
) -> dict[str, str | None]:
    blanks = {"suggestion": verdict.suggestion, "misfit": _misfit(estimated)}
    for reason in reasons:
        if reason.startswith(_FOREIGN):
            blanks["language"] = reason.removeprefix(_FOREIGN).title()
    for reason, other, _ in verdict.clashes:
        other_row = f"{(other.name or '')[:_LONGEST_QUOTED]} ({other.unit} {other.line})"
        if reason != "too-close":
            blanks["same_name"] = other_row
        elif other.color == entry.color:
            blanks["too_close"] = f"it has the same colour as {other_row}"
        else:
            blanks["too_close"] = f"it has almost the same colour as {other_row}"
    return blanks


def _misfit(estimated: Record) -> str:
    listed, suggested = estimated["color_family"], estimated["family"]
    if suggested == listed:
        return f"its name suggests a very different {suggested}"
    return f"it is {listed}, but its name suggests {suggested}"
