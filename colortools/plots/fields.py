"""Read a record's colours and lists, also after they have been through a table as text."""

from colortools.color.parse import CANONICAL
from colortools.records.jsontext import LIST_SEPARATOR, cell_text
from colortools.records.record import Record


def color_of(value: object) -> str | None:
    return value if isinstance(value, str) and CANONICAL.fullmatch(value) else None


def estimates_of(record: Record) -> tuple[str, ...]:
    """Return the estimated colours of the row's name. Red/Black has two."""
    first = color_of(record.get("estimate"))
    if not first:
        return ()
    others = record.get("other_estimates")
    return (first, *CANONICAL.findall(cell_text(others))) if others else (first,)


def kind_of(record: Record) -> str:
    """Return the kind that ct-estimate found: multi, clear, vague or none, or else "".

    In a row without `estimate`, a field called `kind` is the user's own, and is ignored.
    """
    kind = record.get("kind")
    return kind if "estimate" in record and kind in ("multi", "clear", "vague", "none") else ""


def suggestion_of(record: Record) -> str:
    """Return the first of ct-estimate's `suggestions`, or ""."""
    return cell_text(record.get("suggestions")).partition(LIST_SEPARATOR)[0]
