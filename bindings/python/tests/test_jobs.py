"""The functions are the commands."""

import inspect
import json
import pickle
import re
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import get_args

import pytest
from conftest import Command

import shapeproof as sp
from shapeproof import _options

EDGE, PATH = "u | u-v | v", "u | u-w w-v | v"
LEMMAS = """
[[lemma]]
name = "Edges are few"
forall = ["a: proper"]
claim = "count(edges) <= r"
max_vertices = 3
expect = "refuted"
"""

#: Options that say where the result goes. In Python it is returned.
ABOUT_OUTPUT = {"format", "width", "output", "certificate", "smtlib", "help"}


def commands(command: Command) -> list[str]:
    listing = command("--help").stdout.split("Commands:")[1].split("\n\n")[0]
    names = re.findall(r"^  ([a-z-]+)", listing, re.MULTILINE)
    return [name for name in names if name not in {"help", "completions", "new"}]


def test_the_signatures_have_every_job_and_option_of_the_command(command: Command) -> None:
    assert len(commands(command)) >= 14
    for name in commands(command):
        text = command(name, "-h").stdout
        options = re.findall(r"^ +(?:-\w, )?--([a-z-]+)", text, re.MULTILINE)
        expected = {option.replace("-", "_") for option in options} - ABOUT_OUTPUT
        found: set[str] = set()
        for parameter in inspect.signature(getattr(sp, name)).parameters.values():
            assert parameter.annotation is not parameter.empty
            if parameter.kind is parameter.KEYWORD_ONLY:
                found.add(parameter.name.removesuffix("_"))
            elif parameter.kind is parameter.VAR_KEYWORD:
                shared = parameter.annotation.removeprefix("Unpack[").removesuffix("]")
                found.update(getattr(_options, shared).__annotations__)
        assert found == expected, name


def test_the_types_list_the_values_that_the_library_takes() -> None:
    calls: list[tuple[object, Callable[..., object]]] = [
        (_options.Class, lambda x: sp.shapes(left=1, right=1, vertices=2, class_=x)),
        (_options.Basis, lambda x: sp.M(EDGE, basis=x)),
        (_options.SumOver, lambda x: sp.M(EDGE, sum_over=x)),
        (_options.Format, lambda x: sp.Shape(EDGE).render(x)),
    ]
    for literal, call in calls:
        with pytest.raises(sp.InputError) as raised:
            call("?")
        listed = re.findall(r"`(\w+)`", raised.value.message.split("expected")[1])
        assert set(listed) == set(get_args(literal))


def assert_same(command: Command, arguments: list[str], call: Callable[[], sp.Result]) -> None:
    ran = command(*arguments, "--format", "json")
    if ran.returncode == 2:
        with pytest.raises(sp.InputError) as raised:
            call()
        assert str(raised.value) == ran.stderr.removesuffix("\n")
    else:
        result = call()
        assert (result.to_dict(), result.status) == (json.loads(ran.stdout), ran.returncode)


@pytest.mark.parametrize("low_degree", [False, True])
@pytest.mark.parametrize("job", ["check", "region"])
@pytest.mark.parametrize("family", sp.Family.built_in_names())
def test_each_built_in_family_gives_the_commands_json(
    command: Command, family: str, job: str, low_degree: bool
) -> None:
    arguments = [job, family] + ["--low-degree"] * low_degree
    assert_same(command, arguments, lambda: getattr(sp, job)(family, low_degree=low_degree))


CALLS: dict[str, Callable[[], sp.Result]] = {
    "check tensor-pca --assume 'lambda << sqrt(n)' --set r=4": lambda: sp.check(
        "tensor-pca", assume=["lambda << sqrt(n)"], set={"r": 4}
    ),
    "check sparse-wigner --connected --at 'k = n^(1/2)' --at 'lambda = n^(1/4)'": lambda: sp.check(
        sp.Family("sparse-wigner"), connected=True, at=("k = n^(1/2)", "lambda = n^(1/4)")
    ),
    "blocks mpw --degree 2 --terms": lambda: sp.blocks("mpw", degree=2, terms=True),
    "matrices communities --separator 1": lambda: sp.matrices("communities", separator=1),
    "matrices planted-clique --separator 0": lambda: sp.matrices("planted-clique", separator=0),
    "matrices planted-clique --row 'u | | u'": lambda: sp.matrices(
        "planted-clique", row=sp.Shape("u | | u")
    ),
    "test counting --only edge --max-vertices 2": lambda: sp.test(
        "counting", only="edge", max_vertices=2
    ),
    "patterns 'u | u-w |' '| |' 'u | u-w |'": lambda: sp.patterns(
        sp.Shape("u | u-w |"), "| |", "u | u-w |"
    ),
    f"shape '{PATH}' --proof": lambda: sp.shape(PATH, proof=True),
    f"multiply '{EDGE}' '{PATH}' --sum-over maps": lambda: sp.multiply(
        EDGE, sp.Shape(PATH), sum_over="maps"
    ),
    f"moments '{EDGE}' --up-to 2": lambda: sp.moments(EDGE, up_to=2),
    f"moments '{EDGE}'": lambda: sp.moments(sp.M(EDGE)),
    "enumerate --left 1 --right 0 --vertices 3 --class left --where 'labels > 1'": lambda: (
        sp.enumerate(left=1, right=0, vertices=3, class_="left", where="labels > 1")
    ),
    f"table 'alpha = {EDGE}' --family denser-subgraph --column labels": lambda: sp.table(
        {"alpha": sp.Shape(EDGE, "denser-subgraph")}, column="labels"
    ),
    "shape 'u | u- | v'": lambda: sp.shape("u | u- | v"),
    "check tensor-pcb": lambda: sp.check("tensor-pcb"),
}


