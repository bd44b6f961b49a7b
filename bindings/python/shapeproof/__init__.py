"""Exact shape calculations for Sum-of-Squares lower bounds.

>>> import shapeproof as sp
>>> sp.check("tensor-pca").verdict
'proved'
>>> A = sp.M("u | u-v | v")
>>> (A**4).trace()
2*n^3 - 5*n^2 + 3*n

Each command of the program is a function of the same name, and its options are keywords.
"""

from ._errors import InputError, Place, StoppedError
from ._family import Family, Lemmas
from ._jobs import (
    blocks,
    check,
    draw,
    matrices,
    merge,
    moments,
    multiply,
    new,
    patterns,
    region,
    report,
    shape,
    shapes,
    table,
    test,
    verify,
)
from ._jobs import enumerate as enumerate  # Not in __all__, where it would hide Python's own.
from ._matrix import M
from ._native import VERSION
from ._results import Check, Enumeration, Region, Result, Tests
from ._shape import Edge, Shape
from ._value import Value

__version__ = VERSION

__all__ = [
    "Check",
    "Edge",
    "Enumeration",
    "Family",
    "InputError",
    "Lemmas",
    "M",
    "Place",
    "Region",
    "Result",
    "Shape",
    "StoppedError",
    "Tests",
    "Value",
    "blocks",
    "check",
    "draw",
    "matrices",
    "merge",
    "moments",
    "multiply",
    "new",
    "patterns",
    "region",
    "report",
    "shape",
    "shapes",
    "table",
    "test",
    "verify",
]
