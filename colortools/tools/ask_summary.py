"""Score a served model's answers, beside the built-in estimator, a constant guess and people.

Rows that put the same question are not independent, since the model gives them all one answer. So
the intervals take each distinct question as one unit.
"""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, rgb_to_hex, rgb_to_lab
from colortools.errors import ColortoolsError
from colortools.estimation.estimator import Estimator
from colortools.estimation.families import basic_terms_of
from colortools.names.parse.parser import Parser
from colortools.names.parse.tables import TERMS
from colortools.names.parse.tokens import name_key
from colortools.records.intervals import mean_interval, share_interval
from colortools.records.record import Record
from colortools.tools.ask_questions import TaskName

# Each person's answer is compared with those of at most this many others.
_MOST_OTHERS = 50
_MOST_COLORS_FOR_CONSTANT = 5000


class AnsweredRow(NamedTuple):
    """A row's own name and colour, and what the model said. `family` is None if unreadable."""

    name: str
    hex: str
    estimate: str | None
    family: str | None


class _Measure(NamedTuple):
    """A measure, whose `compare` takes two arrays of answers and gives a value for each row."""

    name: str
    compare: Callable[[Any, Any], Any]
    is_share: bool


_ERROR = _Measure("delta_e", lambda a, b: delta_e(hex_to_lab(a), hex_to_lab(b)), is_share=False)
_RIGHT_FAMILY = _Measure("right_family", np.equal, is_share=True)


def summary_records(task: TaskName, rows: Sequence[AnsweredRow]) -> list[Record]:
    """Make a record for each measure. All its figures are for the rows with a readable answer."""
    if not rows:
        needed = "names with colours" if task == "color" else "colours"
        raise ColortoolsError(f"too few rows: --summary needs {needed}")
    records = _color_records(rows) if task == "color" else [_term_record(rows)]
    return [record | {"task": task} for record in records]


def _color_records(every_row: Sequence[AnsweredRow]) -> list[Record]:
    rows = [row for row in every_row if row.family]
    names, colors = [row.name for row in rows], [row.hex for row in rows]
    questions = [name_key(name) for name in names]
    families = basic_terms_of(hex_to_lab(colors))
    best_color, best_family = _best_constant_color(colors), _commonest(families)

    estimator = Estimator(min_confidence=0)
    estimated = estimator.estimate(names)
    # Where the estimator knows no word it makes the constant guess, so that no row is left out.
    our_colors = [each["estimate"] or best_color for each in estimated]
    our_families = [each["family"] or best_family for each in estimated]
    counts = {
        "n_unreadable": len(every_row) - len(rows),
        "n_unestimated": sum(not each["estimate"] for each in estimated),
        "n_seen": sum(estimator.has_seen(names)),
        "judged_by": "hex",
    }
    said_colors, said_families = [row.estimate for row in rows], [row.family for row in rows]
    return [
        _record(_ERROR, questions, colors, said_colors, our_colors, best_color) | counts,
        _record(_RIGHT_FAMILY, questions, families, said_families, our_families, best_family)
        | counts,
    ]


def _term_record(every_row: Sequence[AnsweredRow]) -> Record:
    """Score the model's terms against those that the rows' names say.

    If no name says a term, the colour's own family is taken as right. That is the estimator's
    answer, so the estimator is then no control.
    """
    parser = Parser()
    said = {name: _term_said(parser, name) for name in {row.name for row in every_row}}
    has_terms = any(said.values())
    judged = [row for row in every_row if said[row.name] or not has_terms]
    rows = [row for row in judged if row.family]
    colors = [row.hex for row in rows]
    our_terms = basic_terms_of(hex_to_lab(colors))
    right_terms = [said[row.name] for row in rows] if has_terms else our_terms
    record = _record(
        _RIGHT_FAMILY,
        colors,
        right_terms,
        [row.family for row in rows],
        our_terms if has_terms else None,
        _commonest(right_terms),
    )
    return record | {
        "n_unreadable": len(judged) - len(rows),
        "n_without_term": len(every_row) - len(judged),
        "judged_by": "name" if has_terms else "hex",
    }


