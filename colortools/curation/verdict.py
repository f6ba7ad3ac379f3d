"""Put a report into two plain sentences: how good the list is, and what to mend first."""

from collections.abc import Mapping

from colortools.curation.advice import advice_for
from colortools.curation.findings import MOST_UNKNOWN
from colortools.names.languages import load
from colortools.records.record import Record

# A list with fewer colours is not ranked, as chance would decide its place.
FEWEST_RANKED = 10
# A rank is called rough if the interval of `information` is wider than this, in bits.
_WIDEST_SURE_INTERVAL = 1.5
# Each grade is for the lists that are clearer than at least so many tenths of the makers'.
_GRADES = {7: "A good list", 5: "An average list", 3: "A little below average", 0: "A weak list"}


def verdict(report: Record) -> str:
    return f"{_standing(report)} {_what_to_mend(report['counts'], report['n_findings'])}"


def _standing(report: Record) -> str:
    if report["unknown"] > MOST_UNKNOWN:
        return (
            f"Most of these names ({report['unknown']:.0%}) are unknown to the model, "
            "so it cannot rank the list."
        )
    if report["language"] is None:
        return "These names are in a language unknown to the model, so it cannot rank the list."
    if report["information"] is None:
        clear = 1 - report["vague"]
        return f"The list has no colours to check, but {clear:.0%} of its names suggest one."
    if report["percentile"] is None:
        return f"The list is too short to rank, which takes {FEWEST_RANKED} named colours."
    is_rough = report["high"] - report["low"] > _WIDEST_SURE_INTERVAL
    caveat = ", though so few names give only a rough rank" if is_rough else ""
    return f"{_comparison(report['percentile'], report['language'])}{caveat}."


def _comparison(percentile: int, language: str) -> str:
    tenths = round(percentile / 10)
    grade = next(grade for least, grade in _GRADES.items() if tenths >= least)
    if tenths >= 5:
        how, others = "more", tenths
    else:
        how, others = "less", 10 - tenths
    share = "almost all" if others == 10 else f"{others} in 10"
    # What the model cannot read lowers a list's clarity, and never raises it.
    if tenths < 5 and language != "en":
        return (
            f"The model finds these names less clear than {share} makers' lists, but it knows "
            f"{load(language).name} less well than English, so the fault may be its own"
        )
    return f"{grade}: its names say their colours {how} clearly than {share} makers' lists"


def _what_to_mend(counts: Mapping[str, int], rows_with_findings: int) -> str:
    """`counts` has the number of rows for each reason, the most serious reason first."""
    faults = [(advice_for(why), count) for why, count in counts.items() if advice_for(why).one]
    if not rows_with_findings:
        return "No row is plainly wrong."
    if not faults:
        verb = "is" if rows_with_findings == 1 else "are"
        return f"No row is plainly wrong, but {rows_with_findings:,} {verb} worth a look."
    first, _ = faults[0]
    # Several reasons may go by the same words, such as "rows that hold no real name".
    count = sum(count for advice, count in faults if advice.one == first.one)
    return (
        f"Mend first the {first.one}." if count == 1 else f"Mend first the {count:,} {first.many}."
    )
