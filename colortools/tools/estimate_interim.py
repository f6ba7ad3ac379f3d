"""Gives the present estimator the interface of the next. It goes when that one comes."""

from collections.abc import Iterable, Sequence
from typing import Any

from colortools.color.spaces import hex_to_lab
from colortools.estimation.estimator import Estimator
from colortools.names.colorwords import BASIC_TERMS
from colortools.names.words import name_key
from colortools.records.record import Record


class _Interim(Estimator):
    def __init__(self, path: str | None, known: Iterable[Record], **unused: Any) -> None:
        super().__init__(path)
        self._own = {name_key(record["name"]): record["hex"] for record in known}

    def estimate(
        self, names: Sequence[str], colors: Any = None, extras: Any = None
    ) -> list[Record]:
        results = super().estimate(names, colors, extras)
        for name, result in zip(names, results, strict=True):
            result["basis"] = "words" if result["estimate"] else None
            if own := self._own.get(name_key(name)):
                result.update(estimate=own, family=self._families([own])[0], basis="known")
            result["kind"] = "color" if result["estimate"] else "none" if name else None
        colored = [result for result, color in zip(results, colors or (), strict=False) if color]
        families = self._families([*filter(None, colors)]) if colored else []
        for result, family in zip(colored, families, strict=True):
            result["color_family"] = family
        return results

    def _families(self, codes: list[str]) -> list[str]:
        return [BASIC_TERMS[n] for n in self.cells.family(self.cells.membership(hex_to_lab(codes)))]


open_estimator: Any = Estimator if hasattr(Estimator, "has_seen") else _Interim
