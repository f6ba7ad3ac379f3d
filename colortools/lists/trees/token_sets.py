"""Tokens Studio's sets and themes, which decide what an alias means.

Such a file keeps its tokens in named sets, and an alias leaves out the name of the set. A theme is
a choice of sets, of which a later one overrides an earlier one.
"""

from collections.abc import Sequence
from typing import Any


class TokenSets:
    """The sets of one file. In a file that has none, each group at the top is taken for one."""

    def __init__(self, root: Any) -> None:
        members = root if isinstance(root, dict) else {}
        self.are_declared = "$themes" in members or "$metadata" in members
        self._sets = {
            name: tokens
            for name, tokens in members.items()
            if isinstance(tokens, dict) and not name.startswith("$")
        }
        themes = members.get("$themes")
        self._themes = list(map(self._sets_of, themes)) if isinstance(themes, list) else []
        self._with_group: dict[str, list[str]] = {}
        for name, tokens in self._sets.items():
            for group in tokens:
                self._with_group.setdefault(group, []).append(name)

    def defining(self, path: Sequence[str], home: str) -> dict[str, Any] | None:
        """Find the set that gives the token at `path` its value, for an alias in the set `home`.

        The themes that use `home` decide, if they agree. Otherwise the token in `home` counts, and
        if there is none, all the sets that have the token must agree. If they do not, the alias has
        no single value, and the result is None.
        """
        found = {name: _at(self._sets[name], path) for name in self._with_group.get(path[0], ())}
        found = {name: token for name, token in found.items() if token is not None}
        # In each theme that uses `home`, the last set with such a token wins.
        themes = (
            [name for name in theme if name in found] for theme in self._themes if home in theme
        )
        winners = [names[-1] for names in themes if names]
        for names in (winners, [home] if home in found else [], list(found)):
            if names and all(found[name] == found[names[0]] for name in names):
                return self._sets[names[0]]
        return None

    def _sets_of(self, theme: Any) -> list[str]:
        """List a theme's sets in the order of sd-transforms: the sources, then the enabled sets."""
        states = theme.get("selectedTokenSets") if isinstance(theme, dict) else None
        if not isinstance(states, dict):
            return []
        return [name for state in ("source", "enabled") for name in states if states[name] == state]


def _at(node: Any, path: Sequence[str]) -> Any:
    for key in path:
        node = node.get(key) if isinstance(node, dict) else None
    return node
