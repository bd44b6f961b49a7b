"""Times calls of the installed package beside the same calls of the library.

The two take turns, so that both meet the same load. Run it from the checkout.
"""

import subprocess
import time
from collections import deque
from collections.abc import Callable

import shapeproof as sp

PATH = "u | u-w w-v | v"
spike, path, A = sp.Family("sparse-wigner"), sp.Shape(PATH), sp.M("u | u-v | v")

CALLS: dict[str, Callable[[], object]] = {
    "read a shape": lambda: sp.Shape(PATH),
    "read and hash": lambda: {sp.Shape(PATH)},
    "norm": lambda: path.norm,
    "evaluate": lambda: path.evaluate("automorphisms"),
    "shape": lambda: sp.shape(PATH),
    "sum": lambda: A + A,
    "terms of a square": lambda: (A @ A).terms,
    "trace of a 6th power": lambda: (A**6).trace(),
    "check": lambda: sp.check(spike),
    "check by name": lambda: sp.check("tensor-pca"),
    "region": lambda: sp.region(spike),
    "shapes": lambda: deque(sp.shapes(left=2, right=2, vertices=5), maxlen=0),
}
TURNS, CALLS_IN_A_TURN = 10, 20


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def main() -> None:
    line = ["cargo", "bench", "--quiet", "--package", "shapeproof-python", "--bench", "library"]
    with subprocess.Popen(
        line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as library:
        assert library.stdin and library.stdout
        print("| call | library, µs | Python, µs |\n|---|---|---|")
        for name, call in CALLS.items():
            theirs: list[float] = []
            ours: list[float] = []
            for _ in range(TURNS):
                print(f"{name}\n" * CALLS_IN_A_TURN, end="", file=library.stdin, flush=True)
                theirs += [float(library.stdout.readline()) for _ in range(CALLS_IN_A_TURN)]
                ours += [seconds(call) for _ in range(CALLS_IN_A_TURN)]
            a, b = (1e6 * min(times) for times in (theirs, ours))
            print(f"| {name} | {a:.1f} | {b:.1f} |")


if __name__ == "__main__":
    main()
