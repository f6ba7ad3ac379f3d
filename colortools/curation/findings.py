"""Find every row of a list that needs mending.

The checks are ct-filter's own, so the two always agree. The estimator adds two reasons: `misfit`
for a colour that contradicts its name, and `vague` for a name that suggests no colour.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from colortools.arrays import Floats
from colortools.color.spaces import hex_to_lab
from colortools.curation import advice
from colortools.curation.accepted import AcceptedRows
from colortools.curation.baseline import ExcusedNames
from colortools.curation.entry import Entry, Verdict
from colortools.curation.information import Information
from colortools.curation.list_language import ListLanguage, language_of_list
from colortools.curation.row_checks import MAX_REPEAT, RowChecker
from colortools.estimation.estimates import Estimates
from colortools.estimation.estimator import Estimator
from colortools.names.cleaning import Cleaner, Rules, rule_names
from colortools.names.languages import load
from colortools.names.parse.identify import MARGIN
from colortools.names.parse.tokens import bare_words
from colortools.names.spam import without_hex_codes
from colortools.names.spelling import Speller
from colortools.records.record import Record

MIN_FIT = 0.01
# The model knows a list if it can read all but this share of the names.
MOST_UNKNOWN = 0.5
# A colour that is nearer than this to its name's swatch, in CIEDE2000, may be unusual for the name,
# but nobody would say that it contradicts it.
_LEAST_MISFIT_DISTANCE = 15.0
# A model that is less sure than this of a name's family cannot object to a shade within it.
_LEAST_SHADE_CONFIDENCE = 0.5
# Nearest neighbours lie closer by the cube root of a list's size. At this multiple, about one new
# colour in twenty is too close in a long list.
_DISTANCE_SCALE = 10.0
_LEAST_DISTANCE, _MOST_DISTANCE = 0.1, 2.0
_ESTIMATED = ("estimate", "family", "color_family", "confidence", "fit")
# These are all the fields that ct-score --findings can write.
FINDING_FIELDS = (
    *("line", "name", "hex", "reason", "problem", "cure", "suggestion", *_ESTIMATED),
    *("other", "other_hex", "other_line", "distance", "unit", "list", "segment"),
)


@dataclass(frozen=True)
class Review:
    """All that one look at a list has found.

    `findings` are the records of ct-score --findings, worst first, and `rows` has the place of
    each one's row among `entries`. `estimates` holds ct-estimate's fields for every entry. `lab`
    and `bits` have a row for each entry that has a colour.

    `unknown` is the share of names that the model cannot read. Unless the list `is_known`, the
    model's readings are mostly chance, so no row is called a misfit, a typo or mashing.
    """

    entries: Sequence[Entry]
    language: str | None
    unknown: float
    is_known: bool
    min_distance: float | None
    estimates: Estimates
    lab: Floats
    bits: Floats
    findings: list[Record]
    rows: list[int]

    def counts(self) -> dict[str, int]:
        """Count the rows that have each reason, the most serious reason first."""
        counts = Counter(why for each in self.findings for why in each["reason"].split(", "))
        return {reason: counts[reason] for reason in sorted(counts, key=advice.seriousness)}


def suitable_distance(count: int) -> float:
    """Return the --min-distance to recommend for a list of so many colours."""
    distance: float = round(_DISTANCE_SCALE / count ** (1 / 3), 1)
    return min(_MOST_DISTANCE, max(_LEAST_DISTANCE, distance))


def review(
    entries: Sequence[Entry],
    *,
    lang: str | None = None,
    trade: str | None = None,
    allowed: Sequence[str] = (),
    model: str | None = None,
) -> Review:
    """Check rows that all have names. `allowed` holds the names of --allowlist."""
    entries = list(map(_placed_for_reader, entries))
    names = [entry.name or "" for entry in entries]
    # The estimator takes a hex code in a name as its colour, which would give the answer away.
    wordings = list(map(without_hex_codes, names))
    language = language_of_list(wordings, lang and load(lang).code)
    has_color = np.array([bool(entry.color) for entry in entries])
    lab = np.full((len(entries), 3), np.nan)
    lab[has_color] = hex_to_lab(entry.color for entry in entries if entry.color)
    min_distance = suitable_distance(int(has_color.sum())) if has_color.any() else None

    estimator = Estimator(model, lang=language.code, trade=trade)
    information = Information(estimator, lab)
    colors = [entry.color for entry in entries]
    estimates = estimator.columns(wordings, colors, watch=information.add)

    unknown = _unknown_names(estimates) / len(entries)
    is_known = language.code is not None and unknown <= MOST_UNKNOWN

    checker = _checker(language, is_known, min_distance, allowed)
    verdicts = checker.verdicts(entries, checker.faults(names))
    for row, name in enumerate(names):
        if name not in checker.excused and (
            faults := _faults_by_estimate(estimates, row, is_known)
        ):
            verdict = verdicts.get(row, Verdict([]))
            verdicts[row] = verdict._replace(faults=verdict.faults + faults)

    found = {row: _finding(entries[row], verdicts[row], estimates, row) for row in verdicts}
    rows = sorted(found, key=lambda row: (*_worst_first(found[row], checker.speller), row))
    return Review(
        entries=entries,
        language=language.code,
        unknown=unknown,
        is_known=is_known,
        min_distance=min_distance,
        estimates=estimates,
        lab=lab[has_color],
        bits=information.bits(),
        findings=[found[row] for row in rows],
        rows=rows,
    )


def _placed_for_reader(entry: Entry) -> Entry:
    """Count a pipe's records as rows, since "line 15" would be looked up in the user's file."""
    is_piped = entry.source == "stdin" and entry.unit == "line"
    return entry._replace(unit="row") if is_piped else entry


def _unknown_names(estimates: Estimates) -> int:
    """Count the names that get no swatch because the model cannot read them.

    A name of known words that could be any colour, such as "Daydream", is vague but not unknown.
    """
    rows = zip(estimates.kind, estimates.unknown_words, strict=True)
    return sum(kind in ("none", None) or (kind == "vague" and bool(words)) for kind, words in rows)


def _checker(
    list_language: ListLanguage, is_known: bool, min_distance: float | None, allowed: Sequence[str]
) -> RowChecker:
    """Set up the checks of `ct-filter --spelling --near-duplicates --min-distance D --lang L`."""
    language = load(list_language.code or "en")
    meant = {word for name in allowed for word in bare_words(name)}
    # Where a list mixes languages, a foreign name is no fault.
    allow = [rule_names(language)[0]] if list_language.is_mixed else []
    # Among names that the model cannot read, an odd spelling is no sign of a random one.
    allow += [] if is_known else ["mashing"]
    cleaner = Cleaner(Rules(language, MARGIN, None, MAX_REPEAT, allow=allow, allowlist=meant))
    speller = Speller(language, meant) if is_known else None
    excused = ExcusedNames(allowed)
    accepted = AcceptedRows(True, language, min_distance, excused)
    return RowChecker(cleaner, speller, accepted, excused, require_color=False)


def _faults_by_estimate(estimates: Estimates, row: int, is_known: bool) -> list[str]:
    if estimates.kind[row] in ("vague", "none", None):
        return ["vague"]
    fit, distance = estimates.fit[row], estimates.delta_e[row]
    if not is_known or fit is None or distance is None:
        return []
    is_same_family = estimates.family[row] == estimates.color_family[row]
    if is_same_family and (estimates.confidence[row] or 0) < _LEAST_SHADE_CONFIDENCE:
        return []
    return ["misfit"] if fit < MIN_FIT and distance >= _LEAST_MISFIT_DISTANCE else []


def _finding(entry: Entry, verdict: Verdict, estimates: Estimates, row: int) -> Record:
    """Make a row's record. Every record has every field, so that they make a tidy table."""
    estimated = {key: getattr(estimates, key)[row] for key in _ESTIMATED}
    reasons = sorted(verdict.reasons, key=advice.seriousness)
    problem, cure = advice.problem_and_cure(reasons, entry, verdict, estimated)
    clash = verdict.clashes[0] if verdict.clashes else None
    return {
        "line": entry.line,
        "name": entry.name,
        "hex": entry.color,
        "reason": ", ".join(reasons),
        "problem": problem,
        "cure": cure,
        "suggestion": verdict.suggestion,
        **estimated,
        "other": clash and clash.other.name,
        "other_hex": clash and clash.other.color,
        "other_line": clash and clash.other.line,
        "distance": clash and clash.distance,
        "unit": entry.unit,
    }


def _worst_first(finding: Record, speller: Speller | None) -> tuple[int, float]:
    """Order findings by their most serious reason, and then by how clear a case of it they are."""
    reason = finding["reason"].split(", ")[0]
    doubt = 0.0
    if reason == "misfit":
        doubt = finding["fit"]
    elif reason == "typo" and speller:
        doubt = -speller.certainty(finding["name"])
    elif reason == "too-close":
        doubt = finding["distance"]
    elif reason == "vague":
        doubt = finding["confidence"] or 0
    return advice.seriousness(reason), doubt
