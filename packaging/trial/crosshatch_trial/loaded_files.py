"""Which of the edited files a process has loaded from the scratch copy."""

from __future__ import annotations

import contextlib
import runpy
import sys
from collections.abc import Iterable
from typing import Any

_run_by_path: set[str] = set()


def watch_runpy() -> None:
    """Such files leave no module behind."""
    original = runpy.run_path

    def run_path(path_name: Any, *arguments: Any, **keywords: Any) -> dict[str, Any]:
        _run_by_path.add(str(path_name))
        return original(path_name, *arguments, **keywords)

    setattr(runpy, "run_path", run_path)


def loaded_files(plugins: Iterable[object]) -> set[str]:
    """pytest keeps only the last conftest.py among the modules, but all among its plugins."""
    files = set(_run_by_path)
    for module in [*sys.modules.values(), *plugins]:
        # Asking a lazy module for an attribute would load it.
        with contextlib.suppress(AttributeError, KeyError):
            files.add(str(object.__getattribute__(module, "__dict__")["__file__"]))
    return files
