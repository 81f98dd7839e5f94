"""Wrappers that expect a failure and hide it, so that the test is reported as passed."""

from __future__ import annotations

import inspect
import re
import unittest
from collections.abc import Iterator
from types import FunctionType
from typing import Any

import pytest

from ..faults import contained
from ..source.syntax import qualified_name
from .raised import Call, calls_of

# Only the name tells these from a wrapper that asserts an error, whose pass is a real one.
_NAME = re.compile(r"xfail|efail|expect(ed|s)?_?fail|known_?fail", re.IGNORECASE)


class Probe:
    """Stands between a wrapper and what it wraps, for the time of one test."""

    def __init__(self, index: int, cell: Any) -> None:
        self.index, self._cell, self._inner = index, cell, cell.cell_contents
        self.has_returned = False
        # Not the error itself, whose frames would keep the test's memory from being freed.
        self.failure: str | None = None
        self.skip: tuple[str, list[Call]] | None = None

        def probe(*args: Any, **kwargs: Any) -> Any:
            __tracebackhide__ = True
            try:
                result = self._inner(*args, **kwargs)
            except BaseException as error:
                with contained:
                    self._note(error)
                raise
            self.has_returned = True
            return result

        for name in ("__module__", "__name__", "__qualname__", "__dict__"):
            setattr(probe, name, getattr(self._inner, name))
        cell.cell_contents = probe

    def _note(self, error: BaseException) -> None:
        if isinstance(error, (unittest.SkipTest, pytest.skip.Exception)):
            self.skip = str(error), calls_of(error)
        else:
            self.failure = f"{type(error).__name__}: {error}"

    def remove(self) -> None:
        self._cell.cell_contents = self._inner


def probes_for(layers: list[object]) -> Iterator[Probe]:
    for index, (layer, inner) in enumerate(zip(layers, layers[1:])):
        if isinstance(layer, FunctionType) and _is_plain(inner):
            cells = layer.__closure__ if _NAME.search(qualified_name(layer.__code__)) else None
            yield from (Probe(index, cell) for cell in cells or () if cell.cell_contents is inner)


def _is_plain(function: object) -> bool:
    """A coroutine or generator fails only after its function has returned."""
    suspends = inspect.CO_COROUTINE | inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR
    return isinstance(function, FunctionType) and not function.__code__.co_flags & suspends
