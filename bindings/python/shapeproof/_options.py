"""Keyword arguments, and their passage to the library as JSON."""

import json
import operator
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias, TypedDict

Basis: TypeAlias = Literal["monic", "orthonormal"]
SumOver: TypeAlias = Literal["ribbons", "maps"]
Class: TypeAlias = Literal["shape", "proper", "left", "middle", "gamma"]
Format: TypeAlias = Literal[
    "text", "json", "latex", "markdown", "html", "html_fragment", "svg", "csv"
]

#: What a repeatable option takes: one value or several.
Texts: TypeAlias = str | Iterable[str]


class Overrides(TypedDict, total=False):
    """Changes to a family."""

    assume: Texts
    set: Mapping[str, object] | Texts
    connected: bool


class Limits(TypedDict, total=False):
    """The seconds and the threads that a job may use."""

    time_limit: float | None
    threads: int | None


class Common(Overrides, Limits, total=False):
    """The keywords that every job takes."""


_REPEATABLE = frozenset({"assume", "at", "axes", "column", "row", "set", "shape"})
_SIDES = frozenset({"left", "right", "separator"})


def _plain(value: Any) -> object:
    """What JSON has no form for: a whole number of numpy or Sage, or else a shape."""
    return operator.index(value) if hasattr(value, "__index__") else str(value)


_ENCODER = json.JSONEncoder(default=_plain, check_circular=False, ensure_ascii=False)


def listed(values: Any) -> list[Any]:
    """One value, or several, as a list."""
    return list(values) if isinstance(values, Iterable) and type(values) is not str else [values]


def encode(options: Mapping[str, Any]) -> str:
    """The JSON for one of the library's structs. What is at its default is left out."""
    given = {}
    for key, value in options.items():
        if value is None or value is False or (isinstance(value, tuple) and not value):
            continue
        if key == "set" and isinstance(value, Mapping):
            value = [f"{name}={expression}" for name, expression in value.items()]
        elif key in _REPEATABLE:
            value = listed(value)
        elif key in _SIDES:
            value = str(value)
        given[key.removesuffix("_")] = value
    return _ENCODER.encode(given) if given else "{}"


def take_overrides(options: dict[str, Any]) -> str:
    """Removes the changes to the family from `options`, and returns their JSON."""
    return encode({key: options.pop(key) for key in Overrides.__annotations__ if key in options})


def take_limits(options: dict[str, Any]) -> tuple[float | None, int | None]:
    """Removes the limits from `options`, and returns them."""
    seconds, threads = options.pop("time_limit", None), options.pop("threads", None)
    return seconds and float(seconds), threads and operator.index(threads)
