"""Long calls share the interpreter and can be stopped. No test measures time; a failure hangs."""

import multiprocessing
import signal
import subprocess
import sys
import threading
from collections.abc import Callable

import pytest

import shapeproof as sp


def count_for_hours(time_limit: float | None = None) -> object:
    return sp.enumerate(
        left=2, right=2, vertices=11, where="count(leftmost) > 2", count=True, time_limit=time_limit
    )


def search_in_vain() -> object:
    return next(sp.shapes(left=2, right=2, vertices=11, where="count(leftmost) > 2"))


@pytest.mark.parametrize("call", [count_for_hours, search_in_vain])
def test_another_thread_runs_and_interrupts_a_long_call(call: Callable[[], object]) -> None:
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    assert sp.check("sparse-wigner")


def test_a_time_limit_stops_a_job() -> None:
    with pytest.raises(sp.StoppedError):
        count_for_hours(time_limit=0.05)


def test_a_listing_that_was_stopped_does_not_end_as_if_it_were_whole() -> None:
    shapes = sp.shapes(left=2, right=2, vertices=11, time_limit=0.05)
    for _ in range(2):
        with pytest.raises(sp.StoppedError):
            sum(1 for _ in shapes)


def count(vertices: int) -> int | None:
    return sp.enumerate(left=1, right=1, vertices=vertices, count=True).count


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_has_workers_of_its_own() -> None:
    expected = [count(3), count(4)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(count, [3, 4]).get(timeout=120) == expected


def test_the_command_stops_on_an_interrupt() -> None:
    line = [
        sys.executable,
        "-m",
        "shapeproof",
        "enumerate",
        "--left=2",
        "--right=2",
        "--vertices=11",
    ]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert process.returncode == 3
    assert errors.startswith(b"incomplete: interrupted")
