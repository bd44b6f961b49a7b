"""Shapes, values and matrices."""

import itertools
import pickle
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from xml.etree import ElementTree

import networkx as nx
import pytest
import sympy

import shapeproof as sp

n, k, lam = sympy.symbols("n k lambda")
A, IDENTITY = sp.M("u | u-v | v"), sp.M("u | | u")
DIRECTED = sp.Family.parse("""
    parameters = ["n"]
    vertex.point = { size = "n" }
    edge.arc = { ends = ["point", "point"], input = "rademacher", ordered = true }
    edge.triple = { ends = ["point", "point", "point"], input = "rademacher", ordered = true }
""")


def test_shapes_are_equal_just_when_networkx_finds_them_isomorphic() -> None:
    def same(a: object, b: object) -> bool:
        return a == b

    pairs = list(itertools.combinations(range(4), 2))
    graphs: list[nx.Graph[int]] = [
        nx.Graph(list(edges)) for edges in itertools.combinations(pairs, 4)
    ]
    shapes = [sp.Shape.from_networkx(g, left, [1]) for g in graphs for left in ([0], [1, 0])]
    for a, b in itertools.combinations(shapes, 2):
        is_isomorphic = nx.is_isomorphic(a.to_networkx(), b.to_networkx(), same, same)
        assert (a == b) == is_isomorphic == (len({a, b}) == 1)
    assert 1 < len(set(shapes)) < len(shapes)


@pytest.mark.parametrize(
    ("family", "left", "vertices"),
    [(None, "2", 3), ("tensor-pca", "a^2 b", 3), ("sparse-pca", "1", 3), (DIRECTED, "1", 3)],
)
def test_shapes_survive_networkx_and_pickle(
    family: sp.Family | str | None, left: str, vertices: int
) -> None:
    found = sp.shapes(
        left=left, right=1, vertices=vertices, family=family, class_="shape", max_labels=2
    )
    shapes = list(found)
    assert len(set(shapes)) == len(shapes) > 10
    assert pickle.loads(pickle.dumps(shapes)) == shapes
    for shape in shapes:
        graph = shape.to_networkx()
        graph = nx.relabel_nodes(graph, {node: -i for i, node in enumerate(graph)})
        assert sp.Shape.from_networkx(graph, family=shape.family) == shape


def test_a_shape_gives_its_parts() -> None:
    shape = sp.Shape("a b | a-w w-c | c")
    assert (list(shape.left), list(shape.T.left)) == (["a", "b"], ["c"])
    assert shape.separators == (["a"], ["c"])
    assert sorted(shape.vertices) == ["a", "b", "c", "w"]
    assert {frozenset(edge.ends) for edge in shape.edges} == {frozenset("aw"), frozenset("wc")}
    assert shape != sp.Shape("b a | a-w w-c | c")
    with pytest.raises(sp.InputError, match="7 is not a vertex"):
        sp.Shape.from_networkx(nx.path_graph(3), [7], [])


def test_a_table_does_not_guess_among_families() -> None:
    a, b, c = (sp.Shape("u | u-v | v", family) for family in ("mpw", "mpw", "planted-clique"))
    assert sp.table([a, b]).to_dict() == sp.table([a, c], family="mpw").to_dict()
    with pytest.raises(sp.InputError, match="different families"):
        sp.table([a, c])


def test_enumeration_is_lazy_and_in_the_commands_order() -> None:
    first = next(sp.shapes(left=2, right=2, vertices=11))
    assert len(first.vertices) == 11
    listed = sp.enumerate(left=2, right=1, vertices=4).shapes
    assert list(sp.shapes(left=2, right=1, vertices=4)) == [*map(sp.Shape, listed)]
    with pytest.raises(sp.InputError):
        sp.shapes(left="a-", right=1, vertices=4)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("norm", n),
        ("-2/3", sympy.Rational(-2, 3)),
        ("3^200", sympy.Integer(3) ** 200),
        ("lambda * sqrt(2) / n^(1/3)", lam * sympy.sqrt(2) / n ** sympy.Rational(1, 3)),
        ("(n - k)^2 / (1 + lambda)", (n - k) ** 2 / (1 + lam)),
        ("n^(1 - eps)", n ** (1 - sympy.Symbol("eps"))),
        ("exponent(k)", sympy.log(k) / sympy.log(n)),
    ],
)
def test_values_convert_to_sympy(text: str, expected: object) -> None:
    value = sp.Shape("u | u-w w-v | v", sp.Family.parse(sp.new())).evaluate(text)
    assert sympy.simplify(sympy.sympify(value) - expected) == 0


def test_a_rational_value_is_its_number() -> None:
    half = sp.Shape("u | | u").evaluate("1/2")
    assert half in {Fraction(1, 2)}
    assert A.trace() == 0
    assert not A.trace()
    assert IDENTITY.trace() != 0
    assert IDENTITY.trace() == n


def test_matrices_calculate() -> None:
    terms = {shape: sympy.sympify(value) for shape, value in (A @ A).terms}
    assert terms == {sp.Shape("a | a-c c-b | b"): 1, sp.Shape("a | | a"): n - 1}
    assert A**2 - (n - 1) * IDENTITY == sp.M(sp.Shape("u | u-w w-v | v"))
    assert sum([A, A, -A]) == A.T == (A * "sqrt(n)" / sympy.sqrt(n)) != Fraction(1, 2) * A
    assert A - A == 0
    assert sp.M(repr(A**3 / 2)) == A**3 / 2
    assert (A @ A).expectation() == "n - 1" * IDENTITY
    for scalar in (A, 0.1):
        with pytest.raises(TypeError):
            A * scalar
    with pytest.raises(sp.InputError):
        A**-1


def test_the_trace_counts_closed_walks() -> None:
    def is_even(walk: tuple[int, ...]) -> bool:
        steps = Counter(frozenset(step) for step in itertools.pairwise(walk + walk[:1]))
        return all(len(step) == 2 and times % 2 == 0 for step, times in steps.items())

    walks = sum(map(is_even, itertools.product(range(5), repeat=4)))
    assert sympy.sympify((A**4).trace()).subs(n, 5) == walks


def test_everything_shows_itself_in_a_notebook() -> None:
    shape = sp.Shape("u | u-v | v")
    assert ElementTree.fromstring(shape._repr_svg_() or "").tag.endswith("svg")
    for picture in (shape, A @ A, sp.draw(shape), sp.report("sparse-wigner", diagram=True)):
        assert "<svg" in (picture._repr_html_() or "")
    for formula in (shape.norm, sp.check("sparse-wigner"), sp.region("sparse-wigner")):
        assert "<math" in (formula._repr_html_() or "")
    assert "<b>" not in (sp.table(shape, caption="<b>")._repr_html_() or "<b>")


def test_no_other_package_is_needed() -> None:
    script = """
import sys
sys.modules.update(sympy=None, networkx=None, typing_extensions=None)
import shapeproof as sp
print((sp.M("u | u-v | v") ** 2).trace(), sp.check("sparse-wigner").verdict)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "n^2 - n proved\n"
