"""Check a tool's settings against its signature, so that flags and keywords share one check."""

import functools
import inspect
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from types import UnionType
from typing import Annotated, Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

from colortools.errors import SettingError

Settings = ParamSpec("Settings")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Between:
    """The range of a number, as in `Annotated[int, Between(1, 100)]`."""

    least: float
    most: float = 2**32 - 1


Seed = Annotated[int, Between(0)]
Trade = Literal["textiles", "cosmetics", "cars", "paint", "screen"]


def checked(tool: Callable[Settings, Result]) -> Callable[Settings, Result]:
    """Make a tool raise SettingError at once for a keyword outside its `Between` or `Literal`."""

    @functools.wraps(tool)
    def with_checks(*arguments: Settings.args, **settings: Settings.kwargs) -> Result:
        kinds = inspect.get_annotations(tool)
        for key, value in settings.items():
            if isinstance(value, str) and _is_sequence(kinds.get(key)):
                value = settings[key] = [value]
            _check(f"--{key.replace('_', '-')}", value, kinds.get(key))
        return tool(*arguments, **settings)

    return with_checks


def _is_sequence(kind: Any) -> bool:
    is_optional = get_origin(kind) in (Union, UnionType)
    return get_origin(get_args(kind)[0] if is_optional else kind) is Sequence


def _check(flag: str, value: Any, kind: Any) -> None:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType) and value is not None:
        _check(flag, value, parts[0])
    elif origin is Sequence:
        if not isinstance(value, Iterable):
            raise SettingError(f"{flag} takes a list; give [{value!r}]")
        for each in value:
            _check(flag, each, parts[0])
    elif origin is Literal and value not in parts:
        raise SettingError(f"{flag} cannot be {value!r}; give one of {', '.join(parts)}")
    elif origin is Annotated and value is not None:
        _check_number(flag, value, parts[0] is int, parts[1])


def _check_number(flag: str, value: Any, is_whole: bool, span: Between) -> None:
    if not isinstance(value, Integral if is_whole else Real) or not math.isfinite(value):
        raise SettingError(f"{flag} {value!r} is not a {'whole' if is_whole else 'finite'} number")
    if not span.least <= float(value) <= span.most:
        is_open = span.most == Between.most and float(value) < span.least
        wanted = f"{span.least:,} or more" if is_open else f"from {span.least:,} to {span.most:,}"
        raise SettingError(f"{flag} {value} is out of range; give {wanted}")