def _term_said(parser: Parser, name: str) -> str | None:
    """Find the basic term of a name that ends in a colour term: "light turquoise" is blue."""
    colors = parser.parse(name).colors
    return TERMS.get(colors[0].words[-1]) if len(colors) == 1 and colors[0].words else None


def _record(
    measure: _Measure,
    questions: Sequence[str],
    right: Sequence[str | None],
    model: Sequence[str | None],
    estimator: Sequence[str | None] | None,
    constant: str | None,
) -> Record:
    """Score the model and the controls by one measure.

    The sequences hold each row's question, its right answer, and the two answers to be judged.
    """
    record: Record = {"measure": measure.name, "n": len(right), "n_questions": len(set(questions))}
    record |= dict.fromkeys(
        [
            *("score", "low", "high", "estimator"),
            *("difference", "difference_low", "difference_high"),
            *("constant", "constant_guess", "people", "n_people"),
        ]
    )
    record["higher_is_better"] = measure.is_share
    if not right:
        return record
    units = np.unique(questions, return_inverse=True)[1]

    def judged(answers: Sequence[str | None]) -> Floats:
        return np.asarray(measure.compare(np.array(right), np.array(answers)), float)

    scores = judged(model)
    record["score"] = float(scores.mean())
    if measure.is_share:
        record["low"], record["high"] = share_interval(scores, units)
    else:
        record["low"], record["high"] = mean_interval(scores, units, least=0)
    if estimator is not None:
        ours = judged(estimator)
        record["estimator"], record["difference"] = (
            float(ours.mean()),
            float((scores - ours).mean()),
        )
        widest = 1 if measure.is_share else math.inf
        interval = mean_interval(scores - ours, units, -widest, widest)
        record["difference_low"], record["difference_high"] = interval
    record["constant"] = float(judged([constant] * len(right)).mean())
    record["constant_guess"] = constant
    record["people"], record["n_people"] = _agreement(measure, np.array(right), units)
    return record


def _agreement(measure: _Measure, answers: Any, units: Ints) -> tuple[float | None, int | None]:
    """Score each person's answer against others' to the same question. Also count those rows.

    Rows that only repeat one another, as in a catalogue, are not people's answers, and give None.
    """
    shuffled = np.random.default_rng(0).permutation(len(units))
    order = shuffled[np.argsort(units[shuffled], kind="stable")]
    answers, units = answers[order], units[order]
    sizes, starts = np.bincount(units)[units], np.searchsorted(units, units)
    if (answers == answers[starts]).all():
        return None, None
    others = np.minimum(sizes - 1, _MOST_OTHERS)
    totals = np.zeros(len(answers))
    for step in range(1, others.max() + 1):
        rows = np.flatnonzero(others >= step)
        partners = starts[rows] + (rows - starts[rows] + step) % sizes[rows]
        totals[rows] += measure.compare(answers[rows], answers[partners])
    has_others = others > 0
    return float((totals[has_others] / others[has_others]).mean()), int(has_others.sum())


def _best_constant_color(colors: Sequence[str]) -> str | None:
    """Find the colour with the least mean CIEDE2000 to these, on ever finer grids in RGB."""
    if not colors:
        return None
    lab = hex_to_lab(colors[:: math.ceil(len(colors) / _MOST_COLORS_FOR_CONSTANT)])
    offsets = np.array(list(itertools.product(range(-2, 3), repeat=3)))
    best = np.full(3, 128)
    for step in (64, 32, 16, 8, 4, 2, 1):
        grid = (best + step * offsets).clip(0, 255)
        best = grid[delta_e(rgb_to_lab(grid / 255)[:, None], lab).mean(axis=1).argmin()]
    return rgb_to_hex(best[None] / 255)[0]


def _commonest(terms: Sequence[str | None]) -> str | None:
    return Counter(terms).most_common(1)[0][0] if terms else None
