"""Families and lemma files."""

from __future__ import annotations

import os
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from . import _native
from ._options import Overrides, encode

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path: TypeAlias = str | os.PathLike[str]


class Family:
    """A model with its parameters and assumptions, and perhaps a coefficient for each shape.

    It is accepted wherever the name or the path of a family is, and saves reading it again.
    """

    __slots__ = ("_changes", "_inner")
    _inner: _native.Family
    #: The JSON of each change that was made to the text, for `pickle`.
    _changes: tuple[str, ...]

    def __init__(self, name: Path | None = None, **overrides: Unpack[Overrides]) -> None:
        """Reads a family file or a built-in family. With no name, it gives simple graphs."""
        self._load(name, encode(overrides))

    def _load(self, name: Path | None, changes: str) -> Family:
        self._inner = _native.Family.load(None if name is None else os.fspath(name), changes)
        self._changes = (changes,)
        return self

    @staticmethod
    def parse(text: str, **overrides: Unpack[Overrides]) -> Family:
        """Reads the text of a family file."""
        return _parse("family", text, encode(overrides))

    @staticmethod
    def built_in_names() -> list[str]:
        """The names of the built-in families."""
        return _native.Family.built_in_names()

    def changed(self, **overrides: Unpack[Overrides]) -> Family:
        """This family with further assumptions or settings."""
        return resolve(self, encode(overrides))

    @property
    def title(self) -> str:
        return self._inner.title()

    @property
    def text(self) -> str:
        """The file as it was read."""
        return self._inner.text()

    @property
    def parameters(self) -> list[str]:
        """The names of the parameters. The first tends to infinity."""
        return self._inner.parameters()

    def __repr__(self) -> str:
        return f"<Family {self.title!r}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _parse, (self.title, self.text, *self._changes)


FamilyLike: TypeAlias = Family | Path


class Lemmas(NamedTuple):
    """The text of a lemma file, which is accepted wherever the path of one is."""

    text: str


def _parse(name: str, text: str, changes: str, *later: str) -> Family:
    family = Family.__new__(Family)
    family._inner, family._changes = _native.Family.parse(name, text, changes), (changes,)
    for more in later:
        family = resolve(family, more)
    return family


@cache
def _simple_graphs() -> Family:
    return Family()


def resolve(family: FamilyLike | None, changes: str = "{}") -> Family:
    """The family that an argument stands for, with the changes whose JSON is given."""
    if not isinstance(family, Family):
        if family is None and changes == "{}":
            return _simple_graphs()
        return Family.__new__(Family)._load(family, changes)
    if changes == "{}":
        return family
    changed = Family.__new__(Family)
    changed._inner, changed._changes = family._inner.changed(changes), (*family._changes, changes)
    return changed
