"""Choose the text to estimate for each row, where some rows' names are products' titles."""

from collections.abc import Sequence

import numpy as np

from colortools.estimation.known import KnownNames


class ColorTexts:
    """What to estimate for each row: its name, or the words for the colour in its title.

    `chances` says how likely those words are to name the product's colour, and is 1 for a name.
    `known_rows` are those whose whole title the user has said something of.
    """

    def __init__(self, names: Sequence[str], are_titles: Sequence[bool], known: KnownNames) -> None:
        self.texts = list(names)
        self.color_texts: list[str | None] = [None] * len(names)
        self.chances, self.are_sure = np.ones(len(names)), [True] * len(names)
        self.known_rows: list[int] = []
        if not any(are_titles):
            return
        from colortools.names.parse.titles import title_colors

        rows = [row for row, is_title in enumerate(are_titles) if is_title]
        for row, found in zip(rows, title_colors([names[row] for row in rows]), strict=True):
            text = found.text
            if names[row] in known:
                self.known_rows.append(row)
                text = known.color_text(names[row]) or text
            else:
                self.chances[row], self.are_sure[row] = found.chance, found.is_sure
            self.texts[row], self.color_texts[row] = text, text or None
