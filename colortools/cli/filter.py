"""ct-filter"""

import contextlib
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from colortools.cli import options
from colortools.cli.shell import tool

if TYPE_CHECKING:
    from colortools.cli.run import Run
    from colortools.names.cleaning import Cleaner
    from colortools.names.duplicates import Seen
    from colortools.records.record import Batch, Record

_RULES = ("not-english", "url", "mashing", "repeats", "code", "no-letters", "too-many-words")
_MOST_NAMED = 10


@tool(
    "ct-filter",
    shared=options.ROW_TOOL,
    fields=[
        (
            "reason",
            f"On rejected rows: {', '.join(_RULES)}, blocklist, duplicate, near-duplicate, "
            "empty or overlong. Rows that pass gain no field.",
        ),
        ("line", "On rejected rows: the line, or the item of a JSON document."),
        ("duplicate_of", "On duplicates: the line of the earlier name."),
        ("file, duplicate_of_file", "The files of those lines, when there are several inputs."),
    ],
    examples=[
        (
            "Clean a list, and keep what was dropped",
            "ct-filter names.csv --rejects rejects.csv -o clean.csv",
        ),
        ("A gate in a Makefile", "ct-filter names.csv --duplicates --check > /dev/null"),
    ],
)
@click.option(
    "--allow",
    multiple=True,
    type=click.Choice([*_RULES, "all"]),
    metavar="RULE",
    help=f"Turn a rule off: {', '.join(_RULES)}, or all. Repeatable.",
)
@click.option(
    "--max-words", type=options.Count(0), default=5, metavar="N", help="Default: 5; 0 for any."
)
@click.option(
    "--max-repeat",
    type=options.Count(0, 1000),
    default=3,
    metavar="N",
    help="The longest run of one character. Default: 3; 0 for any.",
)
@click.option(
    "--english-margin",
    type=options.Number(0),
    default=1.3,
    metavar="X",
    help="Drop a name that is 10^X times as likely in another language. Default: 1.3.",
)
@click.option(
    "--blocklist",
    type=click.Path(exists=True, dir_okay=False),
    help="Drop names that hold a word or phrase of this list, as whole words.",
)
@click.option(
    "--duplicates",
    is_flag=True,
    help="Drop repeats, whatever their case, spacing, punctuation, accents or grey/gray.",
)
@click.option("--near-duplicates", is_flag=True, help="Also ignore small words and word order.")
@click.option(
    "--rejects",
    type=options.OutputPath(),
    metavar="FILE",
    help="Keep dropped rows: JSONL, or *.csv.",
)
@click.option("--check", is_flag=True, help="Exit 1 if any row is dropped.")
def main(run: "Run", rejects: str | None, check: bool, **asked: Any) -> int:
    """Keep the rows whose names are English, short, and no spam."""
    from colortools.lists.writers import record_file
    from colortools.names.cleaning import Cleaner, Rules
    from colortools.names.duplicates import Seen

    near, exact = asked.pop("near_duplicates"), asked.pop("duplicates")
    path = asked.pop("blocklist")
    blocked = [name for batch in run.job.side_batches(path) for name in batch.names] if path else []
    asked["allow"] = frozenset(_RULES if "all" in asked["allow"] else asked["allow"])
    sieve = _Sieve(
        run, Cleaner(Rules(**asked, blocklist=blocked)), Seen(near) if near or exact else None
    )
    sieve.names_rejects = check or near or exact

    def passed() -> Iterator[list["Record"]]:
        with record_file(rejects) if rejects else contextlib.nullcontext() as keep:
            for batch in run.job.batches(any_name=True):
                kept, dropped = sieve.split(batch)
                if keep:
                    keep(dropped)
                yield kept

    with contextlib.closing(passed()) as batches:  # type: ignore[type-var]
        run.write(batches, ["name", "hex"])
    reasons = ", ".join(f"{reason} {count:,}" for reason, count in sieve.reasons.most_common())
    dropped = sieve.reasons.total()
    run.note(f"dropped {dropped:,} of {sieve.rows:,} rows" + (f": {reasons}" if reasons else ""))
    return int(check and dropped > 0)


class _Sieve:
    def __init__(self, run: "Run", cleaner: "Cleaner", seen: "Seen | None") -> None:
        self._run, self._cleaner, self._seen = run, cleaner, seen
        self._several_inputs = len(run.files) + bool(run.names) > 1
        self.names_rejects = False
        self.reasons: Counter[str] = Counter()
        self.rows = 0

    def split(self, batch: "Batch") -> tuple[list["Record"], list["Record"]]:
        kept, dropped = [], []
        self.rows += len(batch.lines)
        for line, record in batch:
            name = record.get("name") or ""
            reason, earlier = self._cleaner.reason(name), None
            if reason is None and self._seen:
                reason, earlier = self._seen.earlier(name, (batch.source, line)) or (None, None)
            if reason is None:
                kept.append(record)
                continue
            fields: Record = {"reason": reason, "line": line}
            told = f"{batch.place(line)}: {name[:60]!r}: {reason}"
            if self._several_inputs:
                fields["file"] = batch.source
            if earlier:
                fields["duplicate_of"] = earlier[1]
                told += f" of {batch.unit} {earlier[1]}"
                if self._several_inputs:
                    fields["duplicate_of_file"] = earlier[0]
                    told += f" of {earlier[0]}"
            self.reasons[reason] += 1
            if self.names_rejects and self.reasons[reason] <= _MOST_NAMED:
                self._run.note(told)
            dropped.append(self._run.job.add(record, fields))
        return kept, dropped
