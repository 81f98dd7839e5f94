"""Imports the tests and the edited files from the scratch copy, though their package is installed.

Nothing is written into the environment, so there is nothing to undo after a kill.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import TypedDict

VARIABLE = "CROSSHATCH_TRIAL_LAYOUT"
TEST_FOLDERS = frozenset({"test", "tests", "testing"})


class Layout(TypedDict):
    checkout: str
    tree: str
    homes: dict[str, str]
    """By package, the folder that it is imported from."""
    overlaid: dict[str, str]
    """By installed package, the folder of the scratch copy that holds its sources."""
    own_files: list[str]


def start() -> None:
    """Call it again after another finder was put first."""
    if not any(isinstance(one, _Redirector) for one in sys.meta_path) and VARIABLE in os.environ:
        with open(os.environ[VARIABLE], encoding="utf-8") as file:
            layout: Layout = json.load(file)
        sys.meta_path.append(_Redirector(layout))
        sys.path[:] = [_in_copy(folder, layout) for folder in sys.path]
    sys.meta_path.sort(key=lambda finder: not isinstance(finder, _Redirector))


def _in_copy(folder: str, layout: Layout) -> str:
    """An editable install puts a folder of the checkout on the path."""
    real = os.path.realpath(folder) + os.sep
    if not folder or not real.startswith(layout["checkout"] + os.sep):
        return folder
    copy = layout["tree"] + real.removeprefix(layout["checkout"])[:-1]
    return copy if os.path.exists(copy) else folder


class _Redirector:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._own_files = layout, frozenset(layout["own_files"])
        self._asking: set[str] = set()

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        package, *inner = name.split(".")
        if name in self._asking or package not in self._layout["homes"]:
            return None
        home = self._layout["homes"][package]
        if package in self._layout["overlaid"]:
            source = os.path.join(self._layout["overlaid"][package], package, *inner)
            is_test_code = not TEST_FOLDERS.isdisjoint(inner) or inner[-1:] == ["conftest"]
            files = {source + ".py", os.path.join(source, "__init__.py")}
            is_own = is_test_code or not self._own_files.isdisjoint(files)
            spec = self._find_in(name, os.path.dirname(source)) if is_own else None
            if spec and spec.submodule_search_locations is not None:
                # What the build generated is only in the installed one.
                installed = os.path.join(home, package, *inner)
                spec.submodule_search_locations = [installed, source]
            if spec:
                return spec
        return None if inner else self._find_in(name, home)

    def _find_in(self, name: str, folder: str) -> ModuleSpec | None:
        """Through the other finders, so that pytest still rewrites assertions."""
        self._asking.add(name)
        try:
            for finder in (one for one in sys.meta_path if hasattr(one, "find_spec")):
                spec = finder.find_spec(name, [folder])
                if spec and spec.origin and spec.origin.startswith(folder + os.sep):
                    return spec
            return PathFinder.find_spec(name, [folder])
        finally:
            self._asking.discard(name)
