"""The examples of the manual are true."""

import doctest
import re
from pathlib import Path

import shapeproof as sp


def test_the_examples_give_what_they_show() -> None:
    page = Path(__file__).parents[3].joinpath("docs", "python.md").read_text(encoding="utf-8")
    text = re.sub(r"^```.*", "", page, flags=re.MULTILINE) + f"\n{sp.__doc__}"
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, None)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert failed == 0 < tried
