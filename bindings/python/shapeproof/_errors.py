"""The exceptions."""

import json
from typing import NamedTuple


class Place(NamedTuple):
    """The text that an error is about. Lines and columns count from 1."""

    source: str
    line: int
    column: int
    end_line: int
    end_column: int


class InputError(ValueError):
    """The input is wrong, or past a limit. It prints as the command's message."""

    __module__ = "shapeproof"

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.message = text
        self.hint: str | None = None
        self.place: Place | None = None


class StoppedError(Exception):
    """The time limit passed before the job had anything to report."""

    __module__ = "shapeproof"


def exception(description: str) -> Exception:
    """The exception for an error of the library, given as its JSON."""
    parts = json.loads(description)
    if parts["kind"] == "stopped":
        return StoppedError(parts["message"])
    error = InputError(parts["text"])
    error.message, error.hint = parts["message"], parts["hint"]
    error.place = parts["place"] and Place(**parts["place"])
    return error