@pytest.mark.parametrize("line", CALLS)
def test_each_job_gives_the_commands_json(command: Command, line: str) -> None:
    assert_same(command, shlex.split(line), CALLS[line])


def test_pictures_and_documents_are_the_commands(command: Command) -> None:
    drawn = command("draw", PATH, "--parts", "--width", "4cm").stdout
    assert sp.draw(PATH, parts=True).render("latex", width="4cm") == drawn != ""
    diagram = command("report", "sparse-wigner", "--axes", "lambda,k", "--format", "svg").stdout
    assert sp.report("sparse-wigner", axes="lambda,k", diagram=True).render("svg") == diagram != ""
    assert sp.new() == command("new").stdout


def test_a_certificate_is_accepted_in_each_form_and_only_for_its_family(tmp_path: Path) -> None:
    result = sp.check("sparse-wigner")
    assert result.verdict == "proved"
    assert result.certificate
    assert "(check-sat)" in result.smtlib
    path = tmp_path / "proof.json"
    path.write_text(result.certificate, encoding="utf-16")
    for form in (result.certificate, json.loads(result.certificate), path, str(path)):
        assert sp.verify("sparse-wigner", form)
    assert not sp.verify("denser-subgraph", path)
    assert not sp.verify("sparse-wigner", path, low_degree=True)


def test_a_certificate_of_lemmas_is_known_for_one(tmp_path: Path) -> None:
    path = tmp_path / "few.toml"
    path.write_text("[let]\nr = 1\n" + LEMMAS)
    assert sp.verify(path, sp.test(path).certificate or "")


def test_shards_merge_to_the_whole(tmp_path: Path) -> None:
    a, b, c = (sp.enumerate(left=1, right=1, vertices=4, shard=f"{i}/3") for i in (1, 2, 3))
    (tmp_path / "c.json").write_text(c.render("json"))
    merged = sp.merge([a, b.to_dict(), tmp_path / "c.json"])
    assert merged.to_dict() == sp.enumerate(left=1, right=1, vertices=4).to_dict()
    with pytest.raises(sp.InputError):
        sp.merge([a, b])


def test_a_family_is_accepted_wherever_its_name_is(tmp_path: Path) -> None:
    family = sp.Family.parse(sp.new("tensor-pca"), set={"r": 4}).changed(assume="lambda << n")
    family = pickle.loads(pickle.dumps(family))
    named = sp.region("tensor-pca", set={"r": 4}, assume="lambda << n")
    assert sp.region(family).faces == named.faces != sp.region("tensor-pca").faces

    family = sp.Family.parse(sp.new("planted-clique") + "\n[let]\nr = 9\n", set={"r": 1})
    (tmp_path / "few.toml").write_text(LEMMAS)
    for lemmas in (sp.Lemmas(LEMMAS), tmp_path / "few.toml", tmp_path):
        result = sp.test(lemmas, family=family)
        assert result.verdicts == [("Edges are few", "refuted")]
        assert sp.verify(lemmas, result.certificate or "", family=family)
        assert not sp.verify(
            lemmas, result.certificate or "", family=family.changed(assume="k << n^(1/3)")
        )


def test_a_result_is_true_only_when_it_succeeds() -> None:
    refuted = sp.check("planted-clique")
    assert (refuted.verdict, bool(refuted)) == ("refuted", False)
    assert refuted.conditions == refuted.to_dict()["conditions"]
    assert not hasattr(refuted, "condition")


def test_bad_input_is_a_value_error_with_its_place() -> None:
    with pytest.raises(ValueError, match="m") as raised:
        sp.Family.parse("parameters = ['n']\ncoefficient = '2 * m'")
    error = pickle.loads(pickle.dumps(raised.value))
    assert isinstance(error, sp.InputError)
    assert error.place == sp.Place("family", 2, 20, 2, 21)


def test_a_bad_keyword_is_named() -> None:
    with pytest.raises(sp.InputError, match="max_vertices"):
        sp.check("tensor-pca", max_vertices=-1)
    with pytest.raises(sp.InputError, match="threads"):
        sp.check("tensor-pca", threads=0)
    with pytest.raises(sp.InputError, match="time_limit"):
        sp.check("tensor-pca", time_limit=-1)
    with pytest.raises(TypeError, match="conected"):
        sp.check("tensor-pca", conected=True)  # type: ignore[call-arg]
