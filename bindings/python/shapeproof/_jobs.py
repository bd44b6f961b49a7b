"""The commands, as functions.

A function hands its keywords on by name, so an option of the library needs only its line in a
signature. The library reads and checks them.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._family import Family, FamilyLike, Lemmas, Path, resolve
from ._matrix import M
from ._options import (
    Basis,
    Class,
    Common,
    Limits,
    SumOver,
    Texts,
    encode,
    listed,
    take_limits,
    take_overrides,
)
from ._results import Check, Enumeration, Region, Result, Tests
from ._shape import Shape, family_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

ShapeLike: TypeAlias = Shape | str

#: One shape, several, or a mapping from names such as "alpha_1" to shapes.
Shapes: TypeAlias = ShapeLike | Iterable[ShapeLike] | Mapping[str, ShapeLike]


def _options(arguments: dict[str, Any]) -> dict[str, Any]:
    """A function's `locals()`, with its further keywords among the others."""
    options = dict(arguments)
    options.update(options.pop("common"))
    return options


def _run(job: str, arguments: dict[str, Any], positional: str | None = None) -> _native.Answer:
    """Runs a job. `positional` is the argument, if any, that holds its shapes or factors."""
    options, texts = _options(arguments), []
    shapes: Iterable[object] = options.values()
    if positional:
        given = options.pop(positional)
        if isinstance(given, Mapping):
            shapes, texts = given.values(), [f"{name} = {shape}" for name, shape in given.items()]
        else:
            shapes = listed(given)
            texts = [*map(str, shapes)]
    family = resolve(family_of(options.pop("family"), shapes), take_overrides(options))
    limits = take_limits(options)
    return _native.run(job, family._inner, texts, encode(options), limits)


def _input(name: str, source: Mapping[str, Any] | Path) -> tuple[str, str] | Path:
    """JSON, parsed or as text, with its name in messages; or else a path."""
    if isinstance(source, Mapping):
        return name, json.dumps(source)
    is_json = isinstance(source, str) and source.lstrip().startswith("{")
    return (name, str(source)) if is_json else os.fspath(source)


def _family(family: FamilyLike) -> _native.Family | str:
    return family._inner if isinstance(family, Family) else os.fspath(family)


def _lemmas(paths: Lemmas | Path | Iterable[Path]) -> str | list[Path]:
    return paths.text if isinstance(paths, Lemmas) else listed(paths)


def check(
    family: FamilyLike,
    *,
    low_degree: bool = False,
    proof: bool = False,
    at: Texts = (),
    max_vertices: int | None = None,
    max_separator: int | None = None,
    max_labels: int | None = None,
    extra_powers: int | None = None,
    shard: str | None = None,
    **common: Unpack[Common],
) -> Check:
    """Proves or refutes the sufficient conditions for a family.

    With `low_degree`, it asks instead whether low-degree polynomials fail to tell planted from
    null. Like every job, it also takes `assume`, `set`, `connected`, `time_limit` and `threads`.
    """
    return Check(_run("check", locals()))


def verify(
    file: FamilyLike | Lemmas,
    certificate: Mapping[str, Any] | Path,
    *,
    low_degree: bool = False,
    only: str | None = None,
    family: FamilyLike | None = None,
    **common: Unpack[Common],
) -> Result:
    """Rechecks a certificate of a family or of a lemma file, with no search.

    The certificate is given as its text, parsed, or by its path. `only` and `family` are for
    lemmas.
    """
    options: dict[str, Any] = {**common}
    changes, limits = take_overrides(options), take_limits(options)
    _refuse(options)
    subject: _native._Subject
    if not isinstance(file, Lemmas) and only is None and family is None:
        subject = _family(file)
    elif isinstance(file, Family):
        raise TypeError("`only` and `family` are for a lemma file, not for a family")
    else:
        subject = _lemmas(file), None if family is None else _family(family), only
    source = _input("the certificate", certificate)
    return Result(_native.verify(subject, source, low_degree, changes, limits))


def region(family: FamilyLike, *, low_degree: bool = False, **common: Unpack[Common]) -> Region:
    """Finds all parameters for which the conditions hold, or low-degree polynomials fail."""
    return Region(_run("region", locals()))


def blocks(
    family: FamilyLike, *, degree: int, terms: bool = False, **common: Unpack[Common]
) -> Result:
    """Analyses a family at one SoS degree, by Johnson blocks."""
    return Result(_run("blocks", locals()))


def matrices(
    family: FamilyLike,
    *,
    separator: int | str | None = None,
    tau: ShapeLike | None = None,
    gamma: ShapeLike | None = None,
    row: ShapeLike | Iterable[ShapeLike] = (),
    decide: bool = False,
    max_vertices: int | None = None,
    max_separator: int | None = None,
    max_labels: int | None = None,
    extra_powers: int | None = None,
    shard: str | None = None,
    **common: Unpack[Common],
) -> Result:
    """Gives the exact coefficient matrices of a family, or decides conditions 1-3 on them."""
    return Result(_run("matrices", locals()))


def report(
    family: FamilyLike,
    *,
    axes: Texts = (),
    at: Texts = (),
    diagram: bool = False,
    shape: ShapeLike | Iterable[ShapeLike] = (),
    max_vertices: int | None = None,
    max_separator: int | None = None,
    max_labels: int | None = None,
    extra_powers: int | None = None,
    **common: Unpack[Common],
) -> Result:
    """Brings together verdicts, witnesses, region and proofs; with `diagram`, the phase diagram."""
    axes = axes.split(",") if isinstance(axes, str) else axes
    return Result(_run("report", locals()))


