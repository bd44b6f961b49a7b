"""Exact values, and their conversion to sympy."""

from __future__ import annotations

import json
import operator
from typing import TYPE_CHECKING, Any

from . import _native
from ._results import Shown

if TYPE_CHECKING:
    from fractions import Fraction

    import sympy


class Value(Shown):
    """An exact number, as a formula in a family's parameters. `sympy.sympify` converts it.

    Values are equal when they are written alike, and a rational one equals that number.
    """

    __slots__ = ("_inner",)

    def __init__(self, inner: _native.Answer) -> None:
        self._inner = inner

    def _answer(self) -> _native.Answer:
        return self._inner

    def to_sympy(self) -> sympy.Expr:
        """The same value in sympy, with a plain `Symbol` for each parameter and constant."""
        import sympy

        functions = {
            "+": sympy.Add,
            "-": operator.neg,
            "*": sympy.Mul,
            "/": operator.truediv,
            "^": sympy.Pow,
            "abs": sympy.Abs,
            "log": sympy.log,
            "max": sympy.Max,
            "min": sympy.Min,
            "sqrt": sympy.sqrt,
        }
        leaves = {"number": sympy.Rational, "name": sympy.Symbol}

        def build(tree: list[Any]) -> sympy.Expr:
            head, *operands = tree
            if head in leaves:
                return leaves[head](*operands)
            return functions[head](*map(build, operands))

        return build(json.loads(self._inner.tree()))

    _sympy_ = to_sympy

    def to_fraction(self) -> Fraction:
        """The value as a fraction. It raises `ValueError` unless the value is rational."""
        from fractions import Fraction

        return Fraction(str(self))

    def _key(self) -> Fraction | str:
        try:
            return self.to_fraction()
        except ValueError:
            return str(self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return str(self) == str(other)
        key = self._key()
        return NotImplemented if isinstance(key, str) else key == other

    def __hash__(self) -> int:
        return hash(self._key())

    def __bool__(self) -> bool:
        return str(self) != "0"

    def __repr__(self) -> str:
        return self._inner.expression()
