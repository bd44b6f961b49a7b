"""Graph matrices."""

from __future__ import annotations

from . import _native
from ._errors import InputError
from ._family import Family, FamilyLike, resolve
from ._options import Basis, SumOver, encode
from ._results import Result, Shown
from ._shape import Shape, family_of
from ._value import Value

#: The most terms that `repr` spells out.
_MAX_SHOWN = 50


class M(Shown):
    """An exact linear combination of graph matrices, for all sizes at once.

    It has `+`, `-`, `@`, `**` and `.T`. `*` and `/` take a scalar: a number, a `Value`, a sympy
    expression, or text such as "sqrt(n)".
    """

    __slots__ = ("_family", "_inner")

    def __init__(
        self,
        matrix: Shape | str,
        family: FamilyLike | None = None,
        *,
        basis: Basis | None = None,
        sum_over: SumOver | None = None,
    ) -> None:
        """The matrix of a shape, or the value of a matrix expression."""
        self._family = resolve(family_of(family, [matrix]))
        conventions = encode({"basis": basis, "sum_over": sum_over})
        self._inner = _native.Matrix(self._family._inner, str(matrix), conventions, (None, None))

    def _like(self, inner: _native.Matrix) -> M:
        matrix = M.__new__(M)
        matrix._inner, matrix._family = inner, self._family
        return matrix

    def _answer(self) -> _native.Answer:
        return self._inner.expansion()

    @property
    def family(self) -> Family:
        return self._family

    @property
    def terms(self) -> list[tuple[Shape, Value]]:
        """Each proper shape, in canonical form, with its coefficient, which is not 0."""
        terms = self._inner.terms()
        return [(Shape._of(shape, self._family), Value(value)) for shape, value in terms]

    @property
    def T(self) -> M:
        """The transpose."""
        return self._like(self._inner.transpose())

    def trace(self) -> Value:
        """The expected trace, under the null input."""
        return Value(self._inner.trace())

    def expectation(self) -> M:
        """The expected matrix, under the null input."""
        return self._like(self._inner.expectation())

    def hadamard(self, other: M) -> M:
        """The entrywise product."""
        return self._like(self._inner.hadamard(other._inner))

    def expansion(self) -> Result:
        """The terms with their norms, as `multiply` gives them."""
        return Result(self._answer())

    def __add__(self, other: M) -> M:
        if not isinstance(other, M):
            return NotImplemented
        return self._like(self._inner.plus(other._inner))

    def __radd__(self, other: int) -> M:
        # `sum` starts from 0.
        return self if other == 0 else NotImplemented

    def __sub__(self, other: M) -> M:
        if not isinstance(other, M):
            return NotImplemented
        return self._like(self._inner.minus(other._inner))

    def __matmul__(self, other: M) -> M:
        if not isinstance(other, M):
            return NotImplemented
        return self._like(self._inner.times(other._inner))

    def __pow__(self, exponent: int) -> M:
        return self._like(self._inner.power(exponent))

    def __mul__(self, scalar: object) -> M:
        return self._like(self._inner.scaled(_scalar(scalar)))

    __rmul__ = __mul__

    def __truediv__(self, scalar: object) -> M:
        return self * f"1/({_scalar(scalar)})"

    def __neg__(self) -> M:
        return self * -1

    def __eq__(self, other: object) -> bool:
        if isinstance(other, M):
            return self._inner.equals(other._inner)
        return not self._inner.terms() if other == 0 else NotImplemented

    def __repr__(self) -> str:
        try:
            terms = self._inner.terms()
        except InputError as error:
            return f"<M, not expanded: {error.message}>"
        if len(terms) > _MAX_SHOWN:
            return f"<M with {len(terms)} terms>"
        spelt = (f"({value.expression()})*M({shape.notation()!r})" for shape, value in terms)
        return " + ".join(term.removeprefix("(1)*") for term in spelt) or "0"


def _scalar(scalar: object) -> str:
    if isinstance(scalar, M):
        raise TypeError("use A @ B for the matrix product, or A.hadamard(B) for the entrywise one")
    if isinstance(scalar, float):
        raise TypeError(f"{scalar} is a float, which is not exact; use a Fraction or a string")
    return str(scalar)
