"""The results of jobs, and how anything is shown."""

import json
from functools import cached_property
from typing import Any

from . import _native
from ._errors import InputError
from ._options import Format


class Shown:
    """What can write itself in the command's formats, and so show itself in a notebook."""

    __slots__ = ()

    def _answer(self) -> _native.Answer:
        raise NotImplementedError

    def render(self, format: Format = "text", *, width: str | None = None) -> str:
        """What the command prints with `--format`. LaTeX is fitted to `width`, such as "8cm"."""
        return self._answer().render(format, width)

    def _render_if_possible(self, format: Format) -> str | None:
        try:
            return self.render(format)
        except InputError:
            return None

    def _repr_html_(self) -> str | None:
        html = self._render_if_possible("html_fragment")
        # Formulas are already typeset, and a `$` in a title must not start another.
        return html and f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'

    def __copy__(self) -> "Shown":
        return self

    def __deepcopy__(self, _: object) -> "Shown":
        return self


class Result(Shown):
    """What a job found. Each key of its JSON is also an attribute.

    It is true when the command would exit with 0, so `assert sp.check(...)` asks for a proof.
    """

    def __init__(self, inner: _native.Answer) -> None:
        self._inner = inner

    def _answer(self) -> _native.Answer:
        return self._inner

    @property
    def status(self) -> int:
        """The command's exit status: 0 proved or done, 1 refuted, 3 bounded or undecided."""
        return self._inner.status()

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        parsed: dict[str, Any] = json.loads(self.render("json"))
        return parsed

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_"):
            raise AttributeError(key)
        if key not in self._fields:
            raise AttributeError(f"this result has no `{key}`; it has {', '.join(self._fields)}")
        return self._fields[key]

    def __dir__(self) -> list[str]:
        return [*{*super().__dir__(), *self._fields}]

    def __bool__(self) -> bool:
        return self.status == 0

    def __repr__(self) -> str:
        return (self._render_if_possible("text") or "<a picture; see its render()>").rstrip("\n")

    def __reduce__(self) -> tuple[object, ...]:
        raise TypeError("a result cannot be pickled; its to_dict() can")


class Check(Result):
    """How the sufficient conditions stand for a family, or whether low-degree polynomials fail."""

    @property
    def verdict(self) -> str:
        """One of "proved", "refuted", "bounded" and "undecided"."""
        return self._inner.verdict()

    @property
    def certificate(self) -> str | None:
        """The evidence for a proved or refuted verdict, as the text that `verify` takes."""
        return self._inner.certificate()

    @property
    def smtlib(self) -> str:
        """The arithmetic obligations of the proofs, as SMT-LIB."""
        return self._inner.smtlib()


class Region(Result):
    """All parameters for which the conditions are proved."""

    @property
    def faces(self) -> list[str] | None:
        """The comparisons that bound the region, such as "k << n", unless it is undecided."""
        return self._inner.faces()


class Tests(Result):
    """How each of some lemmas stands."""

    __test__ = False

    @property
    def verdicts(self) -> list[tuple[str, str]]:
        """The name of each lemma, with its verdict."""
        return self._inner.verdicts()

    @property
    def certificate(self) -> str | None:
        """The evidence on the proved and refuted lemmas, as the text that `verify` takes."""
        return self._inner.certificate()


class Enumeration(Result):
    """The shapes of one size, or their number."""

    @property
    def count(self) -> int | None:
        """How many there are, unless that depends on a case that the assumptions leave open."""
        return self._inner.count()
