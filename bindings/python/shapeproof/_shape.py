"""Shapes."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native, _networkx
from ._errors import InputError
from ._family import Family, FamilyLike, resolve
from ._results import Shown
from ._value import Value

if TYPE_CHECKING:
    import networkx


class Edge(NamedTuple):
    """An edge of a shape."""

    ends: tuple[str, ...]
    kind: str
    label: int


class Shape(Shown):
    """A shape of a family's model. Shapes are equal, and hash alike, when they are isomorphic."""

    __slots__ = ("_family", "_inner")

    def __init__(self, notation: str, family: FamilyLike | None = None) -> None:
        """Reads a shape such as "u | u-w w-v | v". The default family is simple graphs."""
        self._family = resolve(family)
        self._inner = _native.Shape(self._family._inner, notation)

    @staticmethod
    def _of(inner: _native.Shape, family: Family) -> Shape:
        shape = Shape.__new__(Shape)
        shape._inner, shape._family = inner, family
        return shape

    def _answer(self) -> _native.Answer:
        return self._inner.answer()

    def _graph(self) -> Any:
        return json.loads(self._inner.graph())

    @property
    def family(self) -> Family:
        return self._family

    @property
    def vertices(self) -> dict[str, str]:
        """The name of each vertex, with its type."""
        return {vertex["name"]: vertex["type"] for vertex in self._graph()["vertices"]}

    @property
    def edges(self) -> list[Edge]:
        return [Edge(tuple(e["ends"]), e["kind"], e["label"]) for e in self._graph()["edges"]]

    @property
    def left(self) -> dict[str, int]:
        """The vertices of U in order, each with its power."""
        return dict(self._graph()["left"])

    @property
    def right(self) -> dict[str, int]:
        """The vertices of V in order, each with its power."""
        return dict(self._graph()["right"])

    @property
    def norm(self) -> Value:
        """The bound on the norm of its graph matrix, up to logarithms."""
        return Value(self._inner.norm())

    @property
    def separators(self) -> tuple[list[str], list[str]]:
        """Its leftmost and its rightmost minimum separator."""
        leftmost, rightmost = self._inner.separators()
        return leftmost, rightmost

    @property
    def T(self) -> Shape:
        """The shape with U and V exchanged."""
        return Shape._of(self._inner.transpose(), self._family)

    def canonical(self) -> Shape:
        """The one form, with the one choice of names, that all isomorphic shapes share."""
        return Shape._of(self._inner.canonical(), self._family)

    def evaluate(self, expression: str) -> Value:
        """The value of an expression about it, such as "coefficient" or "count(edges)"."""
        return Value(self._inner.evaluate(expression))

    def to_networkx(self) -> networkx.Graph[Any]:
        """A graph whose attributes hold the indices, types, kinds and labels."""
        return _networkx.to_networkx(self._graph(), self._inner.has_ordered_edges())

    @staticmethod
    def from_networkx(
        graph: networkx.Graph[Any],
        left: Iterable[Hashable] | None = None,
        right: Iterable[Hashable] | None = None,
        family: FamilyLike | None = None,
    ) -> Shape:
        """The shape of a graph. An index that is not given is read from the nodes' attributes."""
        family, lists = resolve(family), _networkx.from_networkx(graph, left, right)
        return Shape._of(_native.Shape.from_graph(family._inner, lists), family)

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Shape) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner)

    def __str__(self) -> str:
        return self._inner.notation()

    def __repr__(self) -> str:
        return f"Shape({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Shape, (str(self), self._family)

    def _repr_svg_(self) -> str | None:
        return self._render_if_possible("svg")


def family_of(family: FamilyLike | None, shapes: Iterable[object]) -> FamilyLike | None:
    """The family that was asked for, or else that of each `Shape`."""
    if family is not None:
        return family
    own = {shape._family for shape in shapes if isinstance(shape, Shape)}
    if len(own) > 1 and len({(family.text, family._changes) for family in own}) > 1:
        raise InputError("these shapes are of different families; choose one with `family`")
    return next(iter(own), None)
