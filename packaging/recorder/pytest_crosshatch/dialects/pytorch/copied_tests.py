"""Tests that are copied into another class, where a table or an attribute says which fail."""

from __future__ import annotations

import functools
import linecache
from types import FrameType, ModuleType
from typing import Any

from ...causes.wrappers import layers_of
from ...patching import Patches
from ...source.decorators import decorators_holding
from ...source.trails import (
    Cause,
    Generator,
    Origin,
    Trail,
    current_trail,
    entry_cause,
    place_of,
    unknown,
)

_failures: dict[int, tuple[object, Trail]] = {}


def watch(patches: Patches) -> None:
    def patch(module: ModuleType) -> None:
        if "TestFailure" in vars(module):
            patches.after_method(module.TestFailure, "__init__", _note_failure)

    patches.on_import(["test_torchinductor"], patch)


def _note_failure(_: None, args: tuple[Any, ...]) -> None:
    _failures[id(args[0])] = args[0], current_trail()


def _origin_in_copier(frame: FrameType, _: Trail) -> Origin | None:
    names = frame.f_locals
    if "xfail_prop" not in names:
        return None
    # Its one line that names unittest's decorator obeys the attribute.
    if "expectedFailure(" in linecache.getline(frame.f_code.co_filename, frame.f_lineno):
        test = names.get("value") or names.get("fn")
        return functools.partial(_cause_of_attribute, test, names["name"], names["xfail_prop"])
    if "tf" not in names:
        return None
    if id(names["tf"]) not in _failures:
        return unknown
    return functools.partial(_cause_of_failure, _failures[id(names["tf"])][1])


def _cause_of_failure(trail: Trail) -> Cause | None:
    """The entry is the call of a helper that only returns one, since many entries share that."""
    while len(trail) > 1:
        if not linecache.getline(*place_of(trail[0])).lstrip().startswith("return TestFailure("):
            break
        trail = trail[1:]
    return entry_cause("test-failure", trail)


def _cause_of_attribute(test: object, name: str, attribute: str) -> Cause | None:
    places = decorators_holding(layers_of(test, name)[-1], lambda code: attribute in code.co_names)
    return Cause("decorator", places[:1]) if places else None


GENERATORS: dict[str, Generator] = dict.fromkeys(
    ["copy_tests", "make_test_cls_with_patches", "make_test_cls_with_mocked_export"],
    _origin_in_copier,
)