def test(
    paths: Lemmas | Path | Iterable[Path] = (),
    *,
    family: FamilyLike | None = None,
    only: str | None = None,
    max_vertices: int | None = None,
    max_labels: int | None = None,
    details: bool = False,
    proof: bool = False,
    shard: str | None = None,
    **common: Unpack[Common],
) -> Tests:
    """Tests lemmas, by default the built-in rules, on all small shapes, and tries to prove them."""
    options = _options(locals())
    del options["paths"], options["family"]
    changes, limits = take_overrides(options), take_limits(options)
    inner = None if family is None else _family(family)
    return Tests(_native.test(_lemmas(paths), inner, changes, encode(options), limits))


# pytest would take it for a test wherever it is imported by name.
test.__test__ = False  # type: ignore[attr-defined]


def patterns(
    gamma: ShapeLike,
    tau: ShapeLike,
    gamma_prime: ShapeLike,
    *,
    family: FamilyLike | None = None,
    overlaps: bool = False,
    **common: Unpack[Common],
) -> Result:
    """Lists the intersection patterns of a left shape, a middle shape and another left shape."""
    return Result(_run("patterns", locals()))


def shape(
    shape: ShapeLike,
    *,
    family: FamilyLike | None = None,
    proof: bool = False,
    **common: Unpack[Common],
) -> Result:
    """Finds the separators, parts and norm bound of a shape, in every case that is left open."""
    return Result(_run("shape", locals(), "shape"))


def multiply(
    *factors: ShapeLike,
    family: FamilyLike | None = None,
    basis: Basis | None = None,
    sum_over: SumOver | None = None,
    **common: Unpack[Common],
) -> Result:
    """Expands a product of shapes or matrix expressions exactly. To calculate further, use `M`."""
    if not factors or any(isinstance(factor, M) for factor in factors):
        raise TypeError("multiply() takes one or more shapes or strings; for M, write A @ B")
    return Result(_run("multiply", locals(), "factors"))


def moments(
    matrix: M | ShapeLike,
    *,
    up_to: int | None = None,
    family: FamilyLike | None = None,
    basis: Basis | None = None,
    sum_over: SumOver | None = None,
    **common: Unpack[Common],
) -> Result:
    """Finds E tr((M M^T)^q) for q = 1, ..., `up_to`, beside what the norm bound predicts."""
    options: dict[str, Any] = {**common, "up_to": up_to}
    changes, limits = take_overrides(options), take_limits(options)
    conventions = encode({"basis": basis, "sum_over": sum_over})
    if not isinstance(matrix, M):
        family = resolve(family_of(family, [matrix]), changes)
        inner = _native.Matrix(family._inner, str(matrix), conventions, limits)
    elif family is None and changes == conventions == "{}":
        inner = matrix._inner
    else:
        raise TypeError("a matrix has its own family and conventions; give them to M()")
    return Result(inner.moments(encode(options), limits))


def enumerate(
    *,
    left: int | str,
    right: int | str,
    vertices: int,
    family: FamilyLike | None = None,
    max_labels: int | None = None,
    class_: Class | None = None,
    where: str | None = None,
    count: bool = False,
    shard: str | None = None,
    **common: Unpack[Common],
) -> Enumeration:
    """Lists or counts the shapes of one size, on all threads. To go through them, use `shapes`."""
    return Enumeration(_run("enumerate", locals()))


def shapes(
    *,
    left: int | str,
    right: int | str,
    vertices: int,
    family: FamilyLike | None = None,
    max_labels: int | None = None,
    class_: Class | None = None,
    where: str | None = None,
    shard: str | None = None,
    **common: Unpack[Common],
) -> Iterator[Shape]:
    """The shapes of one size, in the order of `enumerate`. They are found as they are asked for."""
    options = _options(locals())
    own, limits = resolve(options.pop("family"), take_overrides(options)), take_limits(options)
    search = _native.Shapes(own._inner, encode(options), limits)
    return map(lambda found: Shape._of(found, own), search)


def merge(shards: Iterable[Result | Mapping[str, Any] | Path], **limits: Unpack[Limits]) -> Result:
    """Combines all the shards of a job. Each is a result, its JSON, or the path of that."""
    options: dict[str, Any] = {**limits}
    taken = take_limits(options)
    inputs: list[tuple[str, str] | Path] = []
    _refuse(options)
    for shard in listed(shards):
        source = shard.render("json") if isinstance(shard, Result) else shard
        inputs.append(_input(f"shard {len(inputs) + 1}", source))
    return Result(_native.merge(inputs, taken))


def table(
    shapes: Shapes,
    *,
    family: FamilyLike | None = None,
    column: Texts = (),
    sort: bool = False,
    group: bool = False,
    caption: str | None = None,
    label: str | None = None,
    **common: Unpack[Common],
) -> Result:
    """Tabulates the separators, norm bounds and coefficients of shapes."""
    return Result(_run("table", locals(), "shapes"))


def draw(
    shapes: Shapes,
    *,
    family: FamilyLike | None = None,
    separators: bool = False,
    parts: bool = False,
    legend: bool = False,
    **common: Unpack[Common],
) -> Result:
    """Draws shapes. The result renders as "latex" or "svg"."""
    return Result(_run("draw", locals(), "shapes"))


def new(name: str | None = None) -> str:
    """The text of a starter family file, or of the built-in family of this name."""
    return _native.Family.starter(name)


def _refuse(unknown: Mapping[str, object]) -> None:
    if unknown:
        raise TypeError(f"unexpected keyword argument `{next(iter(unknown))}`")
