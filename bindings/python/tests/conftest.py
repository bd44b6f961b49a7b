"""The tests try the installed package. SHAPEPROOF names the program that it is compared with."""

import os
import subprocess
import sys
from collections.abc import Callable

import pytest

Command = Callable[..., subprocess.CompletedProcess[str]]


@pytest.fixture(scope="session")
def command() -> Command:
    program = os.environ.get("SHAPEPROOF")
    start = [program] if program else [sys.executable, "-m", "shapeproof"]

    def run(*arguments: object) -> subprocess.CompletedProcess[str]:
        line = [*start, *map(str, arguments)]
        return subprocess.run(line, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)

    return run
