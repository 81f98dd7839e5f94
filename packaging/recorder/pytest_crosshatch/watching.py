"""Starts and stops all that is watched in this process."""

from __future__ import annotations

from .causes import mark_readers, marks, raised, unittest_flags, wrappers
from .dialects import DIALECTS
from .faults import contained
from .patching import Patches, keep_finders_first
from .source import trails

# Compilers such as dynamo trace what a test calls, so these are gone before the first test runs.
_while_collecting = Patches()
_throughout = Patches()
_is_started = False


def start() -> None:
    global _is_started
    if not _is_started:
        _is_started = True
        wrappers.watch(_while_collecting)
        unittest_flags.watch(_while_collecting)
        raised.watch(_throughout)
        _throughout.on_import(["pytest"], lambda _: _watch_pytest())
        for dialect in DIALECTS:
            with contained:
                trails.GENERATORS.update(dialect.generators)
                dialect.watch(_while_collecting)
    keep_finders_first()


def _watch_pytest() -> None:
    marks.watch(_throughout)
    mark_readers.watch(_throughout)


def end_collection() -> None:
    _while_collecting.undo()


def stop() -> None:
    global _is_started
    _is_started = False
    _while_collecting.undo()
    _throughout.undo()
